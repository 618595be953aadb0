"""Training on every core, with the same result for any number of threads.

The words are shuffled into groups, called bands, anew for each batch of spans. A prediction's
negatives come from its target's band, so threads that work on different bands write to different
vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.threads import in_ranges
from lexspec.models.kernels.rows import padded
from lexspec.models.word2vec import band_kernel

# The sizes are fixed, not read from the machine, so that results are the same everywhere.
_MOST_BANDS = 16
_FEWEST_WORDS = 200  # per band, to draw negatives from
_DAMPING = 0.2  # times the rate: about how much one of CBOW's steps on a word shrinks the next


@dataclass(frozen=True, eq=False)
class Bands:
    """The words are cut into runs of `count` by frequency, and each run gives one word to every
    band."""

    count: int
    of_word: Ints
    runs: Ints  # each word's run
    members: Ints  # a run's word in each band; -1 where the last run has none

    @classmethod
    def deal(cls, by_frequency: Ints, rng: np.random.Generator) -> "Bands":
        n = len(by_frequency)
        count = min(max(n // _FEWEST_WORDS, 1), _MOST_BANDS)
        seats = np.pad(by_frequency.astype(np.int32), (0, -n % count), constant_values=-1)
        members = rng.permuted(seats.reshape(-1, count), axis=1)
        of_word, runs = np.zeros((2, n + 1), np.int32)  # the last entry is for a line end, -1
        of_word[members] = np.arange(count)
        runs[members] = np.arange(len(members))[:, None]
        return cls(count, of_word, runs, members)


class SkipGram:
    """A pair of words belongs to the tile of their two bands. One wrapped diagonal of tiles trains
    at a time, as in GloVe."""

    def __init__(self, inputs: Floats, outputs: Floats) -> None:
        self._vectors = inputs, outputs

    def prepare(self, bands: Bands, targets: Ints, reaches: Ints) -> tuple[Ints, ...]:
        band_kernel.move_negatives(targets, bands.of_word, bands.runs, bands.members)
        windows = band_kernel.find_windows(targets, reaches)
        return targets, *band_kernel.sort_pairs(targets, windows, bands.of_word, bands.count)

    def train(
        self, bands: Bands, spans: Sequence[tuple[Ints, ...]], rate: float, rng: np.random.Generator
    ) -> tuple[float, int]:
        targets, starts, pairs = zip(*spans, strict=True)
        offsets = np.cumsum([(0, 0), *zip(map(len, targets), map(len, pairs), strict=True)], axis=0)
        missed = np.zeros(bands.count)
        batch = np.vstack(targets), np.vstack(pairs), np.array(starts) + offsets[:-1, 1:]
        train = partial(
            band_kernel.train_tiles,
            *self._vectors,
            *batch,
            offsets[:, 0].copy(),
            np.float32(rate),
            missed,
        )
        for shift in rng.permutation(bands.count):
            in_ranges(partial(train, shift), bands.count)
        return float(missed.sum()), int(offsets[-1, 1])


class Cbow:
    """A context has words of many bands. So the input vectors are frozen while a span trains the
    outputs, and then take all their steps at once."""

    def __init__(self, inputs: Floats, outputs: Floats) -> None:
        self._inputs, self._outputs = inputs, outputs
        self._steps = padded(inputs[:0])

    def prepare(self, bands: Bands, targets: Ints, reaches: Ints) -> tuple[Ints, ...]:
        band_kernel.move_negatives(targets, bands.of_word, bands.runs, bands.members)
        windows = band_kernel.find_windows(targets, reaches)
        return targets, windows, band_kernel.count_uses(targets, windows, len(self._inputs))

    def train(
        self, bands: Bands, spans: Sequence[tuple[Ints, ...]], rate: float, rng: np.random.Generator
    ) -> tuple[float, int]:
        missed, predictions = np.zeros(bands.count), 0
        for targets, windows, uses in spans:
            if len(targets) > len(self._steps):
                self._steps = padded(np.zeros((len(targets), self._inputs.shape[1]), np.float32))
            span = self._inputs, self._steps, targets, windows, bands.of_word
            predict = partial(
                band_kernel.predict_centers, *span, self._outputs, np.float32(rate), missed
            )
            predictions += sum(in_ranges(predict, bands.count))
            damping = np.float32(_DAMPING * rate)
            in_ranges(partial(band_kernel.move_contexts, *span, uses, damping), bands.count)
        return float(missed.sum()), predictions
