"""Skip-gram and CBOW with negative sampling: Mikolov et al., "Distributed Representations of Words
and Phrases and their Compositionality" (NIPS 2013). The defaults are gensim's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any, Literal, TypeAlias

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors
from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.settings import Count, Natural, NonNegative, Positive, changed_settings
from lexspec.data.base.threads import in_parallel
from lexspec.data.corpus import Corpus
from lexspec.data.corpus.tokens import Tokens
from lexspec.models.catalog import defaults_from
from lexspec.models.epochs import run_epochs
from lexspec.models.kernels.rows import padded
from lexspec.models.protocols import Supervision
from lexspec.models.word2vec.bands import Bands, Cbow, SkipGram
from lexspec.models.word2vec.kernel import train_span

_SPAN = 20_000  # tokens between two steps of a lexicon term
_BATCH_SPANS = 16  # spans between two shuffles of the words into bands
_FEWEST_SPANS = 200  # a shorter text uses no bands, in which CBOW would take too few steps
_NOISE_TABLE = 1 << 22
_LAST_RATE = 0.004  # as a share of the first


@dataclass(frozen=True, kw_only=True, eq=False)
class Span:
    """A stretch of text that has just been trained on, after subsampling; -1 is a line end."""

    tokens: Ints
    rate: float
    rng: np.random.Generator
    noise: Ints  # a draw from it follows the unigram counts to the power 0.75


LexiconTerm: TypeAlias = Callable[[Span], None]
_Drawn: TypeAlias = tuple[Span, Ints, Ints]  # with the `targets` and `reaches` of `train_span`


@dataclass(frozen=True, kw_only=True)
@defaults_from("skip_gram")
class Word2Vec:
    """The trainer that all methods of this folder share. A subclass overrides `terms` and `reads`.

    A long text trains on every core, and a seed gives the same vectors for any number of cores.
    """

    architecture: Literal["skip_gram", "cbow"]
    dim: Count
    epochs: Count
    window: Count
    negatives: Natural
    subsample: NonNegative
    learning_rate: Positive
    workers: Count
    seed: int = 0

    @property
    def reads(self) -> tuple[str, ...]:
        return ()

    def terms(
        self, corpus: Corpus, lexicon: Lexicon, state: dict[str, Floats]
    ) -> list[LexiconTerm]:
        """Return the lexicon's terms: functions that each take a training step after a span.

        `state` holds the `inputs` and `outputs` matrices, and a term may add its own parameters to
        it. `lexicon` is aligned with the vocabulary.
        """
        return []

    def train(
        self, corpus: Corpus, lexicon: Lexicon, supervision: Supervision | None = None
    ) -> Vectors:
        tokens = corpus.tokens
        state = self.first_state(len(tokens.words))
        terms = self.terms(corpus, lexicon.align(tokens.words), state)
        return run_epochs(
            self.epochs,
            self.epoch_trainer(tokens, state, terms),
            state,
            lambda: Vectors(tokens.words, state["inputs"][:, : self.dim].copy()),
            supervision,
            lambda: (changed_settings(self), corpus.fingerprint, lexicon.fingerprint),
        )

    def first_state(self, words: int) -> dict[str, Floats]:
        start = np.random.default_rng(self.seed).uniform(-1, 1, (words, self.dim))
        return {"inputs": padded(start / self.dim), "outputs": padded(np.zeros_like(start))}

    def epoch_trainer(
        self, tokens: Tokens, state: dict[str, Floats], terms: list[LexiconTerm]
    ) -> Callable[[int], float]:
        """Return a function that trains `state` in place for one numbered epoch, and gives the
        loss."""
        weights = np.cumsum(tokens.counts**0.75)
        steps = (np.arange(_NOISE_TABLE) + 0.5) * (weights[-1] / _NOISE_TABLE)
        noise = np.searchsorted(weights, steps).astype(np.int32)
        rarity = (self.subsample or np.inf) * tokens.counts.sum() / tokens.counts
        kept_share = np.r_[np.sqrt(rarity) + rarity, 1].astype(np.float32)  # the last for line ends
        by_frequency = np.argsort(-tokens.counts, kind="stable")

        def draw(epoch: int, first: int, done: float) -> _Drawn:
            rng = np.random.default_rng([self.seed, epoch, first])
            text = tokens.read(first, min(first + _SPAN, tokens.length))
            text = text[rng.random(len(text), np.float32) < kept_share[text]]
            targets = noise.take(
                rng.integers(len(noise), size=(len(text), 1 + self.negatives), dtype=np.int32)
            )
            targets[:, 0] = text
            reaches = rng.integers(1, self.window + 1, len(text), np.int32)
            progress = (epoch - 1 + done) / self.epochs
            rate = self.learning_rate * (1 - progress * (1 - _LAST_RATE))
            return Span(tokens=text, rate=rate, rng=rng, noise=noise), targets, reaches

        def train_epoch(epoch: int) -> float:
            # In the text's own order, the vectors would lean toward whichever source comes last.
            rng = np.random.default_rng([self.seed, epoch])
            firsts = rng.permutation(range(0, tokens.length, _SPAN)).tolist()
            draws = [partial(draw, epoch, at, turn / len(firsts)) for turn, at in enumerate(firsts)]
            if self.workers > 1 or len(draws) < _FEWEST_SPANS:
                errors = self._span_by_span(draws, state, terms)
            else:
                errors = self._in_bands(draws, state, terms, by_frequency, rng)
            missed, predictions = np.sum([(0, 0), *errors], axis=0)
            return float(missed / max(predictions, 1))

        return train_epoch

    def _in_bands(
        self,
        draws: Sequence[Callable[[], _Drawn]],
        state: dict[str, Floats],
        terms: list[LexiconTerm],
        by_frequency: Ints,
        rng: np.random.Generator,
    ) -> Iterator[tuple[float, int]]:
        kind = Cbow if self.architecture == "cbow" else SkipGram
        learner = kind(state["inputs"], state["outputs"])

        def prepare(bands: Bands, draw: Callable[[], _Drawn]) -> tuple[Span, tuple[Ints, ...]]:
            span, targets, reaches = draw()
            return span, learner.prepare(bands, targets, reaches)

        spans: Sequence[Span] = ()
        for batch in row_blocks(len(draws), _BATCH_SPANS):
            bands = Bands.deal(by_frequency, rng)
            # Preparing reads no vector, so the terms of the last batch take their steps meanwhile.
            work: list[Callable[[], Any]] = [partial(_apply, terms, spans)]
            work += [partial(prepare, bands, draw) for draw in draws[batch]]
            spans, examples = zip(*in_parallel(call, work)[1:], strict=True)
            yield learner.train(bands, examples, spans[len(spans) // 2].rate, rng)
        _apply(terms, spans)

    def _span_by_span(
        self,
        draws: Sequence[Callable[[], _Drawn]],
        state: dict[str, Floats],
        terms: list[LexiconTerm],
    ) -> Iterator[tuple[float, int]]:
        vectors, cbow = (state["inputs"], state["outputs"]), self.architecture == "cbow"

        def learn(draw: Callable[[], _Drawn]) -> tuple[Span, tuple[float, int]]:
            span, targets, reaches = draw()
            return span, train_span(*vectors, targets, reaches, np.float32(span.rate), cbow)

        for batch in row_blocks(len(draws), self.workers):
            spans, errors = zip(*in_parallel(learn, draws[batch]), strict=True)
            _apply(terms, spans)
            yield from errors


def _apply(terms: list[LexiconTerm], spans: Sequence[Span]) -> None:
    for span in spans:
        for term in terms:
            term(span)


def draw_related(matrix: Sparse, rows: Ints, rng: np.random.Generator) -> Ints:
    """Draw one stored column from each of the `rows`. Every row must have one."""
    return np.asarray(matrix.indices[rng.integers(matrix.indptr[rows], matrix.indptr[rows + 1])])


def has_entries(matrix: Sparse) -> np.ndarray:
    """Return whether each row has an entry, with a last False that a line end (-1) looks up."""
    return np.asarray(np.r_[np.diff(matrix.indptr) > 0, False])
