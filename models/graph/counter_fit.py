"""Counter-fitting: Mrkšić et al., "Counter-fitting Word Vectors to Linguistic Constraints"
(NAACL 2016)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import entry_rows, no_pairs, with_values, without
from lexspec.data.base.settings import Count, NonNegative, Share
from lexspec.data.neighbors.exact import pairs_above
from lexspec.models.base.memo import remember
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.backend import pair_dots, sparse_product


@dataclass(frozen=True, kw_only=True)
@defaults_from("counter_fit")
class CounterFit:
    """Push antonyms to distance `delta`, pull synonyms to `gamma`, and keep words that started
    within `radius` of each other as close as they were. Distance is 1 - cosine."""

    k1: NonNegative
    k2: NonNegative
    k3: NonNegative
    delta: NonNegative
    gamma: NonNegative
    radius: Share
    steps: Count

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self.refit(vectors, lexicon, {})

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        aligned = remember(memo, "lexicon", lambda: lexicon.align(vectors.words))
        current = unit_rows(vectors.matrix)
        if not (aligned.synonyms.nnz or aligned.antonyms.nnz):
            return Vectors(vectors.words, current)
        near = remember(memo, f"near {self.radius}", lambda: pairs_above(current, 1 - self.radius))
        near = without(near, aligned.antonyms)
        start_cosines = pair_dots(current, entry_rows(near), near.indices)
        for _ in range(self.steps):
            # Word u collects weight * (v - (u . v) u) from each violated pair (u, v).
            pulls = no_pairs(len(vectors))
            counts = np.zeros(len(vectors), np.float32)
            for pairs, weight, violates, bound in (
                (aligned.antonyms, -self.k1, np.greater, 1 - self.delta),
                (aligned.synonyms, self.k2, np.less, 1 - self.gamma),
                (near, self.k3, np.less_equal, start_cosines),
            ):
                rows = entry_rows(pairs)
                active = violates(pair_dots(current, rows, pairs.indices), bound)
                pulls = pulls + with_values(pairs, active * np.float32(weight))
                counts += np.bincount(rows, active, len(counts))
            moves = sparse_product(pulls, current)
            moves -= current * np.einsum("ij,ij->i", moves, current)[:, None]
            moves /= np.maximum(counts, 1)[:, None]
            current = unit_rows(current + moves)
        return Vectors(vectors.words, current)
