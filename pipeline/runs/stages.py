"""The stages that every command shares: load vectors or a corpus, and build constraints."""

from collections.abc import Collection
from dataclasses import asdict

import numpy as np

from lexspec.data import InputError, Lexicon, Vectors
from lexspec.data.base.messages import say
from lexspec.data.corpus import Corpus
from lexspec.data.downloads.catalog import cache_dir
from lexspec.data.lexicons.coverage import Coverage, coverages
from lexspec.data.lexicons.forms import language_of, sharing_a_lemma
from lexspec.data.lexicons.perturbation import Flips
from lexspec.data.loading import corpus_path, lexicon_parts, load_vectors, merged
from lexspec.data.words.vocabulary import match_words, spellings
from lexspec.models.base.reads import relations_read
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.profile import own_lexicons
from lexspec.pipeline.runs.supervised import train

Parts = list[tuple[str, Lexicon]]


def open_corpus(job: Job) -> Corpus:
    settings = asdict(job.corpus)
    taken = {name: settings[name] for name in ("min_count", "prose", "share", "memory_mb")}
    paths = job.files.corpus or [corpus_path(job.corpus.name)]
    return Corpus(paths, **taken, encoding=job.files.encoding, cache=cache_dir() / "corpora")


def input_vectors(job: Job, keep: Collection[str] | None = None) -> Vectors:
    if job.trainer:
        nothing = Lexicon.from_pairs()
        return train(job.trainer.build(), open_corpus(job), nothing, job.trainer.code, job.fresh)
    return load_vectors(
        job.source,
        limit=job.files.limit,
        keep=keep,
        encoding=job.files.encoding,
        trust_pickle=job.files.trust_pickle,
    )


def read_lexicons(job: Job) -> Parts:
    """Call this first, so that a mistake in a file shows before millions of vectors load."""
    own = own_lexicons(job.files)
    for _, part in own:
        if part.reading:
            say(part.reading)
    return [*lexicon_parts(job.lexicon.name, language=job.lexicon.language), *own]


def build_constraints(
    job: Job, parts: Parts, words: list[str], usable: Collection[str] = ()
) -> tuple[Lexicon, list[Coverage]]:
    """The lexicon, indexed by `words` and then by its other words, and what each source gave.
    `usable` are terms without a vector that the model places by itself."""
    # A model that reads nothing is a baseline, for which the usual counts say more.
    read = None if job.lexicon.flat else relations_read(job.build_model()) or None
    reports = coverages(parts, words, read, usable=usable)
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
    if job.perturbation.name == "none":
        return lexicon, None
    pairs = match_words([word for pair in job.task.pairs() for word in pair], words, any_case=False)
    if not len(pairs):  # a task without pairs, such as simplification, exposes every listed one
        inside = lexicon.align(words)
        pairs = np.column_stack((inside.synonyms + inside.antonyms).nonzero())
    return job.perturbation.apply(lexicon, pairs.reshape(-1, 2), job.seed)


def reported_constraints(
    job: Job, parts: Parts, words: list[str], usable: Collection[str] = ()
) -> tuple[Lexicon, list[Coverage]]:
    """Built and perturbed, for a command that reports to the terminal instead of to MLflow."""
    lexicon, reports = build_constraints(job, parts, words, usable)
    for report in reports:
        say(str(report))
    return perturb(job, lexicon, words)[0], reports


def require_kind(job: Job, *, trains: bool) -> None:
    if job.model.trains != trains:
        command = "specialize" if trains else "train"
        raise InputError(f"model={job.model.name} is a model for `lexspec {command}`")
