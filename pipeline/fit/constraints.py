"""From a job's lexicons to the pairs that its method sees."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np

from lexspec.data import Lexicon
from lexspec.data.base.messages import say
from lexspec.data.lexicons.coverage import Coverage, coverages
from lexspec.data.lexicons.forms import language_of, sharing_a_lemma
from lexspec.data.lexicons.perturbation import Flips
from lexspec.data.loading import lexicon_parts, merged
from lexspec.data.words.vocabulary import match_words, spellings
from lexspec.models.protocols import relations_read
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.profile import own_lexicons

# Each lexicon of a job, under the name that messages use for it.
Parts: TypeAlias = list[tuple[str, Lexicon]]


def read_lexicons(job: Job) -> Parts:
    """Read the named lexicon of `job` and the user's files, and say how each file was read."""
    own = own_lexicons(job.files)
    for _, part in own:
        if part.reading:
            say(part.reading, once=True)
    return [*lexicon_parts(job.lexicon.name, language=job.lexicon.language), *own]


def build_constraints(
    job: Job, parts: Parts, words: list[str], usable: Collection[str]
) -> tuple[Lexicon, list[Coverage]]:
    """Merge `parts` into one lexicon, indexed by `words` and then by its other words.

    Also return how many of each part's pairs apply. `usable` are terms without a vector that the
    method of `job` places by itself.
    """
    # A method that reads no relation is a baseline, for which the usual counts say more.
    read = None if job.lexicon.flat else relations_read(job.build_model()) or None
    reports = coverages(parts, words, read, usable=usable)
    for report in reports:
        # Most of a named lexicon lies outside a task's few words, which is no news.
        if job.all_words or report.source in job.files.lexicons:
            say(str(report), once=True)
    lexicon = merged(parts).align(words, keep_outside=True)
    if job.disjoint == "strict":
        task_words = job.task.single_words()
        lexicon = lexicon.without_rows(
            sharing_a_lemma(lexicon.words, task_words, language_of(task_words))
        )
    elif job.disjoint:
        removed = {form for word in job.task.single_words() for form in spellings(word)}
        rows = [row for row, word in enumerate(lexicon.words) if word in removed]
        lexicon = lexicon.without_rows(np.array(rows, np.int64))
    return lexicon.flattened() if job.lexicon.flat else lexicon, reports


def perturb(job: Job, lexicon: Lexicon, words: list[str]) -> tuple[Lexicon, Flips | None]:
    """Flip some of the task's pairs in `lexicon`, as the perturbation of `job` says."""
    pairs = match_words([word for pair in job.task.pairs() for word in pair], words, any_case=False)
    if not len(pairs):  # a task without pairs, such as simplification, exposes every listed one
        inside = lexicon.align(words)
        pairs = np.column_stack((inside.synonyms + inside.antonyms).nonzero())
    return job.perturbation.apply(lexicon, pairs.reshape(-1, 2), job.seed)
