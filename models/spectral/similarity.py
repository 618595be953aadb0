"""What Eq. 1 needs from W = X X', without building it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspec.data import Floats, unit_rows
from lexspec.data.base.arrays import row_blocks

MOST_WORDS = 50_000  # that a spectral solve covers whole


@dataclass(frozen=True, eq=False)
class Similarity:
    features: Floats  # X

    @classmethod
    def of(cls, matrix: Floats, standardize: bool) -> "Similarity":
        features = unit_rows(matrix)
        if standardize:
            features -= features.mean(axis=0, dtype=np.float64).astype(np.float32)
            deviations = np.sqrt(np.einsum("ij,ij->j", features, features) / len(features))
            features /= np.where(deviations > 1e-7, deviations, 1)
        return cls(features)

    @cached_property
    def largest(self) -> float:
        """Wmax, which lies on the diagonal."""
        return float(np.einsum("ij,ij->i", self.features, self.features).max())

    @cached_property
    def column_squares(self) -> Floats:
        """The squared length of each column of W."""
        features = self.features
        return np.asarray(np.einsum("ij,ij->i", features @ (features.T @ features), features))

    @cached_property
    def smallest(self) -> float:
        """Wmin. The scan is quadratic, so past `MOST_WORDS` it covers an even sample of that many,
        which can only overestimate."""
        step = -(-len(self.features) // MOST_WORDS)
        sample = np.ascontiguousarray(self.features[::step])
        blocks = row_blocks(len(sample), 512)
        return min(float((sample[: block.stop] @ sample[block].T).min()) for block in blocks)
