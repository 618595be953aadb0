"""The top eigenpairs of a twisted matrix: block Lanczos, or a dense solve where that wins."""

import numpy as np

from lexspec.data import Floats
from lexspec.data.base.errors import warn
from lexspec.models.kernels.backend import Array, Backend
from lexspec.models.spectral import convergence
from lexspec.models.spectral.dense_eigen import DenseEigen
from lexspec.models.spectral.twisted import TwistedMatrix

BLOCK = 32
TOLERANCE = 2e-3  # for both errors in `convergence`, which keeps the cosines within 1%
_ENOUGH_DECAY = 4.3  # the forecast at which real lexicons reach the tolerance
_NOISE = 1e-5  # of the largest eigenvalue: what float32 cannot tell from zero


def embedding(matrix: TwistedMatrix, count: int, backend: Backend) -> Floats:
    """Return the n x count matrix Q sqrt(max(L, 0)) of the algebraically largest eigenpairs."""
    found, width = None, BLOCK
    # Lanczos needs a basis of three to five times `count`, and a dense solve of that size.
    while found is None and len(matrix) > max(5 * count, count + 10 * width):
        found = _block_lanczos(matrix, count, backend, width)
        width *= 4
    if found is None:
        found = _dense_embedding(matrix, count)
    # A word outside every kept eigenvector is left with rounding noise for a direction.
    lengths = np.linalg.norm(found, axis=1)
    found[lengths <= convergence.SHORTEST * lengths.max(initial=0)] = 0
    return found


def _dense_embedding(matrix: TwistedMatrix, count: int) -> Floats:
    solved = DenseEigen(matrix.dense().T)  # the same matrix, in the order that LAPACK reads
    found = solved.top_vectors(count) * _roots(solved.values[-count:])
    return np.pad(found, ((0, 0), (0, count - found.shape[1])))


def _roots(values: Floats) -> Floats:
    return np.sqrt(np.where(values > _NOISE / 10 * np.abs(values).max(), values, 0))


class _KrylovBasis:
    """An orthonormal basis Q that grows by blocks. It holds T = Q' A Q and the next block."""

    def __init__(self, matrix: TwistedMatrix, backend: Backend, width: int, room: int) -> None:
        self._backend, self._multiply = backend, matrix.multiplier(backend)
        self._rng = np.random.default_rng(0)
        self._n, self._width, self.size = len(matrix), width, 0
        self.rows: Array = backend.empty(0, self._n)  # Q', so that a prefix is contiguous
        self._room = room  # rows to allocate at first
        self._strips: list[Floats] = []  # T, a block of rows each
        self.forecast = convergence.Forecast()
        self._scale = 0.0
        self.waiting, self.coupling = self._orthonormal(self._random(width))

    def _random(self, columns: int) -> Array:
        return self._backend.put(self._rng.standard_normal((self._n, columns), np.float32))

    def _project_out(self, block: Array, first: int = 0) -> Array:
        basis = self.rows[first : self.size]
        weights = basis @ block
        block -= basis.T @ weights
        return weights

    def _orthonormal(self, block: Array) -> tuple[Array, Floats]:
        """Return Q and B with block = Q B. If the block lacks full rank, random directions fill
        Q."""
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

    @property
    def projected(self) -> Floats:
        """Return T's lower triangle."""
        projected = np.zeros((self.size, self.size), np.float32, order="F")
        for strip in self._strips:
            projected[strip.shape[1] - self._width : strip.shape[1], : strip.shape[1]] = strip
        return projected

    def grow(self) -> None:
        """Add one block to the basis."""
        previous, first = max(self.size - self._width, 0), self.size
        self.size += self._width
        if self.size > len(self.rows):
            rows = self._backend.empty(min(max(first * 3 // 2, self._room), self._n), self._n)
            rows[:first] = self.rows[:first]
            self.rows = rows
        self.rows[first : self.size] = self.waiting.T
        product = self._multiply(self.waiting)
        # Nearly all of the product lies in the last two blocks. Taking that out first makes
        # one pass over the whole basis enough in float32.
        local = self._backend.get(self._project_out(product, previous))
        strip = self._backend.get(self._project_out(product)).T
        strip[:, previous:] += local.T
        self._strips.append(strip)
        self._scale = max(self._scale, float(np.abs(local).max()))
        self.waiting, self.coupling = self._orthonormal(product)
        self.forecast.add(strip[:, first:], self.coupling)


def _block_lanczos(
    matrix: TwistedMatrix, count: int, backend: Backend, width: int
) -> Floats | None:
    """Solve with blocks of `width` columns, or return None if wider ones are needed.

    Narrow blocks converge with a far smaller basis, but find at most `width` copies of a repeated
    eigenvalue.
    """
    largest = min(len(matrix) - width, max(16 * count, 100 * BLOCK)) // width * width
    # Each check costs a dense solve, so it waits for the forecast, between these two sizes.
    earliest, latest = count + 4 * width, 6 * count + 8 * width
    basis, decay = _KrylovBasis(matrix, backend, width, latest), _ENOUGH_DECAY
    while True:
        while basis.size < min(latest, largest):
            basis.grow()
            if basis.size >= earliest and basis.forecast.decay(count) >= decay:
                break
        solved = DenseEigen(basis.projected)
        roots = _roots(solved.values[-count:])
        ritz = backend.put(solved.top_vectors(count) * roots)
        found = backend.get(basis.rows[: basis.size].T @ ritz)
        # A Q - Q L lies in the waiting block, with these coordinates.
        residuals = basis.coupling @ solved.last_rows(width)
        error = max(
            convergence.word_error(found, roots, backend.get(basis.waiting), residuals),
            convergence.cut_error(solved.values, count, residuals),
        )
        if error <= TOLERANCE:
            return None if convergence.may_lack_copies(solved.values, count, residuals) else found
        if basis.size == largest:
            if len(found) < largest + 2 * width:
                return _dense_embedding(matrix, count)
            warn(f"the eigensolver stopped at a residual of {error:.1e}, above {TOLERANCE}")
            return found
        decay = basis.forecast.decay(count) + 1.3 * float(np.log(error / TOLERANCE))
        earliest, latest = basis.size * 21 // 20, basis.size * 5 // 4
