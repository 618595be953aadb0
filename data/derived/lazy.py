"""Vectors whose rows are read or computed when they are asked for, a window at a time."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn, TypeAlias

import numpy as np
from threadpoolctl import threadpool_limits

from lexspec.data.base.arrays import Floats, Ints, row_blocks
from lexspec.data.base.threads import thread_count
from lexspec.data.vectors import Vectors, check_finite

Fetch: TypeAlias = Callable[[Ints], Floats]  # from row numbers to a new array of those rows

WHOLE_ROWS = 65_536  # up to this many rows are one window
WINDOW_ROWS = 16_384
_MOST_WORKERS = 8  # each holds some ten copies of its window


class LazyRows:
    """Stands in for a matrix where it is only indexed, by a slice or an array of row numbers."""

    def __init__(self, shape: tuple[int, int], fetch: Fetch) -> None:
        self.shape = shape
        self._fetch = fetch

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice | Ints) -> Floats:
        if isinstance(rows, slice):
            rows = np.arange(*rows.indices(len(self)))
        shape = (*rows.shape, self.shape[1])
        return self._fetch(rows.ravel()).reshape(shape) if rows.size else np.empty(shape, "f4")

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError("these rows are not in memory; take a window of them at a time")


class LazyVectors(Vectors):
    """Vectors whose rows come from `fetch`, as finite float32. `words` must be distinct."""

    def __init__(self, words: list[str], dim: int, fetch: Fetch) -> None:
        object.__setattr__(self, "words", words)
        object.__setattr__(self, "matrix", LazyRows((len(words), dim), fetch))


def window_size(rows: int) -> int:
    return max(rows, 1) if rows <= WHOLE_ROWS else WINDOW_ROWS


def held_rows(vectors: Vectors) -> int:
    """Estimate how many rows are in memory while new vectors are derived from `vectors`."""
    if isinstance(vectors, LazyVectors):
        return 10 * WINDOW_ROWS * min(thread_count(), _MOST_WORKERS)
    return len(vectors)


def derived(source: Vectors, fetch: Fetch, words: list[str] | None = None) -> Vectors:
    """Return vectors whose rows `fetch` computes, for `words` (by default those of `source`).

    They are lazy if `source` is. Both kinds are computed in the same windows, so their values are
    identical.
    """
    words = source.words if words is None else words
    if isinstance(source, LazyVectors):

        def checked(rows: Ints) -> Floats:
            values = fetch(rows)
            check_finite(values, lambda row: words[rows[row]])
            return values

        return LazyVectors(words, source.dim, checked)
    if len(words) <= WHOLE_ROWS:
        return Vectors(words, LazyRows((len(words), source.dim), fetch)[:])
    matrix = np.empty((len(words), source.dim), np.float32)
    each_window(LazyRows((len(words), source.dim), fetch), matrix.__setitem__)
    return Vectors(words, matrix)


def each_window(
    matrix: Floats | LazyRows, use: Callable[[slice, Floats], object], rows: int | None = None
) -> None:
    """Call `use(window, matrix[window])` for each window of the first `rows` (or all), in order.

    For a lazy matrix, other threads compute the next windows meanwhile.
    """
    rows = len(matrix) if rows is None else rows
    windows = row_blocks(rows, window_size(rows))
    workers = min(thread_count(), _MOST_WORKERS, len(windows))
    if not isinstance(matrix, LazyRows) or workers < 2:
        for window in windows:
            use(window, matrix[window])
        return
    # One window per core is faster than BLAS's threads, which idle between matrix products.
    with threadpool_limits(thread_count() // workers), ThreadPoolExecutor(workers) as pool:
        coming = deque(pool.submit(matrix.__getitem__, window) for window in windows[:workers])
        for later, window in enumerate(windows, workers):
            if later < len(windows):
                coming.append(pool.submit(matrix.__getitem__, windows[later]))
            use(window, coming.popleft().result())
