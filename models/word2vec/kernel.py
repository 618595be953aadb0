"""Negative sampling for skip-gram and CBOW. All draws are made by the caller."""

from typing import Any

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import Scalar, inlined, kernel
from lexspec.models.kernels.rows import dot, mix
from lexspec.models.kernels.simd import load, prefetch, splat, store, total

_LIMIT, _STEPS = 8, 64  # the sigmoid's table: its range, and its steps per unit
_SIGMOID = (1 / (1 + np.exp(-np.arange(-_LIMIT, _LIMIT + 0.001, 1 / _STEPS)))).astype(np.float32)


@inlined
def _error(score: Scalar, label: int, counts: bool) -> np.float32:
    score = min(score, np.float32(_LIMIT)) if score > -_LIMIT else np.float32(-_LIMIT)
    step = np.uint32(score * np.float32(_STEPS) + np.float32(_LIMIT * _STEPS + 0.5))
    return np.float32((np.float32(label) - _SIGMOID[step]) * np.float32(counts))


@inlined
def _move(outputs: Floats, word: int, at: int, slope: Any, hidden: Any) -> Any:
    """Move the output's lanes at `at`, and return its share of the hidden vector's step."""
    output = load(outputs, word, at)
    store(outputs, word, at, output + slope * hidden)
    return slope * output


@inlined
def _predict_six(
    hidden: Floats, row: int, outputs: Floats, targets: Ints, example: int, rate: Scalar
) -> float:
    """`predict` for the usual five negatives, written out so that all six stay in registers."""
    a, b, c = targets[example, 0], targets[example, 1], targets[example, 2]
    d, e, f = targets[example, 3], targets[example, 4], targets[example, 5]
    sum_a = sum_b = sum_c = sum_d = sum_e = sum_f = splat(0.0)
    for at in range(0, hidden.shape[1], 16):
        lanes = load(hidden, row, at)
        sum_a = sum_a + lanes * load(outputs, a, at)
        sum_b = sum_b + lanes * load(outputs, b, at)
        sum_c = sum_c + lanes * load(outputs, c, at)
        sum_d = sum_d + lanes * load(outputs, d, at)
        sum_e = sum_e + lanes * load(outputs, e, at)
        sum_f = sum_f + lanes * load(outputs, f, at)
    errors = (
        _error(total(sum_a), 1, True),
        _error(total(sum_b), 0, b != a),
        _error(total(sum_c), 0, c != a),
        _error(total(sum_d), 0, d != a),
        _error(total(sum_e), 0, e != a),
        _error(total(sum_f), 0, f != a),
    )
    for at in range(0, hidden.shape[1], 16):
        before = after = load(hidden, row, at)
        after = after + _move(outputs, a, at, splat(rate * errors[0]), before)
        after = after + _move(outputs, b, at, splat(rate * errors[1]), before)
        after = after + _move(outputs, c, at, splat(rate * errors[2]), before)
        after = after + _move(outputs, d, at, splat(rate * errors[3]), before)
        after = after + _move(outputs, e, at, splat(rate * errors[4]), before)
        after = after + _move(outputs, f, at, splat(rate * errors[5]), before)
        store(hidden, row, at, after)
    return float(errors[0] - (errors[1] + errors[2] + errors[3] + errors[4] + errors[5]))


@inlined
def predict(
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
    if targets.shape[1] == 6:
        return _predict_six(hidden, row, outputs, targets, example, rate)
    missed = np.float32(0)
    for k in range(targets.shape[1]):
        score = dot(hidden, row, outputs, targets[example, k])
        error = _error(score, k == 0, k == 0 or targets[example, k] != targets[example, 0])
        slopes[k] = rate * error
        missed += abs(error)
    for at in range(0, hidden.shape[1], 16):
        before = after = load(hidden, row, at)
        for k in range(targets.shape[1]):
            after = after + _move(outputs, targets[example, k], at, splat(slopes[k]), before)
        store(hidden, row, at, after)
    return float(missed)


@kernel
def train_pairs(hidden: Floats, rows: Ints, outputs: Floats, targets: Ints, rate: Scalar) -> None:
    slopes = np.empty(targets.shape[1], np.float32)
    for example in range(len(rows)):
        predict(hidden, rows[example], outputs, targets, example, rate, slopes)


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
                    missed += predict(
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
            missed += predict(scratch, 0, outputs, targets, center, rate, slopes)
            predictions += 1
            mix(scratch, 0, 1.0, scratch, 1, -1.0)  # what the step added to the mean
            for other in range(first, stop):
                if other != center:
                    mix(inputs, targets[other, 0], 1.0, scratch, 0, 1.0)
    return missed, predictions
