"""Where the solvers' large arrays live: in NumPy, or in PyTorch on a GPU."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import centered, entry_rows, row_blocks, with_values
from lexspec.data.base.devices import torch_device
from lexspec.data.base.errors import import_extra
from lexspec.data.base.threads import in_ranges
from lexspec.data.neighbors.exact import smallest

Array: TypeAlias = Any  # a NumPy array or a tensor; the solvers use only what both can do

# Under this many multiplications, loading a compiled kernel costs more than it saves.
_SMALL_WORK = 4_000_000


class Graph(Protocol):
    """A square sparse matrix that stays on the device, to be given new weights at each step."""

    weights: Array

    def dots(self, points: Array) -> Array:
        """Return, for each entry, the dot product of its row's point and its column's."""

    def product(self, weights: Array, diagonal: float, points: Array) -> Array:
        """Multiply the matrix with these `weights` and this `diagonal` by `points`."""


class Backend(Protocol):
    xp: Any  # NumPy or PyTorch, for the functions that they share

    def put(self, values: Floats) -> Array:
        """Return `values` as a float32 array on the device."""

    def get(self, values: Array) -> Floats: ...

    def empty(self, rows: int, columns: int) -> Array: ...

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        """Return a function that multiplies `matrix` by a dense array."""

    def sums(self, matrix: Sparse, values: Array) -> Array:
        """Return `matrix @ values`, for a matrix with few entries that is used once."""

    def graph(self, matrix: Sparse) -> Graph: ...

    def unit_rows(self, values: Array) -> Array:
        """Scale the rows to length 1, in place."""

    def centered(self, values: Array, center: Array) -> Array: ...

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats: ...

    def smallest(self, values: Array, count: int) -> tuple[Ints, Floats]:
        """Return the columns of each row's `count` smallest values, unordered, and those values."""


class NumpyGraph:
    def __init__(self, matrix: Sparse) -> None:
        self._matrix = matrix
        self.weights = matrix.data

    def dots(self, points: Array) -> Array:
        return pair_dots(points, entry_rows(self._matrix), self._matrix.indices)

    def product(self, weights: Array, diagonal: float, points: Array) -> Array:
        loops = sparse.identity(len(points), np.float32, "csr") * np.float32(diagonal)
        return sparse_product(sparse.csr_array(with_values(self._matrix, weights) + loops), points)


class NumpyBackend:
    xp: Any = np

    def put(self, values: Floats) -> Array:
        return np.asarray(values, np.float32)

    def get(self, values: Array) -> Floats:
        return np.asarray(values)

    def empty(self, rows: int, columns: int) -> Array:
        return np.empty((rows, columns), np.float32)

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        return partial(sparse_product, matrix)

    def sums(self, matrix: Sparse, values: Array) -> Array:
        return matrix @ values

    def graph(self, matrix: Sparse) -> Graph:
        return NumpyGraph(matrix)

    def unit_rows(self, values: Array) -> Array:
        return unit_rows(values, out=values)

    def centered(self, values: Array, center: Array) -> Array:
        return centered(values, center)

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats:
        return pair_dots(values, left, right)

    def smallest(self, values: Array, count: int) -> tuple[Ints, Floats]:
        return smallest(values, count)


class TorchGraph:
    def __init__(self, matrix: Sparse, backend: "TorchBackend") -> None:
        ordered = matrix.sorted_indices()
        self._backend = backend
        self._shape = matrix.shape
        self._starts = backend.put_indices(ordered.indptr)
        self._rows = backend.put_indices(entry_rows(ordered))
        self._columns = backend.put_indices(ordered.indices)
        self.weights = backend.put(ordered.data)

    def dots(self, points: Array) -> Array:
        return _tensor_dots(points, self._rows, self._columns)

    def times(self, weights: Array, points: Array) -> Array:
        parts = (self._starts, self._columns, weights)
        tensor = self._backend.xp.sparse_csr_tensor(
            *parts, size=self._shape, device=weights.device, check_invariants=False
        )
        return tensor @ points.contiguous()

    def product(self, weights: Array, diagonal: float, points: Array) -> Array:
        return self.times(weights, points).add_(points, alpha=diagonal)


