"""Array types and the few operations that every layer needs."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Sparse: TypeAlias = "sparse.csr_array[Any, Any]"

_SHORTEST = 1e-15  # below this length, float32 squares lose digits
_EXTREME_BLOCK = 1 << 14


def plain_lengths(matrix: Floats) -> tuple[Floats, Ints]:
    """Return each row's length in the matrix's own precision, and the rows for which that is wrong
    because their squares overflow or underflow."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    doubtful = np.flatnonzero((lengths < _SHORTEST) | (lengths == np.inf))
    if len(doubtful):
        doubtful = doubtful[matrix[doubtful].any(axis=1)]
    return lengths, doubtful


def row_lengths(matrix: Floats) -> Floats:
    """Return each row's length in float64, however large or small its values are."""
    lengths, extreme = plain_lengths(matrix)
    lengths = lengths.astype(np.float64)
    for block in row_blocks(len(extreme), _EXTREME_BLOCK):
        lengths[extreme[block]] = np.linalg.norm(matrix[extreme[block]].astype(np.float64), axis=1)
    return lengths


def unit_rows(matrix: Floats, out: Floats | None = None) -> Floats:
    """Scale each row of `matrix` to length 1. A zero row stays zero. `out` may be `matrix`
    itself."""
    lengths, extreme = plain_lengths(matrix)
    lengths[lengths == 0] = 1
    lengths[extreme] = 1
    scaled: Floats = np.divide(matrix, lengths[:, None], out=out)
    for block in row_blocks(len(extreme), _EXTREME_BLOCK):
        rows = scaled[extreme[block]].astype(np.float64)
        rows /= np.abs(rows).max(axis=1, keepdims=True)
        scaled[extreme[block]] = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return scaled


def centered(matrix: Floats, center: Floats) -> Floats:
    """Return unit(unit(x) - center) for each row x. A zero row stays zero."""
    points = unit_rows(matrix)
    points -= center * matrix.any(axis=1, keepdims=True)
    return unit_rows(points, out=points)


def with_lengths(matrix: Floats, lengths: Floats) -> Floats:
    """Return a copy of `matrix` whose rows have these `lengths`. A zero row stays zero."""
    scaled = unit_rows(matrix)
    scaled *= lengths[:, None]
    return scaled


def pair_matrix(
    rows: Ints, columns: Ints, shape: tuple[int, int], values: Floats | None = None
) -> Sparse:
    """Return a float32 matrix with `values` (default 1) at the positions. Repeats add up."""
    data = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    positions = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((data, positions), shape=shape)


def no_pairs(size: int) -> Sparse:
    return sparse.csr_array((size, size), dtype=np.float32)


def indicator(matrix: Sparse) -> Sparse:
    """Return a matrix with 1 wherever `matrix` is nonzero."""
    ones = sparse.csr_array(matrix, copy=True)
    ones.sum_duplicates()
    ones.eliminate_zeros()
    return with_values(ones, np.ones(ones.nnz, np.float32))


def without(matrix: Sparse, removed: Sparse) -> Sparse:
    """Return `matrix` without the positions where `removed` is nonzero."""
    return sparse.csr_array(matrix - matrix * indicator(removed))


def entry_rows(matrix: Sparse) -> Ints:
    """Return the row of each stored entry, to go with `matrix.indices`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """Return a float32 matrix that has `values` at the positions of `matrix`."""
    parts = (values.astype(np.float32, copy=False), matrix.indices, matrix.indptr)
    return sparse.csr_array(parts, shape=matrix.shape)


def row_blocks(rows: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, rows)) for start in range(0, rows, max(size, 1))]


def upper_pairs(matrix: Sparse) -> Ints:
    """Return a symmetric matrix's nonzero positions as a k x 2 array, each pair once."""
    return np.column_stack(sparse.triu(matrix, k=1).nonzero())
