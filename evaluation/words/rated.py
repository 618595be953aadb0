"""Word pairs with human ratings, scored by Spearman's correlation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexspec.data import Encoder, Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_lengths
from lexspec.evaluation.lookup import UnknownPolicy, pair_vectors
from lexspec.evaluation.protocols import Options, Scorer
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes


def pair_scores(left: Floats, right: Floats, scorer: Scorer = "cosine") -> Floats:
    """The cosine, or a score for "left is a type of right" in which general words are longer."""
    cosines: Floats = np.einsum("ij,ij->i", unit_rows(left), unit_rows(right))
    if scorer == "cosine":
        return cosines
    x, y = (np.maximum(row_lengths(side), 1e-60) for side in (left, right))
    return np.asarray(cosines - 1 - (x - y) / (x + y) if scorer == "lear" else cosines * y / x)


@dataclass(frozen=True, eq=False)
class RatedPairs:
    name: str
    pairs: Sequence[tuple[str, str]]
    ratings: Floats
    split: str = "test"
    directed: bool = False
    phrases: bool = False  # always compose a term that has no vector from its words

    @property
    def words(self) -> list[str]:
        terms = [term for pair in self.pairs for term in pair]
        return terms + [word for term in terms if self.phrases for word in term.split()]

    def subset(self, name: str, chosen: np.ndarray, split: str) -> "RatedPairs":
        pairs = [pair for pair, taken in zip(self.pairs, chosen, strict=True) if taken]
        return replace(self, name=name, pairs=pairs, ratings=self.ratings[chosen], split=split)

    def score(self, vectors: Encoder, options: Options) -> Score:
        if isinstance(vectors, Vectors) and not (self.phrases or options.compose):
            items, left, right, covered = pair_vectors(vectors, self.pairs, options.unknown)
        else:
            items, left, right, covered = _encoded_pairs(vectors, self.pairs, options.unknown)
        predicted = pair_scores(left, right, options.scorer if self.directed else "cosine")
        outcomes = Outcomes(items, predicted, self.ratings[items])
        score = Score.of(self.name, "spearman", self.split, outcomes, len(self.pairs))
        return replace(score, covered=covered)


def _encoded_pairs(
    encoder: Encoder, pairs: Sequence[tuple[str, str]], unknown: UnknownPolicy
) -> tuple[Ints, Floats, Floats, int]:
    """As `pair_vectors`; a phrase is covered if any of its words is known."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    matrix = encoder.encode(texts)
    known = np.flatnonzero(matrix.any(axis=1))
    return pair_vectors(Vectors([texts[row] for row in known], matrix[known]), pairs, unknown)
