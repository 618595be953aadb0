"""The top eigenpairs of a twisted matrix: block Lanczos, or a dense solve where that wins."""

import numpy as np

from lexspec.data import Floats
from lexspec.data.base.errors import warn
from lexspec.models.backend import Array, Backend
from lexspec.models.spectral.twisted import TwistedMatrix

BLOCK = 32
TOLERANCE = 1.5e-3  # the root mean square of each word's residual over its vector's length
_NOISE = 1e-5  # of the largest eigenvalue: what float32 cannot tell from zero


def embedding(matrix: TwistedMatrix, count: int, backend: Backend) -> Floats:
    """Q sqrt(max(L, 0)) for the `count` algebraically largest eigenpairs, n x count."""
    n = len(matrix)
    # Lanczos needs a basis of three to five times `count`, and a dense solve of that size.
    if n > max(4 * count, count + 10 * BLOCK):
        found = _block_lanczos(matrix, count, backend)
    else:
        values, vectors = _top_eigenpairs(matrix.dense(), count)
        found = np.pad(vectors * _roots(values), ((0, 0), (0, count - len(values))))
    # A word outside every kept eigenvector is left with rounding noise for a direction.
    lengths = np.linalg.norm(found, axis=1)
    found[lengths <= _NOISE * lengths.max(initial=0)] = 0
    return found


def _top_eigenpairs(symmetric: Floats, count: int) -> tuple[Floats, Floats]:
    """Reads the lower triangle. SciPy's solver would wake a second BLAS, whose threads then fight
    NumPy's for the cores."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[-count:], np.ascontiguousarray(vectors[:, -count:])


def _roots(values: Floats) -> Floats:
    return np.sqrt(np.where(values > _NOISE / 10 * np.abs(values).max(), values, 0))


class _KrylovBasis:
    """An orthonormal basis Q, a block at a time, with T = Q' A Q and the next block waiting."""

    def __init__(self, matrix: TwistedMatrix, backend: Backend) -> None:
        self._backend, self._multiply = backend, matrix.multiplier(backend)
        self._rng = np.random.default_rng(0)
        self._n, self.size = len(matrix), 0
        self.rows: Array = backend.empty(0, self._n)  # Q', so that a prefix is contiguous
        self.projected = np.zeros((0, 0), np.float32)
        self._scale = 0.0
        self.waiting, self.coupling = self._orthonormal(self._random(BLOCK))

    def _random(self, columns: int) -> Array:
        return self._backend.put(self._rng.standard_normal((self._n, columns), np.float32))

    def _project_out(self, block: Array, first: int = 0) -> Array:
        basis = self.rows[first : self.size]
        weights = basis @ block
        block -= basis.T @ weights
        return weights

    def _orthonormal(self, block: Array) -> tuple[Array, Floats]:
        """Q and B with block = Q B. Directions that have run out are refilled at random."""
        put, get = self._backend.put, self._backend.get
        squares, axes = np.linalg.eigh(get(block.T @ block).astype(np.float64))
        alive = squares > max((_NOISE * self._scale) ** 2, 1e-6 * squares[-1])
        result = block @ put(axes / np.sqrt(np.where(alive, squares, np.inf)))
        if squares[0] < 1e-2 * squares[-1] or not alive.all():
            result[:, : (~alive).sum()] = self._random((~alive).sum())
            for _ in range(2):
                self._project_out(result)
                squares, axes = np.linalg.eigh(get(result.T @ result).astype(np.float64))
                result = result @ put(axes / np.sqrt(squares))
        return result, get(result.T @ block)

    def grow(self, size: int) -> None:
        if size > len(self.rows):
            rows = self._backend.empty(min(size * 3 // 2, self._n), self._n)
            rows[: self.size] = self.rows[: self.size]
            self.rows = rows
        self.projected = np.pad(self.projected, (0, size - self.size))
        while self.size < size:
            new = slice(self.size, self.size + BLOCK)
            previous = max(self.size - BLOCK, 0)
            self.rows[new] = self.waiting.T
            self.size += BLOCK
            product = self._multiply(self.waiting)
            # Nearly all of the product lies in the last two blocks. Taking that out first makes
            # one pass over the whole basis enough in float32.
            local = self._backend.get(self._project_out(product, previous))
            self.projected[new, : self.size] = self._backend.get(self._project_out(product)).T
            self.projected[new, previous : self.size] += local.T
            self._scale = max(self._scale, float(np.abs(local).max()))
            self.waiting, self.coupling = self._orthonormal(product)


def _block_lanczos(matrix: TwistedMatrix, count: int, backend: Backend) -> Floats:
    """Narrow blocks converge with a far smaller basis than blocks as wide as `count` do."""
    basis = _KrylovBasis(matrix, backend)
    largest = min(len(matrix) - BLOCK, max(16 * count, 100 * BLOCK)) // BLOCK * BLOCK
    size = max(8 * count // 3, count + 8 * BLOCK)  # WordNet needs about this many
    while True:
        basis.grow(min(size // BLOCK * BLOCK, largest))
        values, ritz = _top_eigenpairs(basis.projected, count)
        roots = _roots(values)
        found = backend.get(basis.rows[: basis.size].T @ backend.put(ritz * roots))
        # (A Q - Q L) / sqrt(L), which lies in the waiting block, is each word's first-order error.
        tail = basis.coupling @ (ritz[-BLOCK:] / np.where(roots > 0, roots, np.inf))
        waiting = backend.get(basis.waiting)
        errors = np.einsum("ij,ij->i", waiting @ (tail @ tail.T), waiting)
        lengths = np.einsum("ij,ij->i", found, found)
        residual = np.sqrt(np.mean(errors / (lengths + 1e-6 * lengths.mean() + 1e-30)))
        if residual <= TOLERANCE:
            return found
        if basis.size == largest:
            if len(found) < largest + 2 * BLOCK:
                values, vectors = _top_eigenpairs(matrix.dense(), count)
                return vectors * _roots(values)
            warn(f"the eigensolver stopped at a residual of {residual:.1e}, above {TOLERANCE}")
            return found
        # Each check costs a dense solve, so aim for the size that will pass. Convergence speeds up
        # as it goes: far from the tolerance, a digit takes more columns than near it.
        digits = min(np.log10(residual / TOLERANCE), 2)
        size = basis.size + BLOCK + int(basis.size * (0.1 * digits + 0.1 * digits**2))
