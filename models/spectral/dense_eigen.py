"""A dense symmetric eigenproblem in float32, transforming back only the vectors that are asked for.

NumPy's `eigh` works in float64 whatever it is given, and takes three times as long.
"""

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from lexspec.data import Floats
from lexspec.data.base.threads import one_thread

_PANEL = 64  # columns of workspace, without which LAPACK does not use matrix products


class DenseEigen:
    """A = H Z diag(`values`) Z' H', with `values` ascending, H from Householder's reduction to a
    tridiagonal matrix, and Z that matrix's eigenvectors. Reads A's lower triangle."""

    def __init__(self, symmetric: Floats) -> None:
        with one_thread():
            packed, diagonal, beside, self._factors, _ = lapack.ssytrd(
                symmetric, lower=True, lwork=_PANEL * len(symmetric)
            )
            self.values, self._axes = linalg.eigh_tridiagonal(diagonal, beside)
        self._reflectors = np.asfortranarray(packed[1:, :-1])

    def top_vectors(self, count: int) -> Floats:
        """The eigenvectors of the `count` largest values, as columns."""
        return self._reflected("N", self._axes[:, -count:])

    def last_rows(self, count: int) -> Floats:
        """The last `count` coordinates of every eigenvector."""
        size = len(self.values)
        picked = np.eye(size, count, count - size, np.float32)
        return np.asarray(self._reflected("T", picked).T @ self._axes)

    def _reflected(self, transpose: str, columns: Floats) -> Floats:
        """H or H' times `columns`. Neither touches the first row."""
        result = np.array(columns, order="C")
        if len(result) > 1:
            workspace = _PANEL * (len(result) + 2 * _PANEL)
            with one_thread():
                result[1:] = lapack.sormqr(
                    "L", transpose, self._reflectors, self._factors, columns[1:], workspace
                )[0]
        return result