def _tensor_dots(values: Array, left: Array, right: Array) -> Array:
    dots = values.new_empty(len(left))
    for block in row_blocks(len(left), 1 << 16):
        dots[block] = (values[left[block]] * values[right[block]]).sum(1)
    return dots


class TorchBackend:
    def __init__(self, device: str) -> None:
        self.xp = import_extra("torch", "torch")
        self._device = torch_device(device)
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")

    def put(self, values: Floats) -> Array:
        return self.xp.tensor(np.asarray(values, np.float32), device=self._device)

    def put_indices(self, values: Ints) -> Array:
        return self.xp.tensor(np.asarray(values, np.int64), device=self._device)

    def get(self, values: Array) -> Floats:
        return np.asarray(values.cpu().numpy())

    def empty(self, rows: int, columns: int) -> Array:
        return self.xp.empty((rows, columns), device=self._device)

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        graph = TorchGraph(matrix, self)
        return partial(graph.times, graph.weights)

    def sums(self, matrix: Sparse, values: Array) -> Array:
        return self.multiplier(matrix)(values)

    def graph(self, matrix: Sparse) -> Graph:
        return TorchGraph(matrix, self)

    def unit_rows(self, values: Array) -> Array:
        # Divide by the largest value first, so that no square overflows or vanishes.
        largest = values.abs().amax(dim=1, keepdim=True)
        values.div_(largest.masked_fill_(largest == 0, 1))
        return values.div_(values.norm(dim=1, keepdim=True).clamp_min(1))

    def centered(self, values: Array, center: Array) -> Array:
        points = self.unit_rows(values.clone())
        return self.unit_rows(points.sub_(center * values.any(dim=1, keepdim=True)))

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats:
        return self.get(_tensor_dots(values, self.put_indices(left), self.put_indices(right)))

    def smallest(self, values: Array, count: int) -> tuple[Ints, Floats]:
        found, columns = values.topk(min(count, values.shape[1]), largest=False)
        return columns.cpu().numpy(), self.get(found)


def backend_for(device: str) -> Backend:
    return NumpyBackend() if device == "cpu" else TorchBackend(device)


def sparse_product(matrix: Sparse, dense: Floats) -> Floats:
    """Return `matrix @ dense` in float32, using every thread."""
    if matrix.nnz * dense.shape[1] >= _SMALL_WORK:
        from lexspec.models.kernels.rows import padded
        from lexspec.models.kernels.sparse import STRIP, multiply_rows

        if dense.shape[1] >= STRIP:
            out = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
            parts = (matrix.indptr, matrix.indices, matrix.data.astype(np.float32, copy=False))
            dense = np.ascontiguousarray(dense, np.float32)
            if dense.shape[1] == STRIP:  # aligned, a row takes two cache lines and not three
                dense = padded(dense)
            in_ranges(partial(multiply_rows, *parts, dense, out), len(out))
            return out
    return np.asarray(matrix @ dense, np.float32)


def pair_dots(dense: Floats, left: Ints, right: Ints) -> Floats:
    """Return the dot product of rows `left[k]` and `right[k]`, for every k."""
    if len(left) * dense.shape[1] < _SMALL_WORK:
        return np.asarray(np.einsum("ij,ij->i", dense[left], dense[right]))
    from lexspec.models.kernels.sparse import dot_pairs

    out = np.empty(len(left), np.float32)
    ends = (left.astype(np.int32, copy=False), right.astype(np.int32, copy=False))
    in_ranges(partial(dot_pairs, np.ascontiguousarray(dense, np.float32), *ends, out), len(out))
    return out
