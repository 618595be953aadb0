"""Exact nearest neighbors by cosine, in blocks."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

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
from lexspec.data.base.devices import torch_device
from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.memory import require_memory
from lexspec.data.derived.lazy import LazyRows, each_window, window_size
from lexspec.data.vectors import Vectors

Blocks: TypeAlias = Iterator[tuple[Ints, Ints, Floats]]
Search: TypeAlias = Callable[[Ints, int], Blocks]  # `nearest_blocks`, with its matrix given

MOST_CLOSE_PAIRS = 100_000_000
_BLOCK_VALUES = 1 << 24
_DEVICE_BLOCK_VALUES = 1 << 28


def nearest_blocks(matrix: Floats, rows: Ints, count: int) -> Blocks:
    """Yield blocks of `rows`, each with its `count` nearest other rows in order and the cosines."""
    count = max(min(count, len(matrix) - 1), 0)
    if isinstance(matrix, LazyRows):
        yield from _lazy_blocks(matrix, rows, count)
        return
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
        yield asked, *in_order(*smallest(distances, count))


def smallest(distances: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns of each row's `count` smallest `distances`, in any order, and those distances."""
    columns = np.argpartition(distances, min(count, distances.shape[1] - 1), axis=1)[:, :count]
    return columns, np.take_along_axis(distances, columns, 1)


def in_order(nearest: Ints, distances: Floats) -> tuple[Ints, Floats]:
    """Sort each row of `nearest` by its `distances` (negated cosines), and return the cosines
    too."""
    order = np.lexsort((nearest, distances))
    return np.take_along_axis(nearest, order, 1), -np.take_along_axis(distances, order, 1)


def nearest_by_window(
    matrix: Floats,
    search: Callable[[slice, Floats], tuple[Ints, Floats]],
    count: int,
    rows: int | None = None,
) -> tuple[Ints, Floats]:
    """Run `search` on each window of the first `rows` of `matrix`, and keep the `count` nearest."""
    found: list[tuple[Ints, Floats]] = []

    def add(window: slice, values: Floats) -> None:
        columns, distances = search(window, values)
        found.append((window.start + columns, distances))

    each_window(matrix, add, rows)
    if len(found) == 1:
        return found[0]
    chosen, distances = smallest(np.hstack([part for _, part in found]), count)
    return np.take_along_axis(np.hstack([part for part, _ in found]), chosen, 1), distances


def _lazy_blocks(matrix: Floats, rows: Ints, count: int) -> Blocks:
    def nearest_to(asked: Ints) -> tuple[Ints, Floats]:
        queries = unit_rows(matrix[asked])

        def search(window: slice, values: Floats) -> tuple[Ints, Floats]:
            distances = -queries @ unit_rows(values).T
            distances[asked[:, None] == np.arange(window.start, window.stop)] = np.inf
            return smallest(distances, count)

        return in_order(*nearest_by_window(matrix, search, count))

    for block in row_blocks(len(rows), _BLOCK_VALUES // window_size(len(matrix))):
        yield rows[block], *nearest_to(rows[block])


def exact_search(matrix: Floats, device: str = "cpu") -> Search:
    """Return an exact search over `matrix`. A GPU gets the matrix once, and sends back only
    neighbors."""
    if device == "cpu":
        return partial(nearest_blocks, matrix)
    torch = import_extra("torch", "torch")
    place = torch_device(device)
    size = matrix.nbytes + 4 * min(_DEVICE_BLOCK_VALUES, len(matrix) ** 2)
    require_memory(size, "the neighbor search", "Use --limit, or --device cpu.", device)
    unit = torch.from_numpy(unit_rows(matrix)).to(place)

    def search(rows: Ints, count: int) -> Blocks:
        count = max(min(count, len(unit) - 1), 0)
        for block in row_blocks(len(rows), _DEVICE_BLOCK_VALUES // max(len(unit), 1)):
            asked = torch.tensor(rows[block], dtype=torch.int64, device=place)
            cosines = (unit[asked] @ unit.T).scatter_(1, asked[:, None], -np.inf)
            found, nearest = (part.cpu().numpy() for part in cosines.topk(count))
            yield rows[block], *in_order(nearest, -found)

    return search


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
