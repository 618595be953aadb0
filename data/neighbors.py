"""Exact nearest neighbors by cosine, in blocks."""

from collections.abc import Iterator

import numpy as np

from lexspec.data.base.arrays import (
    Floats,
    Ints,
    Sparse,
    pair_matrix,
    plain_lengths,
    row_blocks,
    unit_rows,
)
from lexspec.data.base.errors import InputError
from lexspec.data.vectors import Vectors

MOST_CLOSE_PAIRS = 100_000_000
_BLOCK_VALUES = 1 << 24


def nearest_blocks(matrix: Floats, rows: Ints, count: int) -> Iterator[tuple[Ints, Ints, Floats]]:
    """For blocks of `rows`: those rows, their `count` nearest others in order, and the cosines."""
    count = max(min(count, len(matrix) - 1), 0)
    lengths, extreme = plain_lengths(matrix)
    if len(extreme):
        matrix = unit_rows(matrix)
        lengths = np.ones_like(lengths)
    lengths[lengths == 0] = 1
    for block in row_blocks(len(rows), max(_BLOCK_VALUES // max(len(matrix), 1), 16)):
        asked = rows[block]
        distances = unit_rows(matrix[asked]) @ matrix.T
        distances /= -lengths
        distances[np.arange(len(asked)), asked] = np.inf
        nearest = np.argpartition(distances, count, axis=1)[:, :count]
        order = np.lexsort((nearest, np.take_along_axis(distances, nearest, 1)))
        nearest = np.take_along_axis(nearest, order, 1)
        yield asked, nearest, -np.take_along_axis(distances, nearest, 1)


def pairs_above(unit: Floats, cosine: float) -> Sparse:
    """The symmetric 0/1 matrix of distinct unit rows whose cosine is at least `cosine`."""
    n = len(unit)
    found, count = [np.empty((2, 0), np.int32)], 0
    for block in row_blocks(n, max(_BLOCK_VALUES // max(n, 1), 256)):
        close = np.flatnonzero(unit[block] @ unit[: block.stop].T >= cosine)
        rows, columns = np.divmod(close, block.stop)
        rows += block.start
        found.append(np.array([rows, columns], np.int32)[:, columns < rows])
        if (count := count + len(close)) > MOST_CLOSE_PAIRS:
            raise InputError(f"over {MOST_CLOSE_PAIRS:,} pairs have a cosine above {cosine:.2f}")
    rows, columns = np.hstack(found)
    return pair_matrix(np.r_[rows, columns], np.r_[columns, rows], (n, n))


def neighbors(vectors: Vectors, word: str, count: int = 10) -> list[tuple[str, float]]:
    """The `count` words of `vectors` that are nearest to `word`, with their cosines. Empty for an
    unknown word or a zero vector."""
    rows = vectors.find([word])
    if rows[0] < 0 or not vectors.matrix[rows[0]].any():
        return []
    _, nearest, cosines = next(nearest_blocks(vectors.matrix, rows, count))
    return [(vectors.words[row], float(c)) for row, c in zip(nearest[0], cosines[0], strict=True)]
