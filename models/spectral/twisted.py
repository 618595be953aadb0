"""Eq. 1's matrix as low rank plus sparse, so that it never has to exist as an n x n array."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Sparse
from lexspec.data.base.arrays import entry_rows, with_values
from lexspec.models.backend import Array, Backend


@dataclass(frozen=True, eq=False)
class TwistedMatrix:
    """The symmetric matrix (left right' + right left') / 2 + sparse; `right=None` means `left`."""

    left: Floats
    right: Floats | None
    sparse: Sparse

    def dense(self) -> Floats:
        low_rank = self.left @ (self.left if self.right is None else self.right).T
        return np.asarray((low_rank + low_rank.T) / 2 + self.sparse.toarray())

    def multiplier(self, backend: Backend) -> Callable[[Array], Array]:
        multiply_sparse = backend.multiplier(self.sparse)
        if self.right is None:
            outer = inner = self.left
        else:
            outer, inner = (
                np.hstack([self.left, self.right]),
                np.hstack([self.right, self.left]) / 2,
            )
        # With narrow blocks, BLAS is half as fast again on a transposed copy as on a view.
        spread, gather = backend.put(outer), backend.put(np.ascontiguousarray(inner.T))
        return lambda block: multiply_sparse(block) + spread @ (gather @ block)


def standardized(
    features: Floats, gram: Floats, beta0: float, twist: Sparse, products: Floats
) -> TwistedMatrix:
    """Give each column of beta0 X X' + twist mean 0 and deviation 1, then symmetrize.

    X's columns have mean 0. `gram` holds the squared length of each column of X X', and
    `products` that matrix's entries at the twist's positions.
    """
    n, rows, values = len(features), entry_rows(twist), twist.data
    means = np.bincount(rows, values, n) / n
    squares = beta0**2 * gram + np.bincount(rows, values * (values + 2 * beta0 * products), n)
    deviations = np.sqrt(np.maximum(squares / n - means**2, 0))
    # A constant column, such as an isolated word's at beta0 = 0, is only centered.
    scales = (1 / np.where(deviations > 1e-12, deviations, 1)).astype(np.float32)
    left = np.column_stack([features, np.ones(n, np.float32)])
    right = np.column_stack([np.float32(beta0) * features, -means.astype(np.float32)])
    first = 0 if beta0 else -1
    return TwistedMatrix(
        left[:, first:],
        right[:, first:] * scales[:, None],
        with_values(twist, values * (scales[rows] + scales[twist.indices]) / 2),
    )
