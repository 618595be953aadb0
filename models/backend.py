"""Where the solvers' large arrays live: in NumPy, or in PyTorch on a GPU."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

import numpy as np

from lexspec.data import Floats, InputError, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.errors import import_extra
from lexspec.data.base.threads import in_ranges

Array: TypeAlias = Any  # a NumPy array or a tensor; the solvers use only what both can do

# Under this many multiplications, loading a compiled kernel costs more than it saves.
_SMALL_WORK = 4_000_000


class Backend(Protocol):
    def put(self, values: Floats) -> Array:
        """A float32 array on the device."""

    def get(self, values: Array) -> Floats: ...

    def empty(self, rows: int, columns: int) -> Array: ...

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        """A function that multiplies `matrix` by a dense array."""

    def unit_rows(self, values: Array) -> Array:
        """Scale the rows in place."""

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats: ...


class NumpyBackend:
    def put(self, values: Floats) -> Array:
        return np.asarray(values, np.float32)

    def get(self, values: Array) -> Floats:
        return np.asarray(values)

    def empty(self, rows: int, columns: int) -> Array:
        return np.empty((rows, columns), np.float32)

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        return partial(sparse_product, matrix)

    def unit_rows(self, values: Array) -> Array:
        return unit_rows(values, out=values)

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats:
        return pair_dots(values, left, right)


class TorchBackend:
    def __init__(self, device: str) -> None:
        self._torch = import_extra("torch", "torch")
        self._device = torch_device(device)

    def put(self, values: Floats) -> Array:
        return self._torch.tensor(np.asarray(values, np.float32), device=self._device)

    def get(self, values: Array) -> Floats:
        return np.asarray(values.cpu().numpy())

    def empty(self, rows: int, columns: int) -> Array:
        return self._torch.empty((rows, columns), device=self._device)

    def multiplier(self, matrix: Sparse) -> Callable[[Array], Array]:
        ordered = matrix.sorted_indices()
        parts = (ordered.indptr, ordered.indices, ordered.data.astype(np.float32))
        with warnings.catch_warnings(action="ignore"):  # PyTorch calls its CSR tensors beta
            tensor = self._torch.sparse_csr_tensor(*parts, size=matrix.shape, device=self._device)
        return lambda dense: tensor @ dense.contiguous()

    def unit_rows(self, values: Array) -> Array:
        return values.div_(values.norm(dim=1, keepdim=True).clamp_min(1e-30))

    def pair_dots(self, values: Array, left: Ints, right: Ints) -> Floats:
        dots = np.empty(len(left), np.float32)
        for block in row_blocks(len(left), 1 << 16):
            dots[block] = self.get((values[left[block]] * values[right[block]]).sum(1))
        return dots


def torch_device(device: str) -> Any:
    torch = import_extra("torch", "torch")
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("device=cuda, but PyTorch finds no CUDA device here; use device=cpu")
    return torch.device(device)


def backend_for(device: str) -> Backend:
    return NumpyBackend() if device == "cpu" else TorchBackend(device)


def sparse_product(matrix: Sparse, dense: Floats) -> Floats:
    """`matrix @ dense` in float32, on every thread."""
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
    """The dot product of rows `left[k]` and `right[k]`, for every k."""
    if len(left) * dense.shape[1] < _SMALL_WORK:
        return np.asarray(np.einsum("ij,ij->i", dense[left], dense[right]))
    from lexspec.models.kernels.sparse import dot_pairs

    out = np.empty(len(left), np.float32)
    ends = (left.astype(np.int32, copy=False), right.astype(np.int32, copy=False))
    in_ranges(partial(dot_pairs, np.ascontiguousarray(dense, np.float32), *ends, out), len(out))
    return out
