"""Word vectors, which a specializer moves."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.derived.lengths import keep_lengths
from lexspec.data.downloads.hub import locate_model
from lexspec.data.encoders import StaticEncoder
from lexspec.data.loading import load_vectors, merged, streamed_vectors
from lexspec.evaluation.task import takes_texts
from lexspec.evaluation.words.rated import with_mean_vectors
from lexspec.models.base.imitation import specialize_and_map
from lexspec.models.gentle.terms import add_missing, missing_terms
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import PlacesTerms, Refittable, Specializer, Supervision
from lexspec.pipeline.fit.checkpoints import supervising
from lexspec.pipeline.fit.constraints import Parts
from lexspec.pipeline.fit.inputs.base import InMemory, Input
from lexspec.pipeline.fit.inputs.corpora import CorpusInput
from lexspec.pipeline.fit.inputs.encoders import held_kind, wrong_kind
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job

_WARM_UP_WORDS = 1500
# The jobs of a sweep would each read the same millions of vectors for the same few rows.
_task_vectors: dict[str, Vectors] = {}
_MOST_KEPT_TASKS = 4  # a paper's pages return to the same few


def _reading(job: Job) -> dict[str, Any]:
    return {name: getattr(job.files, name) for name in ("limit", "encoding", "trust_pickle")}


def _load(job: Job, keep: Collection[str] | None = None) -> Vectors:
    if job.trainer is None:
        return load_vectors(job.source, keep=keep, **_reading(job))
    corpus = CorpusInput.load(replace(job, model=job.trainer, trainer=None), InMemory(), [])
    model = job.trainer.build()
    nothing = Lexicon.from_pairs()
    with supervising(corpus.checkpoint(model, nothing), job.fresh) as supervision:
        vectors: Vectors = corpus.fit(model, nothing, supervision)
    return vectors


def _load_task_words(job: Job) -> Vectors:
    key = repr((job.inputs, job.files, job.vectors, job.trainer, job.corpus, job.task))
    if key not in _task_vectors:
        if len(_task_vectors) == _MOST_KEPT_TASKS:
            del _task_vectors[next(iter(_task_vectors))]
        _task_vectors[key] = job.task.restrict(_load(job, job.task.spellings()))
    if not len(_task_vectors[key]):
        raise InputError(f"the vectors hold no word of the task {job.task.name}")
    return _task_vectors[key]


def streamed_input(job: Job, output: Output) -> AbstractContextManager[Vectors | None]:
    """Open the vectors of `job` so that a large matrix stays on disk until the block ends.
    Yield None if its method, its search or `output` needs the whole matrix."""
    # Not inherited, since a subclass may want the whole matrix.
    takes_lazy_vectors = vars(job.model.kind).get("takes_lazy_vectors")
    if not takes_lazy_vectors or not output.streams or job.trainer or job.searches:
        return nullcontext()
    return streamed_vectors(job.source, output.path, **_reading(job))


@dataclass(frozen=True)
class VectorInput(Input):
    """`memo` holds the work that the trials of one search share."""

    vectors: Vectors
    memo: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def check(cls, job: Job, given: InMemory) -> None:
        kind = held_kind(job, given)
        if kind == "transformer":
            raise wrong_kind(job, kind)
        if kind == "static" and given.data is not None:
            raise InputError(
                f"{job.model.name} takes word vectors; load_vectors gives a static model's tokens"
            )
        super().check(job, given)

    @classmethod
    def output(cls, job: Job, path: str, format: str | None) -> Output:
        output = Output.at(path, format, job.files.vectors, job.files.limit)
        if output.keeps_model and not job.all_words:
            raise UsageError("a model's folder needs all of its words: add vocabulary=all")
        if output.format == "static" and job.files.add_missing:
            raise UsageError(f"model={job.model.name} cannot add tokens; leave model= out for that")
        return output

    @classmethod
    def load(cls, job: Job, given: InMemory, parts: Parts) -> Self:
        if given.data is not None:
            return cls(job, given, given.data)
        return cls(job, given, _load(job) if job.all_words else _load_task_words(job))

    @cached_property
    def _to_specialize(self) -> Vectors:
        if self.job.all_words or not self.job.task.options().specializes_unknown:
            return self.vectors
        words = [word for pair in self.job.task.pairs() for word in pair]
        return with_mean_vectors(self.vectors, words)

    @property
    def words(self) -> list[str]:
        return self._to_specialize.words

    @property
    def reference(self) -> Vectors:
        return self.vectors

    def usable_terms(self, parts: Parts) -> Collection[str]:
        if self.job.files.add_missing:
            return missing_terms(self.vectors, merged(parts))
        model = self.job.build_model()
        # Finding them takes time, and a task's few words leave most of a lexicon out anyway.
        if isinstance(model, PlacesTerms) and (self.job.all_words or self.job.files.lexicons):
            return model.usable_terms(self.vectors, merged(parts))
        return ()

    def fit(self, model: Specializer, lexicon: Lexicon, supervision: Supervision) -> Any:
        return self._finished(model.specialize(self._vectors_for(model), lexicon), lexicon)

    def fit_with_map(self, model: Specializer, lexicon: Lexicon) -> tuple[Vectors, WordMap]:
        """As `fit`, and also return a map that does the same to new words."""
        moved, word_map = specialize_and_map(model, self._vectors_for(model), lexicon)
        return self._finished(moved, lexicon), word_map

    def fit_trial(self, model: Specializer, lexicon: Lexicon, supervision: Supervision) -> Any:
        if isinstance(model, Refittable):
            return model.refit(self._vectors_for(model), lexicon, self.memo)
        return model.specialize(self._vectors_for(model), lexicon)

    def _vectors_for(self, model: Specializer) -> Vectors:
        """A user's method that edits its input must not spoil the baseline or the next job."""
        vectors = self._to_specialize
        if type(model).__module__.startswith("lexspec.") or self.given.data is not None:
            return vectors
        return Vectors(vectors.words, vectors.matrix.copy())

    def _finished(self, moved: Vectors, lexicon: Lexicon) -> Vectors:
        if self.job.files.keep_lengths:
            moved = keep_lengths(self._to_specialize, moved)
        if self.job.files.add_missing:
            moved = add_missing(moved, lexicon)
            say(f"added {len(moved) - len(self.vectors):,} phrases and unknown words")
        return moved

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        """Fit the best-connected words, which are enough work to load every kernel."""
        degrees = np.diff((lexicon.synonyms + lexicon.antonyms).indptr)[: len(self.vectors)]
        model.specialize(self.vectors.take(np.sort(np.argsort(-degrees)[:_WARM_UP_WORDS])), lexicon)

    @cached_property
    def _static_model(self) -> StaticEncoder | None:
        """The model whose tokens the vectors are, if the task has texts for it to encode."""
        has_texts = any(map(takes_texts, self.job.task.benchmarks()))
        if has_texts and held_kind(self.job, self.given) == "static":
            return StaticEncoder.load(locate_model(self.job.source).path)
        return None

    def as_scored(self, result: Any) -> Encoder:
        vectors: Vectors = result
        return vectors if self._static_model is None else self._static_model.with_table(vectors)
