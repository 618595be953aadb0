"""Word pairs with human ratings, scored by Spearman's correlation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexspec.data import Floats, Vectors, unit_rows
from lexspec.evaluation.lookup import pair_vectors
from lexspec.evaluation.protocols import Options, Scorer
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes


def pair_scores(left: Floats, right: Floats, scorer: Scorer = "cosine") -> Floats:
    """The cosine, or a score for "left is a type of right" in which general words are longer."""
    cosines: Floats = np.einsum("ij,ij->i", unit_rows(left), unit_rows(right))
    if scorer == "cosine":
        return cosines
    x, y = (np.maximum(np.linalg.norm(side, axis=1), 1e-12) for side in (left, right))
    return np.asarray(cosines - 1 - (x - y) / (x + y) if scorer == "lear" else cosines * y / x)


@dataclass(frozen=True, eq=False)
class RatedPairs:
    name: str
    pairs: Sequence[tuple[str, str]]
    ratings: Floats
    split: str = "test"
    directed: bool = False

    @property
    def words(self) -> list[str]:
        return [word for pair in self.pairs for word in pair]

    def subset(self, name: str, chosen: np.ndarray, split: str) -> "RatedPairs":
        pairs = [pair for pair, taken in zip(self.pairs, chosen, strict=True) if taken]
        return replace(self, name=name, pairs=pairs, ratings=self.ratings[chosen], split=split)

    def score(self, vectors: Vectors, options: Options) -> Score:
        items, left, right, covered = pair_vectors(vectors, self.pairs, options.unknown)
        predicted = pair_scores(left, right, options.scorer if self.directed else "cosine")
        outcomes = Outcomes(items, predicted, self.ratings[items])
        score = Score.of(self.name, "spearman", self.split, outcomes, len(self.pairs))
        return replace(score, covered=covered)
