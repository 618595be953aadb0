"""Search: nDCG@10 over judged documents, and finding a term's name among all names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Protocol, runtime_checkable

import numpy as np

from lexspec.data import Encoder, Floats, Ints
from lexspec.data.base.arrays import row_blocks
from lexspec.data.encoders.roles import search_vectors, similarity_of
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes
from lexspec.evaluation.texts.pairs import words_of

DEPTH = 10

_RUN_DEPTH = 100  # enough to hold the documents that tie for the tenth place
_CELLS_PER_BLOCK = 1 << 23
_DISTANCES: dict[str, Literal["euclidean", "cityblock"]] = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
}


@runtime_checkable
class Searcher(Protocol):
    """A system that ranks documents by other means than a vector for each text."""

    def search(
        self, queries: Sequence[str], documents: Sequence[str], depth: int
    ) -> tuple[Ints, Floats]:
        """Return the positions and the scores of each query's best documents, the best first."""


def similarities(queries: Floats, documents: Floats, similarity: str) -> Floats:
    """Return negated distances, or else products, which are cosines if the rows have length 1."""
    if similarity not in _DISTANCES:
        return queries @ documents.T
    from scipy.spatial.distance import cdist

    return np.asarray(-cdist(queries, documents, _DISTANCES[similarity]))


def nearest(
    queries: Floats, documents: Floats, depth: int, similarity: str = "dot"
) -> tuple[Ints, Floats]:
    """Return each query's `depth` most similar rows of `documents`, and their similarities."""
    depth = min(depth, len(documents))
    found = np.empty((len(queries), depth), np.int64)
    scores = np.empty(found.shape, np.float32)
    for block in row_blocks(len(queries), max(1, _CELLS_PER_BLOCK // len(documents))):
        products = similarities(queries[block], documents, similarity)
        best = np.sort(np.argpartition(-products, depth - 1, axis=1)[:, :depth])
        order = np.argsort(-np.take_along_axis(products, best, 1), axis=1, kind="stable")
        found[block] = np.take_along_axis(best, order, 1)
        scores[block] = np.take_along_axis(products, found[block], 1)
    return found, scores


def search(
    system: Encoder | Searcher, queries: Sequence[str], documents: Sequence[str], depth: int
) -> tuple[Ints, Floats]:
    """Return the `depth` best `documents` that `system` finds for each query, and their scores."""
    if isinstance(system, Searcher):
        return system.search(queries, documents, depth)
    asked = search_vectors(system, queries, "query")
    index = search_vectors(system, documents, "document")
    return nearest(asked, index, depth, similarity_of(system))


def ndcg(found: Sequence[float], judged: Sequence[float]) -> float:
    """Return nDCG@10 from the grades `found`, in rank order, and all of the query's grades."""
    best = sorted(judged, reverse=True)[:DEPTH]
    if not best:
        return 0.0
    discounts = 1 / np.log2(np.arange(DEPTH) + 2)
    return float(discounts[: len(found)] @ found / (discounts[: len(best)] @ best))


@dataclass(frozen=True, eq=False)
class Retrieval(BenchmarkBase):
    """Queries and documents, scored as trec_eval scores them.

    For each query, `grades` maps the ids of its relevant documents to their grades. A query with
    none scores 0. `own_ids` has the id of each query that is also a document, by the query's
    position. Such a query does not retrieve itself.
    """

    takes_texts: ClassVar[bool] = True
    pairs: ClassVar[Sequence[tuple[str, str]]] = ()

    queries: Sequence[str]
    grades: Sequence[Mapping[str, float]]
    ids: Sequence[str]
    documents: Sequence[str]
    own_ids: Mapping[int, str] = field(default_factory=dict)
    metric: Metric = field(default="ndcg", kw_only=True)

    @property
    def words(self) -> list[str]:
        return words_of((*self.queries, *self.documents))

    def score(self, encoder: Encoder | Searcher, options: Options) -> Score:
        """A query of which `encoder` knows nothing scores 0, under any `options`."""
        found, scores = search(encoder, self.queries, self.documents, _RUN_DEPTH)
        answered = np.count_nonzero(scores, axis=1) > 0
        values = []
        for query, grades in enumerate(self.grades):
            ids = [self.ids[at] for at in found[query].tolist()]
            # Of documents with the same score, trec_eval puts the one with the greater id first.
            ranked = sorted(zip(scores[query].tolist(), ids, strict=True), reverse=True)
            best = [name for _, name in ranked if name != self.own_ids.get(query)][:DEPTH]
            values.append(ndcg([grades.get(name, 0) for name in best], list(grades.values())))
        outcomes = Outcomes(
            np.arange(len(values)), answered * np.array(values), np.ones(len(values))
        )
        return self.score_of(outcomes, len(values), covered=int(answered.sum()))


@dataclass(frozen=True, eq=False)
class Glossary(BenchmarkBase):
    """The first term of each pair must find the second as strictly the best of all `names`."""

    takes_texts: ClassVar[bool] = True

    pairs: Sequence[tuple[str, str]]
    names: Sequence[str]
    metric: Metric = field(default="accuracy", kw_only=True)

    @property
    def words(self) -> list[str]:
        return words_of((*self.names, *(term for term, _ in self.pairs)))

    def score(self, encoder: Encoder | Searcher, options: Options) -> Score:
        """A term of which `encoder` knows nothing counts as wrong, under any `options`."""
        found, scores = search(encoder, [term for term, _ in self.pairs], self.names, 2)
        first = np.array(self.names)[found[:, 0]] == [name for _, name in self.pairs]
        right = first & (scores[:, 0] > scores[:, 1])
        outcomes = Outcomes(np.arange(len(right)), right.astype(float), np.ones(len(right)))
        return self.score_of(outcomes, len(right), covered=int(scores.any(axis=1).sum()))
