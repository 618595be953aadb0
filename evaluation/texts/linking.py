"""Linking: a mention, as people really write it, must find its term among a glossary's names."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from lexspec.data import Encoder, Floats, Ints
from lexspec.data.base.arrays import row_blocks
from lexspec.data.encoders.roles import search_vectors, similarity_of
from lexspec.data.glossary.entries import Pair, listed_pairs
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes, measure
from lexspec.evaluation.texts.pairs import words_of
from lexspec.evaluation.texts.search import Searcher, search, similarities

_DEPTH = 1000  # a term that ranks lower counts 0, which changes the score by under 0.1
_QUERIES_PER_BLOCK = 256
_TIE_BREAK = 1e-3  # where names share a synonym, the nearer name comes first


@dataclass(frozen=True)
class EveryName:
    """A search with `encoder` that also indexes the `synonyms` of each name. A name scores as the
    best of its own. This needs no training, so it is the baseline for any."""

    encoder: Encoder
    synonyms: Sequence[Pair]

    def search(
        self, queries: Sequence[str], documents: Sequence[str], depth: int
    ) -> tuple[Ints, Floats]:
        """Return the positions and the scores of each query's best names, the best first."""
        entries = {name: [name] for name in documents}
        for synonym, name in self.synonyms:
            entries.get(name, []).append(synonym)
        groups = [entries[name] for name in documents]
        starts = np.cumsum([0, *map(len, groups[:-1])])
        asked = search_vectors(self.encoder, queries, "query")
        index = search_vectors(self.encoder, [text for each in groups for text in each], "document")
        found = np.empty((len(queries), min(depth, len(documents))), np.int64)
        scores = np.empty(found.shape, np.float32)
        for block in row_blocks(len(queries), _QUERIES_PER_BLOCK):
            products = similarities(asked[block], index, similarity_of(self.encoder))
            best = np.maximum.reduceat(products, starts, axis=1)
            best += _TIE_BREAK * products[:, starts]
            found[block] = np.argsort(-best, axis=1, kind="stable")[:, :depth]
            scores[block] = np.take_along_axis(best, found[block], 1)
        return found, scores


@dataclass(frozen=True, eq=False)
class Linking(BenchmarkBase):
    """The mean reciprocal rank of each pair's term among the `names`, for its mention.

    Without `names`, they are the pairs' terms and the preferred terms of the run's lexicon.
    """

    takes_texts: ClassVar[bool] = True

    pairs: Sequence[tuple[str, str]]
    names: Sequence[str] = ()
    metric: Metric = field(default="mrr", kw_only=True)

    @property
    def words(self) -> list[str]:
        return words_of((*self.names, *(text for pair in self.pairs for text in pair)))

    def score(self, encoder: Encoder | Searcher, options: Options) -> Score:
        """A mention of which `encoder` knows nothing scores 0, under any `options`. With a glossary
        among those, a test's details have the score of `EveryName`."""
        synonyms = [] if options.lexicon is None else listed_pairs(options.lexicon)
        spelled: dict[str, str] = {}  # a user's two files may differ in case
        for name in self.names or [term for _, term in (*synonyms, *self.pairs)]:
            spelled.setdefault(name.casefold(), name)
        names = list(spelled.values())
        outcomes, covered = self._outcomes(encoder, names)
        score = self.score_of(outcomes, len(self.pairs), covered=covered)
        if isinstance(encoder, Searcher) or self.split == "dev" or not synonyms:
            return score
        every_name = measure(self.metric, self._outcomes(EveryName(encoder, synonyms), names)[0])
        return replace(score, details={"every_name": every_name or 0.0})

    def _outcomes(self, system: Encoder | Searcher, names: list[str]) -> tuple[Outcomes, int]:
        """Return each mention's reciprocal rank, and how many mentions found anything."""
        found, scores = search(system, [mention for mention, _ in self.pairs], names, _DEPTH)
        positions = {name.casefold(): at for at, name in enumerate(names)}
        is_own = found == np.array([positions[term.casefold()] for _, term in self.pairs])[:, None]
        own = np.where(is_own, scores, -np.inf).max(axis=1, keepdims=True)
        # Names with the same score share their ranks.
        ranks = (scores > own).sum(axis=1) + ((scores == own).sum(axis=1) + 1) / 2
        answered = scores.any(axis=1)
        values = (answered & is_own.any(axis=1)) / ranks
        return Outcomes(np.arange(len(values)), values, np.ones(len(values))), int(answered.sum())
