"""What a job fits: a specializer on vectors, or a trainer on a corpus."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from lexspec.data import InputError, Lexicon, Vectors
from lexspec.data.corpus import Corpus
from lexspec.models.protocols import Epoch, Refittable
from lexspec.pipeline.config import Config
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.provenance import input_checksums

_WARM_UP_WORDS = 1500
_LAST_RESTRICTED: dict[str, Vectors] = {}


@dataclass(frozen=True)
class Specializing:
    vectors: Vectors
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return self.vectors.words

    def fit(self, model: Any, lexicon: Lexicon, on_epoch: Callable[[Epoch], None]) -> Vectors:
        result: Vectors = model.specialize(self.vectors, lexicon)
        return result

    def trial(self, model: Any, lexicon: Lexicon, on_epoch: Callable[[Epoch], None]) -> Vectors:
        if isinstance(model, Refittable):
            return model.refit(self.vectors, lexicon, self.memo)
        return self.fit(model, lexicon, on_epoch)

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        """On the best-connected words, which are enough work to load every kernel."""
        degrees = np.diff((lexicon.synonyms + lexicon.antonyms).indptr)[: len(self.vectors)]
        busiest = self.vectors.take(np.sort(np.argsort(-degrees)[:_WARM_UP_WORDS]))
        model.specialize(busiest, lexicon)

    def baseline(self, model: Any) -> Vectors:
        return self.vectors


@dataclass(frozen=True)
class Training:
    corpus: Corpus

    @property
    def words(self) -> list[str]:
        return self.corpus.tokens.words

    def fit(self, model: Any, lexicon: Lexicon, on_epoch: Callable[[Epoch], None]) -> Vectors:
        return stages.train(model, self.corpus, lexicon, on_epoch)

    trial = fit

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        replace(model, epochs=1, dim=16).train(self.corpus, lexicon)

    def baseline(self, model: Any) -> Vectors:
        return self.fit(model, Lexicon.from_pairs(), lambda epoch: None)


Subject: TypeAlias = Specializing | Training


def load_subject(config: Config) -> Subject:
    if config.model.trains:
        return Training(stages.open_corpus(config))
    if config.all_words:
        return Specializing(stages.input_vectors(config))
    # The jobs of a sweep would each read the same millions of vectors for the same few rows.
    key = repr(
        (
            input_checksums(config),
            config.files,
            config.vectors,
            config.corpus,
            config.seed,
            config.task,
        )
    )
    if key not in _LAST_RESTRICTED:
        _LAST_RESTRICTED.clear()
        _LAST_RESTRICTED[key] = config.task.restrict(
            stages.input_vectors(config, config.task.spellings())
        )
    vectors = _LAST_RESTRICTED[key]
    if not len(vectors):
        raise InputError(f"the vectors hold no word of the task {config.task.name}")
    return Specializing(vectors)
