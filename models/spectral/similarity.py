"""What Eq. 1 needs from W = X X', without building it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspec.data import Floats, Ints, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.models.kernels.backend import pair_dots

MOST_WORDS = 50_000  # up to here, a spectral solve covers the whole vocabulary
_MOST_DENSE = 1500  # words; up to here, all of W takes less time than loading a kernel does
MOST_SCANNED = 10_000  # words; up to here, scanning every pair is a small part of a solve
_ROUNDS, _ROUND_WORDS = 4, 256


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

    def entries(self, rows: Ints, columns: Ints) -> Floats:
        """Return W at those positions."""
        if len(self.features) <= _MOST_DENSE:
            return np.asarray((self.features @ self.features.T)[rows, columns])
        return pair_dots(self.features, rows, columns)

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
        """Wmin. Scanning every pair takes quadratic time, so a large vocabulary is searched
        instead.

        One search starts from random words and one from the longest, and the scan runs only if they
        end at different pairs. If both miss the lowest pair, the result is too high.
        """
        features = self.features
        if len(features) <= MOST_SCANNED:
            return _scan(features)
        at_random = np.random.default_rng(0).choice(len(features), _ROUND_WORDS, replace=False)
        longest = np.argsort(np.einsum("ij,ij->i", features, features))[-_ROUND_WORDS:]
        pairs = {_most_opposed(features, start) for start in (at_random, longest)}
        found = min(float(features[i] @ features[j]) for i, j in pairs)
        if len(pairs) == 1:
            return found
        step = -(-len(features) // MOST_WORDS)
        return min(found, _scan(np.ascontiguousarray(features[::step])))


def _scan(features: Floats) -> float:
    blocks = row_blocks(len(features), 512)
    return min(float((features[: block.stop] @ features[block].T).min()) for block in blocks)


def _most_opposed(features: Floats, words: Ints) -> tuple[int, int]:
    """Search best-first from `words` for the pair with the lowest entry of W.

    Each round reads W's rows for the unread words that have the lowest entries so far.
    """
    n = len(features)
    lowest, unread = np.full(n, np.inf, np.float32), np.ones(n, bool)
    for _ in range(_ROUNDS):
        np.minimum(lowest, (features[words] @ features.T).min(axis=0), out=lowest)
        unread[words] = False
        words = np.argpartition(np.where(unread, lowest, np.inf), _ROUND_WORDS)[:_ROUND_WORDS]
    one = int(lowest.argmin())
    other = int((features @ features[one]).argmin())
    return min(one, other), max(one, other)
