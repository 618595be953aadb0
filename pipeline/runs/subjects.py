"""What a job fits: a specializer on vectors, or a trainer on a corpus."""

from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.corpus import Corpus
from lexspec.data.downloads.hub import locate_model
from lexspec.data.encoders import StaticEncoder, encoder_kind
from lexspec.evaluation.task import takes_texts
from lexspec.models.protocols import Refittable
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.supervised import Deliver, OnEpoch, train
from lexspec.pipeline.runs.teaching import Teaching

_WARM_UP_WORDS = 1500
_LAST_RESTRICTED: dict[str, Vectors] = {}


class Subject(Protocol):
    @property
    def words(self) -> list[str]: ...

    @property
    def reference(self) -> Encoder | None:
        """The input, which the measures of harm compare with."""

    def fit(
        self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch, deliver: Deliver | None = None
    ) -> Encoder:
        """`deliver` gets the result while any checkpoint still exists."""

    def trial(self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch) -> Encoder: ...

    def warm_up(self, model: Any, lexicon: Lexicon) -> None: ...

    def baseline(self, model: Any) -> Encoder: ...

    def scored(self, fitted: Any) -> Encoder:
        """What the benchmarks see of a fit."""


@dataclass(frozen=True)
class Specializing:
    """`static` is the model whose token table `vectors` is, where a task has texts to encode."""

    vectors: Vectors
    static: StaticEncoder | None = None
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return self.vectors.words

    @property
    def reference(self) -> Vectors:
        return self.vectors

    def fit(
        self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch, deliver: Deliver | None = None
    ) -> Vectors:
        result: Vectors = model.specialize(self._given_to(model), lexicon)
        if deliver:
            deliver(result)
        return result

    def trial(self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch) -> Vectors:
        if isinstance(model, Refittable):
            return model.refit(self._given_to(model), lexicon, self.memo)
        return self.fit(model, lexicon, on_epoch)

    def _given_to(self, model: Any) -> Vectors:
        """A draft that edits its input must not spoil the baseline, or the sweep's other jobs."""
        if type(model).__module__.startswith("lexspec."):
            return self.vectors
        return Vectors(self.vectors.words, self.vectors.matrix.copy())

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        """On the best-connected words, which are enough work to load every kernel."""
        degrees = np.diff((lexicon.synonyms + lexicon.antonyms).indptr)[: len(self.vectors)]
        busiest = self.vectors.take(np.sort(np.argsort(-degrees)[:_WARM_UP_WORDS]))
        model.specialize(busiest, lexicon)

    def baseline(self, model: Any) -> Vectors:
        return self.vectors

    def scored(self, fitted: Any) -> Encoder:
        vectors: Vectors = fitted
        return vectors if self.static is None else self.static.with_table(vectors)


@dataclass(frozen=True)
class Training:
    corpus: Corpus
    job: Job
    reference = None

    @property
    def words(self) -> list[str]:
        return self.corpus.tokens.words

    def fit(
        self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch, deliver: Deliver | None = None
    ) -> Vectors:
        job = self.job
        return train(model, self.corpus, lexicon, job.model.code, job.fresh, on_epoch, deliver)

    def trial(self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch) -> Vectors:
        return self.fit(model, lexicon, on_epoch)

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        replace(model, epochs=1, dim=16).train(self.corpus, lexicon)

    def baseline(self, model: Any) -> Vectors:
        return self.fit(model, Lexicon.from_pairs(), lambda epoch: None)

    def scored(self, fitted: Any) -> Encoder:
        vectors: Vectors = fitted
        return vectors


def task_vectors(job: Job) -> Vectors:
    """The input's rows that the job specializes."""
    if job.all_words:
        return stages.input_vectors(job)
    # The jobs of a sweep would each read the same millions of vectors for the same few rows.
    key = repr((job.inputs, job.files, job.vectors, job.trainer, job.corpus, job.task))
    if key not in _LAST_RESTRICTED:
        _LAST_RESTRICTED.clear()
        _LAST_RESTRICTED[key] = job.task.restrict(stages.input_vectors(job, job.task.spellings()))
    if not len(_LAST_RESTRICTED[key]):
        raise InputError(f"the vectors hold no word of the task {job.task.name}")
    return _LAST_RESTRICTED[key]


def load_subject(job: Job, parts: stages.Parts | None = None) -> Subject:
    if job.model.trains:
        return Training(stages.open_corpus(job), job)
    if job.model.takes:
        return Teaching.of(job, stages.read_lexicons(job) if parts is None else parts)
    has_texts = any(map(takes_texts, job.task.benchmarks()))
    if has_texts and not job.trainer and encoder_kind(job.source) == "static":
        return Specializing(task_vectors(job), StaticEncoder.load(locate_model(job.source).path))
    return Specializing(task_vectors(job))
