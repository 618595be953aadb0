"""The nonzeros, sorted into tiles so that a tile's vectors stay in cache while it trains."""

from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Ints, Sparse
from lexspec.data.base.compiled import kernel

# The sizes are fixed, not read from the machine, so that results are the same everywhere.
_TILE_ROWS = 128
_FEWEST_ENTRIES = 512  # per tile; a sparse matrix gets larger tiles rather than emptier ones


def tiles_per_side(n_words: int, nonzeros: int) -> int:
    return max(1, min(-(-n_words // _TILE_ROWS), int((nonzeros / _FEWEST_ENTRIES) ** 0.5)))


@dataclass(frozen=True, eq=False)
class Tiles:
    """Tile (a, b) holds entries `starts[a * side + b]` up to the next start."""

    starts: Ints
    ends: Ints  # k x 2: the row and the column
    values: Floats  # k x 2: the entry's weight, and its target

    @classmethod
    def of(cls, matrix: Sparse, numbering: Ints, side: int, *, symmetric: bool) -> "Tiles":
        """Sort `matrix` into tiles. If it is `symmetric`, given as one triangle, only the tiles
        with a >= b are kept."""
        size = -(-len(numbering) // side)
        bands = (numbering // size).astype(np.int32)
        parts = (matrix.indptr, matrix.indices, matrix.data)
        return cls(*_sort(*parts, numbering.astype(np.int32), bands, side, symmetric))


@kernel
def _sort(
    row_starts: Ints,
    columns: Ints,
    data: Floats,
    numbering: Ints,
    bands: Ints,
    side: int,
    symmetric: bool,
) -> tuple[Ints, Ints, Floats]:
    """A counting sort: the first pass sizes the tiles, and the second fills them."""
    starts = np.zeros(side * side + 2, np.int64)
    ends = np.empty((len(columns), 2), np.int32)
    values = np.zeros((len(columns), 2), np.float32)
    for filling in (False, True):
        for row in range(len(row_starts) - 1):
            for entry in range(row_starts[row], row_starts[row + 1]):
                i, j = row, columns[entry]
                if symmetric and bands[i] < bands[j]:
                    i, j = j, i
                tile = bands[i] * side + bands[j]
                if filling:
                    at = starts[tile + 1]
                    ends[at, 0], ends[at, 1], values[at, 0] = (
                        numbering[i],
                        numbering[j],
                        data[entry],
                    )
                starts[tile + 2 - filling] += 1
        if not filling:
            starts = np.cumsum(starts)
    return starts[:-1], ends, values
