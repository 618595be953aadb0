"""Eq. 1's matrix as low rank plus sparse, so that it never has to exist as an n x n array."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Sparse
from lexspec.data.base.arrays import with_values
from lexspec.models.kernels.backend import Array, Backend


@dataclass(frozen=True, eq=False)
class TwistedMatrix:
    """The symmetric part of F C F' diag(scales), plus `sparse`. Without a `core` C, it is F F'."""

    features: Floats  # F
    sparse: Sparse
    core: Floats | None = None
    scales: Floats | None = None

    def __len__(self) -> int:
        return len(self.features)

    def dense(self) -> Floats:
        right = self.features.T
        if self.core is not None and self.scales is not None:
            right = self.core @ right * self.scales
        low_rank = self.features @ right
        return np.asarray((low_rank + low_rank.T) / 2 + self.sparse.toarray())

    def multiplier(self, backend: Backend) -> Callable[[Array], Array]:
        multiply_sparse, features = backend.multiplier(self.sparse), backend.put(self.features)
        if self.core is None or self.scales is None:
            return lambda block: multiply_sparse(block) + features @ (features.T @ block)
        half_core, scales = backend.put(self.core / 2), backend.put(self.scales[:, None])

        def multiply(block: Array) -> Array:
            # The matrix and its transpose go through F side by side, so F is read only twice.
            width = block.shape[1]
            both = backend.empty(len(block), 2 * width)
            both[:, :width], both[:, width:] = block * scales, block
            inner = features.T @ both
            inner[:, :width] = half_core @ inner[:, :width]
            inner[:, width:] = half_core.T @ inner[:, width:]
            outer = features @ inner
            return multiply_sparse(block) + outer[:, :width] + scales * outer[:, width:]

        return multiply


def standardized(
    features: Floats, gram: Floats, beta0: float, twist: Sparse, products: Floats
) -> TwistedMatrix:
    """Give each column of beta0 X X' + twist mean 0 and deviation 1, then symmetrize.

    X's columns have mean 0. `gram` holds the squared length of each column of X X', and
    `products` that matrix's entries at the twist's positions.
    """
    n, values = len(features), twist.data
    means = _row_sums(twist, values) / n
    squares = beta0**2 * gram + _row_sums(twist, values * (values + 2 * beta0 * products))
    deviations = np.sqrt(np.maximum(squares / n - means**2, 0))
    # A constant column, such as an isolated word's at beta0 = 0, is only centered.
    scales = (1 / np.where(deviations > 1e-12, deviations, 1)).astype(np.float32)
    # Two more features, 1 and the means, take each column's mean out.
    kept = features if beta0 else features[:, :0]
    extended = np.column_stack([kept, np.ones(n, np.float32), means.astype(np.float32)])
    core = np.diag(np.r_[np.full(kept.shape[1], beta0), 0, 0]).astype(np.float32)
    core[-2, -1] = -1
    factors = np.repeat(scales / 2, np.diff(twist.indptr))
    factors += (scales / 2).take(twist.indices)
    factors *= values
    return TwistedMatrix(extended, with_values(twist, factors), core, scales)


def _row_sums(pattern: Sparse, values: Floats) -> Floats:
    filled = np.flatnonzero(np.diff(pattern.indptr))
    sums = np.zeros(pattern.shape[0])
    sums[filled] = np.add.reduceat(values, pattern.indptr[filled])
    return sums
