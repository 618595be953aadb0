"""Products between a sparse pattern and dense rows."""

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import kernel
from lexspec.models.kernels.simd import load, prefetch, splat, store, total

STRIP = 32  # the fewest columns that the kernels take
_AHEAD = 6  # entries between asking for a row and reading it


@kernel
def multiply_rows(
    starts: Ints, columns: Ints, values: Floats, dense: Floats, out: Floats, first: int, stop: int
) -> None:
    """out[i] = sum over row i's entries k of values[k] * dense[columns[k]]."""
    width = dense.shape[1]
    for row in range(first, stop):
        for strip in range(0, width, STRIP):
            at = min(strip, width - STRIP)  # the last strip overlaps the one before
            low = high = splat(0.0)
            for entry in range(starts[row], starts[row + 1]):
                value = splat(values[entry])
                low = low + value * load(dense, columns[entry], at)
                high = high + value * load(dense, columns[entry], at + 16)
            store(out, row, at, low)
            store(out, row, at + 16, high)


@kernel
def dot_pairs(dense: Floats, left: Ints, right: Ints, out: Floats, first: int, stop: int) -> None:
    """out[k] = dense[left[k]] . dense[right[k]]."""
    width = dense.shape[1]
    whole = width - width % STRIP
    for pair in range(first, stop):
        i, j = left[pair], right[pair]
        low = high = splat(0.0)
        for at in range(0, whole, STRIP):
            low = low + load(dense, i, at) * load(dense, j, at)
            high = high + load(dense, i, at + 16) * load(dense, j, at + 16)
        rest = np.float32(0)
        for at in range(whole, width):
            rest += dense[i, at] * dense[j, at]
        out[pair] = total(low + high) + rest


@kernel
def sweep_toward_neighbors(
    starts: Ints,
    columns: Ints,
    anchors: Floats,
    current: Floats,
    anchor_weight: float,
    left: int,
    right: int,
) -> None:
    """current[i] = (anchor_weight anchors[i] + mean of current[neighbors]) / (anchor_weight + 1),
    for each row with neighbors in turn, on the coordinates from `left` up to `right`."""
    whole = right - (right - left) % STRIP
    kept = np.float32(anchor_weight / (anchor_weight + 1))
    for row in range(len(current)):
        first, stop = starts[row], starts[row + 1]
        if first == stop:
            continue
        for entry in range(first + _AHEAD, min(stop + _AHEAD, len(columns))):
            for at in range(left, right, 16):
                prefetch(current, columns[entry], at)
        share = np.float32((1 - kept) / (stop - first))
        for at in range(left, whole, STRIP):
            low = high = splat(0.0)
            for entry in range(first, stop):
                low = low + load(current, columns[entry], at)
                high = high + load(current, columns[entry], at + 16)
            for offset, summed in ((at, low), (at + 16, high)):
                store(
                    current,
                    row,
                    offset,
                    splat(kept) * load(anchors, row, offset) + splat(share) * summed,
                )
        for at in range(whole, right):
            rest = np.float32(0)
            for entry in range(first, stop):
                rest += current[columns[entry], at]
            current[row, at] = kept * anchors[row, at] + share * rest
