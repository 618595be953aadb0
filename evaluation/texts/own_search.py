"""A search of the user's own documents before and after teaching, which needs no judgments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from lexspec.data import Encoder, Floats, Ints, Lexicon
from lexspec.data.encoders.roles import search_vectors, similarity_of
from lexspec.data.glossary import Glossary
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.texts.made_queries import Kind, MadeQueries, make_queries
from lexspec.evaluation.texts.reindexing import both_indexes
from lexspec.evaluation.texts.search import DEPTH, Searcher, ndcg, nearest

_LISTED = 10
_NOTICEABLE = 0.05  # of nDCG


@dataclass(frozen=True, eq=False, repr=False)
class SearchTest:
    """How several systems search the user's documents, with queries made from a glossary.

    `values` has each query's nDCG@10 for the systems `input`, `old_index` and `new_index` (the
    taught model's queries, in the input's index and in its own), `bm25` and `bm25_rewritten`.
    `made` holds the queries, and `synonyms` counts the glossary's.
    """

    made: MadeQueries
    values: Mapping[str, Floats]
    synonyms: int

    def __repr__(self) -> str:
        return f"SearchTest({len(self.made.queries):,} queries, {', '.join(self.values)})"

    def scores(self, system: str) -> list[Score]:
        """The nDCG@10 of `system` on each kind of query: `synonym`, `preferred`, `as_written`,
        `opposite` and `no_term`. A kind without a query is left out."""
        found = []
        for kind in get_args(Kind):
            if len(rows := self._rows(kind)):
                outcomes = Outcomes(rows, self.values[system][rows], np.ones(len(rows)))
                found.append(Score.of(kind, "ndcg", "test", outcomes, len(rows)))
        return found

    def worst(self) -> list[dict[str, Any]]:
        """The queries on which the taught model loses most against the input, with either index."""
        if "old_index" not in self.values:
            return []
        values = self.values
        losses = values["input"] - np.minimum(values["old_index"], values["new_index"])
        return [self._described(row) for row in self._largest(np.arange(len(losses)), losses)]

    def unhelped(self) -> list[dict[str, Any]]:
        """The synonym queries that stay furthest below the input's score for the preferred term."""
        rows = self._rows("synonym")
        by_hand = np.zeros(len(self.made.queries))
        by_hand[rows] = self.values["input"][self._rows("preferred")]
        gaps = by_hand - self.values.get("old_index", self.values["input"])
        found = self._largest(rows, gaps)
        return [self._described(row) | {"preferred": 100 * float(by_hand[row])} for row in found]

    def _rows(self, kind: Kind) -> Ints:
        return np.flatnonzero([query.kind == kind for query in self.made.queries])

    def _largest(self, rows: Ints, gaps: Floats) -> list[int]:
        """The `rows` with the largest `gaps`, and only one for each term."""
        found: dict[str, int] = {}
        for row in sorted(rows[gaps[rows] > _NOTICEABLE], key=lambda row: -gaps[row]):
            query = self.made.queries[row]
            found.setdefault(query.term or query.text, row)
        return list(found.values())[:_LISTED]

    def _described(self, row: int) -> dict[str, Any]:
        query = self.made.queries[row]
        scores = {system: 100 * float(values[row]) for system, values in self.values.items()}
        return {"kind": query.kind, "term": query.term, "query": query.text, **scores}


def search_test(
    before: Encoder,
    after: Encoder | None,
    lexicon: Lexicon,
    documents: Sequence[str],
    bm25: Searcher,
) -> SearchTest:
    """Test `before`, the model `after` it was taught `lexicon`, and `bm25` on `documents`.

    Synonyms that teaching left out because of the documents are tested like any other.
    """
    glossary = Glossary.of(lexicon)
    opposites = dict.fromkeys(word for pair in lexicon.pairs("antonym") for word in pair)
    made = make_queries(glossary, opposites, documents)
    texts = [query.text for query in made.queries]

    def searches(encoder: Encoder, *indexes: Floats) -> list[tuple[Ints, Floats]]:
        asked = search_vectors(encoder, texts, "query")
        return [nearest(asked, index, DEPTH, similarity_of(encoder)) for index in indexes]

    found = {}
    if after is None:
        (found["input"],) = searches(before, search_vectors(before, made.documents, "document"))
    else:
        old, new = both_indexes(before, after, made.documents)
        (found["input"],) = searches(before, old)
        found["old_index"], found["new_index"] = searches(after, old, new)
    found["bm25"] = bm25.search(texts, made.documents, DEPTH)
    rewritten = (list(map(glossary.rewrite, side)) for side in (texts, made.documents))
    found["bm25_rewritten"] = bm25.search(next(rewritten), next(rewritten), DEPTH)
    values = {system: _ndcgs(made, *results) for system, results in found.items()}
    return SearchTest(made, values, sum(map(len, glossary.entries.values())))


def _ndcgs(made: MadeQueries, found: Ints, scores: Floats) -> Floats:
    """Where 0 is the lowest score, a document that has it only fills the list, and is not found."""
    filling = (scores == 0) & (scores[:, -1:] == 0)
    values = [
        ndcg([query.grades.get(at, 0) for at in row], list(query.grades.values()))
        for query, row in zip(made.queries, np.where(filling, -1, found).tolist(), strict=True)
    ]
    return np.array(values)
