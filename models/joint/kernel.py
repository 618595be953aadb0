"""AdaGrad on the joint objective, a tile at a time.

As in Stanford's GloVe, accumulators start at 1 and add the squares of steps that the rate has
already scaled, and the biases' steps are not scaled. A side is the target or the context half of
the model: its vectors, their accumulators per coordinate (none if there is one per row), and a
row of scalars for each word.
"""

from typing import TypeAlias

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import Scalar, inlined, kernel
from lexspec.models.kernels.rows import dot
from lexspec.models.kernels.simd import load, prefetch, root, splat, store

Side: TypeAlias = tuple[Floats, Floats, Floats]
TileArrays: TypeAlias = tuple[Ints, Ints, Floats]

BIAS, BIAS_SQUARES, ROW_SQUARES, SQUARED_LENGTH = range(4)

_AHEAD = 4  # entries to prefetch


@inlined
def _step_coordinates(
    first: Side, i: int, second: Side, j: int, own: Scalar, cross: Scalar
) -> None:
    """Take AdaGrad's step per coordinate. For a vector x with partner y, the gradient is own x +
    cross y."""
    w, c = first[0], second[0]
    for at in range(0, w.shape[1], 16):
        x, y = load(w, i, at), load(c, j, at)
        x_step, y_step = splat(own) * x + splat(cross) * y, splat(own) * y + splat(cross) * x
        x_squares = load(first[1], i, at) + x_step * x_step
        y_squares = load(second[1], j, at) + y_step * y_step
        store(first[1], i, at, x_squares)
        store(second[1], j, at, y_squares)
        store(w, i, at, x - x_step / (root(x_squares) + splat(2 * own)))
        store(c, j, at, y - y_step / (root(y_squares) + splat(2 * own)))


@inlined
def _row_factors(
    scalars: Floats,
    row: int,
    xx: Scalar,
    xy: Scalar,
    yy: Scalar,
    own: Scalar,
    cross: Scalar,
    share: Scalar,
) -> tuple[np.float32, np.float32]:
    """Return the factors of the update x = kept x + added y.

    The new lengths are computed from the dot products, without a pass over the vectors.
    """
    step_square = own * (own * xx + cross * xy + cross * xy) + cross * cross * yy
    scalars[row, ROW_SQUARES] += share * np.abs(step_square)
    scale = np.float32(1) / (np.sqrt(scalars[row, ROW_SQUARES]) + own + own)
    kept, added = np.float32(1) - own * scale, -cross * scale
    scalars[row, SQUARED_LENGTH] = kept * (kept * xx + added * xy + added * xy) + added * added * yy
    return kept, added


@inlined
def _step(
    first: Side, i: int, second: Side, j: int, xy: Scalar, own: Scalar, cross: Scalar, share: Scalar
) -> None:
    """Update a pair of vectors. Adding 2 `own` to the divisor keeps a strong pull from passing
    their midpoint."""
    if len(first[1]):
        _step_coordinates(first, i, second, j, own, cross)
        return
    w, c = first[0], second[0]
    xx, yy = first[2][i, SQUARED_LENGTH], second[2][j, SQUARED_LENGTH]
    x_kept, x_added = _row_factors(first[2], i, xx, xy, yy, own, cross, share)
    y_kept, y_added = _row_factors(second[2], j, yy, xy, xx, own, cross, share)
    for at in range(0, w.shape[1], 16):
        x, y = load(w, i, at), load(c, j, at)
        if own == 0:
            store(w, i, at, x + splat(x_added) * y)
            store(c, j, at, y + splat(y_added) * x)
        else:
            store(w, i, at, splat(x_kept) * x + splat(x_added) * y)
            store(c, j, at, splat(y_kept) * y + splat(y_added) * x)


@kernel
def _fit_counts(
    first: Side,
    second: Side,
    tiles: TileArrays,
    tile: int,
    rate: Scalar,
    share: Scalar,
    again: bool,
) -> float:
    """Train on a tile's counts. `again` marks the second visit to a diagonal tile, which skips each
    X[i, i]."""
    starts, ends, values = tiles
    loss, stop = 0.0, starts[tile + 1]
    for entry in range(starts[tile], stop):
        i, j = ends[entry, 0], ends[entry, 1]
        if again and i == j:
            continue
        ahead = min(entry + _AHEAD, stop - 1)
        for at in range(0, first[0].shape[1], 16):
            prefetch(first[0], ends[ahead, 0], at)
            prefetch(second[0], ends[ahead, 1], at)
        xy = dot(first[0], i, second[0], j)
        error = xy + first[2][i, BIAS] + second[2][j, BIAS] - values[entry, 1]
        slope = values[entry, 0] * error
        loss += slope * error
        _step(first, i, second, j, xy, np.float32(0), rate * slope, share)
        first[2][i, BIAS_SQUARES] += slope * slope
        second[2][j, BIAS_SQUARES] += slope * slope
        first[2][i, BIAS] -= slope / np.sqrt(first[2][i, BIAS_SQUARES])
        second[2][j, BIAS] -= slope / np.sqrt(second[2][j, BIAS_SQUARES])
    return loss / 2


@kernel
def train_diagonal(
    target: Side,
    context: Side,
    counts: TileArrays,
    pairs: TileArrays,
    rate: Scalar,
    share: Scalar,
    losses: Floats,
    shift: int,
    first: int,
    stop: int,
) -> None:
    """Train the tiles (a, a + shift) for a in [first, stop), no two of which share a vector.

    `share` is 1 / dimension. `losses[a]` gains the corpus term's loss and the lexicon term's.
    """
    side = len(losses)
    for a in range(first, stop):
        b = (a + shift) % side
        if a >= b:
            losses[a, 0] += _fit_counts(target, context, counts, a * side + b, rate, share, False)
        if a <= b:  # the mirror image of a stored tile
            losses[a, 0] += _fit_counts(context, target, counts, b * side + a, rate, share, a == b)
        starts, ends, values = pairs
        for entry in range(starts[a * side + b], starts[a * side + b + 1]):
            i, j, weight = ends[entry, 0], ends[entry, 1], values[entry, 0]
            xy = dot(target[0], i, context[0], j)
            lengths = dot(target[0], i, target[0], i) + dot(context[0], j, context[0], j)
            losses[a, 1] += weight * (lengths / 2 - xy)
            _step(target, i, context, j, xy, rate * weight, -rate * weight, share)
