"""Specializing a whole vocabulary. The library and the command line both come here."""

from collections.abc import Callable
from dataclasses import dataclass

from lexspec.data import Lexicon, Vectors
from lexspec.data.lengths import keep_lengths
from lexspec.data.lexicons.coverage import Coverage
from lexspec.models.mapping import specialize_and_map
from lexspec.models.word_map import WordMap
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs import stages


@dataclass(frozen=True)
class Specialized:
    vectors: Vectors
    lexicon: Lexicon
    reports: list[Coverage]
    word_map: WordMap | None


def specialize_whole(
    job: Job,
    before: Vectors,
    parts: stages.Parts,
    tell: Callable[[str], None],
    *,
    with_map: bool = False,
) -> Specialized:
    """`tell` gets a line on each of the lexicon's `parts` before the work starts."""
    model = job.build_model()
    lexicon, reports = stages.build_constraints(job, parts, before.words)
    for report in reports:
        tell(str(report))
    lexicon = stages.perturb(job, lexicon, before.words)[0]
    word_map = None
    if with_map:
        after, word_map = specialize_and_map(model, before, lexicon)
    else:
        after = model.specialize(before, lexicon)
    if job.files.keep_lengths:
        after = keep_lengths(before, after)
    return Specialized(after, lexicon, reports, word_map)
