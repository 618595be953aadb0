"""The compiled steps of training in bands.

`targets[p]` holds the token at position p (-1 at a line end) followed by its negatives. A kernel
whose last arguments are `first, stop` writes only to the words of those bands.
"""

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import Scalar, kernel
from lexspec.models.kernels.simd import load, prefetch, splat, store
from lexspec.models.word2vec.kernel import predict

_SHARED = 4  # pairs in a row that use the first one's negatives, which stay in the nearest cache
_AHEAD = 8  # how many pairs ahead to prefetch


@kernel
def move_negatives(targets: Ints, bands: Ints, runs: Ints, members: Ints) -> None:
    """Replace each negative by the word of about its frequency in the target's band."""
    for at in range(len(targets)):
        target = targets[at, 0]
        for k in range(1, targets.shape[1]):
            word = members[runs[targets[at, k]], bands[target]]
            targets[at, k] = word if word >= 0 else target  # which `predict` skips


@kernel
def find_windows(targets: Ints, reaches: Ints) -> Ints:
    """Return the start and the stop of each position's window."""
    windows = np.empty((len(targets), 2), np.int32)
    first, stop = 0, len(targets)
    for at in range(len(targets)):
        first = at + 1 if targets[at, 0] < 0 else first
        windows[at, 0] = max(at - reaches[at], first)
    for at in range(len(targets) - 1, -1, -1):
        stop = at if targets[at, 0] < 0 else stop
        windows[at, 1] = min(at + reaches[at] + 1, stop)
    return windows


@kernel
def sort_pairs(targets: Ints, windows: Ints, bands: Ints, count: int) -> tuple[Ints, Ints]:
    """Sort every (context word, center position) pair by the two words' bands.

    The pairs of bands a and b run from `starts[a * count + b]` up to the next start.
    """
    starts = np.zeros(count * count + 2, np.int64)
    band_at = bands[targets[:, 0]]
    for center in range(len(targets)):
        for other in range(windows[center, 0], windows[center, 1]):
            starts[band_at[other] * count + band_at[center] + 2] += other != center
    starts = np.cumsum(starts)
    pairs = np.empty((starts[-1], 2), np.int32)
    for center in range(len(targets)):
        for other in range(windows[center, 0], windows[center, 1]):
            if other != center:
                tile = band_at[other] * count + band_at[center] + 1
                pairs[starts[tile], 0] = targets[other, 0]
                pairs[starts[tile], 1] = center
                starts[tile] += 1
    return starts[:-1], pairs


@kernel
def train_tiles(
    inputs: Floats,
    outputs: Floats,
    targets: Ints,
    pairs: Ints,
    starts: Ints,
    offsets: Ints,
    rate: Scalar,
    missed: Floats,
    shift: int,
    first: int,
    stop: int,
) -> None:
    """Skip-gram on the tiles (a, a + shift). Span s has its tiles at `starts[s]` of `pairs`, and
    its positions from `offsets[s]` of `targets`."""
    slopes = np.empty(targets.shape[1], np.float32)
    chosen = np.empty((1, targets.shape[1]), np.int32)
    for band in range(first, stop):
        tile, error = band * len(missed) + (band + shift) % len(missed), 0.0
        for span in range(len(starts)):
            offset, last = offsets[span], starts[span, tile + 1] - 1
            first_pair = starts[span, tile]
            for at in range(first_pair, last + 1):
                prefetch(targets, offset + pairs[min(at + _AHEAD, last), 1], 0)
                following = min(at + 1, last)
                for column in range(0, inputs.shape[1], 16):
                    prefetch(inputs, pairs[following, 0], column)
                    prefetch(outputs, targets[offset + pairs[following, 1], 0], column)
                word, center = pairs[at, 0], offset + pairs[at, 1]
                for k in range(1 if (at - first_pair) % _SHARED else targets.shape[1]):
                    chosen[0, k] = targets[center, k]
                error += predict(inputs, word, outputs, chosen, 0, rate, slopes)
        missed[band] += error


@kernel
def count_uses(targets: Ints, windows: Ints, n_words: int) -> Ints:
    """For each position, the number of contexts in the span that hold its word."""
    uses = np.zeros(n_words + 1, np.int32)
    for center in range(len(targets)):
        for other in range(windows[center, 0], windows[center, 1]):
            uses[targets[other, 0]] += other != center
    return uses[targets[:, 0]]


@kernel
def predict_centers(
    inputs: Floats,
    steps: Floats,
    targets: Ints,
    windows: Ints,
    bands: Ints,
    outputs: Floats,
    rate: Scalar,
    missed: Floats,
    first: int,
    stop: int,
) -> int:
    """CBOW's step on the outputs. `steps[p]` becomes the step for each word of p's context.
    Returns the number of predictions."""
    slopes = np.empty(targets.shape[1], np.float32)
    means = np.empty((2, inputs.shape[1]), np.float32)
    errors = np.zeros(len(missed))  # `missed` would share a cache line between threads
    band_at, sizes = bands[targets[:, 0]], windows[:, 1] - windows[:, 0] - 1
    centers = np.flatnonzero((first <= band_at) & (band_at < stop) & (sizes > 0))
    for turn in range(len(centers)):
        center, following = centers[turn], centers[min(turn + 1, len(centers) - 1)]
        for at in range(0, outputs.shape[1], 16):
            prefetch(inputs, targets[windows[following, 1] - 1, 0], at)
            for k in range(targets.shape[1]):
                prefetch(outputs, targets[following, k], at)
        for at in range(0, inputs.shape[1], 16):
            mean = splat(0.0)
            for other in range(windows[center, 0], windows[center, 1]):
                if other != center:
                    mean = mean + load(inputs, targets[other, 0], at)
            for copy in range(2):
                store(means, copy, at, mean * splat(1 / sizes[center]))
        errors[band_at[center]] += predict(means, 0, outputs, targets, center, rate, slopes)
        for at in range(0, inputs.shape[1], 16):
            store(steps, center, at, load(means, 0, at) - load(means, 1, at))
    missed[first:stop] += errors[first:stop]
    return len(centers)


@kernel
def move_contexts(
    inputs: Floats,
    steps: Floats,
    targets: Ints,
    windows: Ints,
    bands: Ints,
    uses: Ints,
    damping: Scalar,
    first: int,
    stop: int,
) -> None:
    """Move each word by the summed steps of its contexts, divided by 1 + damping * their number.

    Taken one at a time, each step would have shrunk the next, so the plain sum would overshoot for
    a frequent word.
    """
    reach = 0
    for at in range(len(targets)):
        reach = max(reach, at - windows[at, 0], windows[at, 1] - 1 - at)
    centers = np.empty(2 * reach + 1, np.int64)
    for at in range(len(targets)):
        word, count = targets[at, 0], 0
        if word < 0 or not first <= bands[word] < stop:
            continue
        for center in range(max(at - reach, 0), min(at + reach + 1, len(targets))):
            centers[count] = center
            count += (windows[center, 0] <= at) & (at < windows[center, 1]) & (center != at)
        share = splat(1 / (1 + damping * uses[at]))
        for column in range(0, inputs.shape[1], 16):
            summed = splat(0.0)
            for k in range(count):
                summed = summed + load(steps, centers[k], column)
            store(inputs, word, column, load(inputs, word, column) + share * summed)
