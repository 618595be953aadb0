"""Negative sampling for skip-gram and CBOW. All draws are made by the caller."""

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import Scalar, inlined, kernel
from lexspec.models.kernels.rows import dot, mix
from lexspec.models.kernels.simd import load, prefetch, splat, store

_LIMIT, _STEPS = 8, 64  # the sigmoid's table: its range, and its steps per unit
_SIGMOID = (1 / (1 + np.exp(-np.arange(-_LIMIT, _LIMIT + 0.001, 1 / _STEPS)))).astype(np.float32)


@inlined
def _predict(
    hidden: Floats,
    row: int,
    outputs: Floats,
    targets: Ints,
    example: int,
    rate: Scalar,
    slopes: Floats,
) -> float:
    """Ascend log sig(h . o_0) + sum_k log sig(-h . o_k) over `targets[example]`, for the outputs
    and for h = hidden[row]. Returns the summed absolute error."""
    missed = np.float32(0)
    for k in range(targets.shape[1]):
        score = dot(hidden, row, outputs, targets[example, k])
        score = min(score, np.float32(_LIMIT)) if score > -_LIMIT else np.float32(-_LIMIT)
        error = np.float32(k == 0) - _SIGMOID[np.uint32((score + _LIMIT) * _STEPS + 0.5)]
        error = error if k == 0 or targets[example, k] != targets[example, 0] else np.float32(0)
        slopes[k] = rate * error
        missed += abs(error)
    for at in range(0, hidden.shape[1], 16):
        before = after = load(hidden, row, at)
        for k in range(targets.shape[1]):
            output = load(outputs, targets[example, k], at)
            after = after + splat(slopes[k]) * output
            store(outputs, targets[example, k], at, output + splat(slopes[k]) * before)
        store(hidden, row, at, after)
    return float(missed)


@kernel
def train_pairs(hidden: Floats, rows: Ints, outputs: Floats, targets: Ints, rate: Scalar) -> None:
    slopes = np.empty(targets.shape[1], np.float32)
    for example in range(len(rows)):
        _predict(hidden, rows[example], outputs, targets, example, rate, slopes)


@kernel
def train_span(
    inputs: Floats, outputs: Floats, targets: Ints, reaches: Ints, rate: Scalar, cbow: bool
) -> tuple[float, int]:
    """`targets[p]` is the token at p and then its negatives; `reaches[p]` is its window.

    A window's words share their negatives, whose rows then stay in the nearest cache. Returns the
    summed absolute error and the number of predictions.
    """
    slopes = np.empty(targets.shape[1], np.float32)
    scratch = np.zeros((2, inputs.shape[1]), np.float32)
    missed, predictions, length = 0.0, 0, len(targets)
    for center in range(length):
        if targets[center, 0] < 0:
            continue
        for k in range(targets.shape[1]):
            for at in range(0, outputs.shape[1], 16):
                prefetch(outputs, max(targets[min(center + 1, length - 1), k], 0), at)
        first = stop = center
        while first > max(center - reaches[center], 0) and targets[first - 1, 0] >= 0:
            first -= 1
        while stop < min(center + reaches[center] + 1, length) and targets[stop, 0] >= 0:
            stop += 1
        if not cbow:
            for other in range(first, stop):
                if other != center:
                    missed += _predict(
                        inputs, targets[other, 0], outputs, targets, center, rate, slopes
                    )
                    predictions += 1
        elif stop - first > 1:
            for at in range(0, inputs.shape[1], 16):
                mean = splat(0.0)
                for other in range(first, stop):
                    if other != center:
                        mean = mean + load(inputs, targets[other, 0], at)
                for copy in range(2):
                    store(scratch, copy, at, mean * splat(1 / (stop - first - 1)))
            missed += _predict(scratch, 0, outputs, targets, center, rate, slopes)
            predictions += 1
            mix(scratch, 0, 1.0, scratch, 1, -1.0)  # what the step added to the mean
            for other in range(first, stop):
                if other != center:
                    mix(inputs, targets[other, 0], 1.0, scratch, 0, 1.0)
    return missed, predictions
