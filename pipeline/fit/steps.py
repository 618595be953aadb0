"""`prepare`, `fit` and `write`: the steps that every command and library function takes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexspec.data import Encoder, InputError, Lexicon
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.lexicons.perturbation import Flips
from lexspec.models.maps.word_map import WordMap
from lexspec.pipeline.fit.checkpoints import OnEpoch, supervising
from lexspec.pipeline.fit.constraints import build_constraints, perturb, read_lexicons
from lexspec.pipeline.fit.effects import report_scope
from lexspec.pipeline.fit.inputs import input_class
from lexspec.pipeline.fit.inputs.base import InMemory, Input
from lexspec.pipeline.fit.inputs.vectors import VectorInput
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.record import model_facts


@dataclass(frozen=True)
class Prepared:
    """A job with its data loaded, and its lexicon aligned to that data's words."""

    job: Job
    input: Input
    lexicon: Lexicon
    unperturbed: Lexicon
    coverage: list[Coverage]  # how many of each lexicon's pairs apply
    flips: Flips | None  # the pairs that a perturbation flipped
    seconds: dict[str, float]  # by stage


@dataclass(frozen=True)
class Fitted:
    """`result` is what `model` made: word vectors, an encoder or sense vectors."""

    prepared: Prepared
    fold: int
    model: Any
    result: Any
    word_map: WordMap | None = None
    checkpoint: Path | None = None


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[stage] = time.perf_counter() - start


def prepare(job: Job, given: InMemory | None = None) -> Prepared:
    """Load the data of `job`, except what is `given`, and build and perturb its constraints."""
    given = given or InMemory()
    kind = input_class(job)
    kind.check(job, given)
    seconds: dict[str, float] = {}
    with _timed(seconds, "load"):
        # The lexicons come first, so that a mistake in one shows before millions of vectors load.
        parts = read_lexicons(job) if given.lexicon is None else [("the lexicon", given.lexicon)]
        loaded = kind.load(job, given, parts)
    with _timed(seconds, "constraints"):
        listed, coverage = build_constraints(job, parts, loaded.words, loaded.usable_terms(parts))
    lexicon, flips = listed, None
    if job.perturbation.name != "none":
        with _timed(seconds, "perturb"):
            lexicon, flips = perturb(job, listed, loaded.words)
    report_scope(job, lexicon)
    return Prepared(job, loaded, lexicon, listed, coverage, flips, seconds)


def fit(
    prepared: Prepared,
    *,
    fold: int = 0,
    with_map: bool = False,
    on_epoch: OnEpoch | None = None,
    will_write: bool = False,
) -> Fitted:
    """Fit the method of a `prepared` job, with its settings for that `fold` of the task.

    `with_map` also learns a map for new words, and `on_epoch` hears of each epoch of a training.
    If the caller `will_write` the result, the checkpoint stays until `write` has stored it.
    """
    source, lexicon = prepared.input, prepared.lexicon
    model = prepared.job.build_model(fold=fold)
    if with_map:
        if not isinstance(source, VectorInput):
            raise InputError("a map is for word vectors; an encoder takes any text as it is")
        return Fitted(prepared, fold, model, *source.fit_with_map(model, lexicon))
    checkpoint = source.checkpoint(model, lexicon) if source.given.checkpoints else None
    with supervising(checkpoint, prepared.job.fresh, on_epoch, keep=will_write) as supervision:
        result = source.fit(model, lexicon, supervision)
    return Fitted(prepared, fold, model, result, checkpoint=checkpoint)


def fit_trial(prepared: Prepared, model: Any, on_epoch: OnEpoch) -> Encoder:
    """Fit `model` as one trial of a search, and return the result as the benchmarks take it."""
    source, lexicon = prepared.input, prepared.lexicon
    with supervising(
        source.checkpoint(model, lexicon), prepared.job.fresh, on_epoch
    ) as supervision:
        return source.as_scored(source.fit_trial(model, lexicon, supervision))


def write(fitted: Fitted, output: Output, command: str) -> dict[str, Any]:
    """Write a result to `output`, with a record from which `lexspec rerun` repeats `command`.
    Return a summary of what was written."""
    prepared = fitted.prepared
    facts = model_facts(prepared.job, command, fitted.fold)
    facts["coverage"] = [asdict(report) for report in prepared.coverage]
    summary = prepared.input.write(fitted.result, output, facts)
    if fitted.checkpoint:
        fitted.checkpoint.unlink(missing_ok=True)
    return summary
