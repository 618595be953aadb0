"""What `prepare`, `fit` and `write` ask of each kind of input."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from lexspec.data import Encoder, InputError, Lexicon
from lexspec.evaluation.texts.drift import Drift
from lexspec.models.protocols import Supervision
from lexspec.pipeline.fit.constraints import Parts
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job


@dataclass(frozen=True, kw_only=True)
class InMemory:
    """What the caller has loaded already. Anything left out is read from the job's files."""

    data: Any = None  # vectors, an encoder or a corpus
    lexicon: Lexicon | None = None
    keep: Sequence[str] | None = None
    checkpoints: bool = True  # the library writes no file unless it is asked to


@dataclass(frozen=True)
class Input(ABC):
    """A job's vectors, encoder or corpus, and the way to fit a method to it."""

    job: Job
    given: InMemory

    @classmethod
    def check(cls, job: Job, given: InMemory) -> None:
        """Refuse data or a flag that does not suit the method of `job`, without loading any."""
        if job.files.keep or given.keep:
            raise InputError(
                f"--keep is for a sentence encoder's methods, and not for model={job.model.name}"
            )

    @classmethod
    def ignored(cls, job: Job) -> Iterator[tuple[str, str]]:
        """Yield each key or flag that this kind of input does not use, with the reason."""
        if job.files.vectors:
            yield "vectors", "the vectors are those given by their path"
        elif job.trainer is None:
            yield "vectors.model", "it needs vectors=trained"
            yield "vectors.settings", "it needs vectors=trained"
        if job.trainer is None:
            yield (
                "--corpus" if job.files.corpus else "corpus",
                f"model={job.model.name} reads no corpus",
            )

    @classmethod
    @abstractmethod
    def output(cls, job: Job, path: str, format: str | None) -> Output:
        """Return where and how the result of `job` is written, or refuse that before the work."""

    @classmethod
    @abstractmethod
    def load(cls, job: Job, given: InMemory, parts: Parts) -> Self:
        """Read the data of `job`, unless it is `given`. `parts` are the job's lexicons."""

    @property
    @abstractmethod
    def words(self) -> list[str]:
        """The words that the lexicon is aligned to."""

    @property
    def counts(self) -> dict[str, int]:
        """The input's size, for a run's record."""
        return {"words": len(self.words)}

    @property
    def reference(self) -> Encoder | None:
        """The input itself, if it can be scored. The measures of harm compare with it."""
        return None

    def usable_terms(self, parts: Parts) -> Collection[str]:
        """Return the terms of `parts` that count although they are not among `words`."""
        return ()

    def checkpoint(self, model: Any, lexicon: Lexicon) -> Path | None:
        """Return the file from which this fit resumes, or None if it takes no epochs."""
        return None

    @abstractmethod
    def fit(self, model: Any, lexicon: Lexicon, supervision: Supervision) -> Any:
        """Return what `model` makes of this input and `lexicon`."""

    def fit_trial(self, model: Any, lexicon: Lexicon, supervision: Supervision) -> Any:
        """As `fit`, for one trial of a search, which may share work with the others."""
        return self.fit(model, lexicon, supervision)

    @abstractmethod
    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        """Do a little work, so that imports and compilation stay out of a timed fit."""

    def as_scored(self, result: Any) -> Encoder:
        """Return a fit's `result` in the form that the benchmarks take."""
        encoder: Encoder = result
        return encoder

    def drift(self, result: Any) -> Drift | None:
        """Measure how far `result` moved texts that it never saw, if it encodes texts."""
        return None

    def write(self, result: Any, output: Output, facts: Mapping[str, Any]) -> dict[str, Any]:
        """Write `result` to `output`, with `facts` in the record beside it. Return a summary."""
        return output.write(result, self.job.inputs, **facts)
