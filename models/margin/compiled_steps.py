"""The margin trainer's step on a CPU.

A word often fills several slots of a batch. The gradient is linear in the slots, so each distinct
word is gathered, compared and updated once; its number in the batch is called its place. The words
that need a hardest negative come first, since only they need a row of cosines.
"""

from collections.abc import Sequence

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import inlined, kernel
from lexspec.models.kernels.rows import dot, mix, padded
from lexspec.models.kernels.simd import clamp, load, prefetch, root, splat, store
from lexspec.models.margin.loss import PairLoss
from lexspec.models.margin.settings import FIRST_ACCUMULATOR, MarginSettings

_AHEAD = 3  # how many rows ahead to prefetch


class CompiledSteps:
    def __init__(self, method: MarginSettings, start: Floats, losses: Sequence[PairLoss]) -> None:
        self._method, self._losses, self._dim = method, losses, start.shape[1]
        self._start, self._current = padded(start), padded(start)
        first = np.broadcast_to(np.float32(FIRST_ACCUMULATOR), self._start.shape)
        self._accumulators = [padded(first) for _ in losses]
        self._places = np.full(len(start), -1)
        most = min(2 * method.batch_size, len(start))
        self._unit, self._pulls = padded(start[:most]), padded(start[:most])

    def step(self, kind: int, words: Ints, draws: Floats) -> None:
        method, loss, unit = self._method, self._losses[kind], self._unit
        mines = draws[0] >= method.random_negatives
        slots, rows, counts, miners = _distinct(words, mines, self._places)
        lengths = _gather(self._current, rows, unit)
        mining, others = unit[:miners], unit[miners : len(rows)]
        cosines = (mining @ mining.T, mining @ others.T)  # BLAS computes only half of the first
        negatives = _negatives(slots, counts, mines, draws[1], cosines, loss.sign)
        _hinge_gradients(unit, slots, negatives, loss.sign, float(loss.margin), self._pulls)
        _descend(
            self._current,
            self._accumulators[kind],
            self._start,
            rows,
            unit,
            lengths,
            self._pulls,
            _length_slopes(slots, lengths) if loss.orders_lengths else np.zeros_like(lengths),
            counts * float(loss.anchoring),
            loss.anchored == "unit",
            float(loss.scale),
            float(method.clip),
            float(method.learning_rate),
        )

    def fitted(self) -> Floats:
        return self._current[:, : self._dim]


@inlined
def _fetch(matrix: Floats, row: int) -> None:
    for at in range(0, matrix.shape[1], 16):
        prefetch(matrix, row, at)


@kernel
def _distinct(words: Ints, mines: Ints, places: Ints) -> tuple[Ints, Ints, Ints, int]:
    """Return each slot's place, each place's word and number of slots, and how many places mine.

    `places` is scratch space, which is all -1 before and after.
    """
    rows, size, miners = np.empty_like(words), 0, 0
    for only_miners in (True, False):
        miners = size
        for slot in range(len(mines) if only_miners else len(words)):
            if places[words[slot]] < 0 and (not only_miners or mines[slot]):
                places[words[slot]] = size
                rows[size] = words[slot]
                size += 1
    slots, counts = places[words], np.zeros(size, words.dtype)
    for place in slots:
        counts[place] += 1
    for word in words:
        places[word] = -1
    return slots, rows[:size], counts, miners


@kernel
def _gather(current: Floats, rows: Ints, unit: Floats) -> Floats:
    """Fill `unit` with the rows' directions, and return their lengths."""
    lengths = np.empty(len(rows), np.float32)
    for place, row in enumerate(rows):
        _fetch(current, rows[min(place + _AHEAD, len(rows) - 1)])
        lengths[place] = max(np.sqrt(dot(current, row, current, row)), 1e-12)
        inverse = splat(1 / lengths[place])
        for at in range(0, unit.shape[1], 16):
            store(unit, place, at, inverse * load(current, row, at))
    return lengths


@kernel
def _negatives(
    slots: Ints, counts: Ints, mines: Ints, draws: Floats, cosines: tuple[Floats, Floats], sign: int
) -> Ints:
    """Return the place of each slot's negative: the hardest among the other pairs, or a random
    one. `cosines` has a row for each mining place, in two parts."""
    size, direction = len(slots) // 2, np.float32(sign)
    negatives = np.empty(len(draws), slots.dtype)
    for slot in range(len(draws)):
        offset = min(int(draws[slot] * (2 * size - 2)), 2 * size - 3)
        negatives[slot] = slots[(slot + 1 + offset + (offset >= size - 1)) % (2 * size)]
        if mines[slot]:
            own, partner = slots[slot], slots[slot - size]
            place, hardest = 0, np.float32(-np.inf)
            for part in cosines:
                for cosine in part[own]:
                    value = direction * cosine
                    if value > hardest and counts[place] > (place == own) + (place == partner):
                        hardest = value
                        negatives[slot] = place
                    place += 1
    return negatives


@kernel
def _hinge_gradients(
    unit: Floats, slots: Ints, negatives: Ints, sign: int, margin: float, out: Floats
) -> None:
    """The gradient of the sum of [margin + sign (x . t - x . y)]+ for each unit vector.

    With no negatives, x . t counts as 0.
    """
    out[: slots.max() + 1] = 0
    size = len(slots) // 2
    for slot in range(len(slots)):
        x, y = slots[slot], slots[slot - size]
        t = negatives[slot] if len(negatives) else -1
        gap = (dot(unit, x, unit, t) if t >= 0 else 0) - dot(unit, x, unit, y)
        if margin + sign * gap > 0:
            mix(out, x, 1, unit, y, -sign)
            mix(out, y, 1, unit, x, -sign)
            if t >= 0:
                mix(out, x, 1, unit, t, sign)
                mix(out, t, 1, unit, x, sign)


@kernel
def _length_slopes(slots: Ints, lengths: Floats) -> Floats:
    """The derivative of the sum of (|l| - |r|) / (|l| + |r|) for each length."""
    slopes, size = np.zeros_like(lengths), len(slots) // 2
    for pair in range(size):
        left, right = slots[pair], slots[pair + size]
        factor = 2 / (lengths[left] + lengths[right]) ** 2
        slopes[left] += factor * lengths[right]
        slopes[right] -= factor * lengths[left]
    return slopes


@kernel
def _descend(
    current: Floats,
    accumulator: Floats,
    start: Floats,
    rows: Ints,
    unit: Floats,
    lengths: Floats,
    pulls: Floats,
    slopes: Floats,
    anchoring: Floats,
    anchors_unit: bool,
    scale: float,
    clip: float,
    rate: float,
) -> None:
    """Turn the gradients for directions (`pulls`) and lengths (`slopes`) into one for each row,
    add the pull toward `start`, and take a clipped AdaGrad step."""
    for place, row in enumerate(rows):
        later = rows[min(place + _AHEAD, len(rows) - 1)]
        _fetch(accumulator, later)
        _fetch(start, later)
        if anchors_unit:  # the other part, along the row itself, is projected out next
            mix(pulls, place, 1, start, row, -anchoring[place])
        along = dot(pulls, place, unit, place) / lengths[place]
        of_pull = splat(scale / lengths[place])
        of_unit = splat(scale * (slopes[place] - along))
        of_drift = splat(0.0 if anchors_unit else scale * anchoring[place])
        for at in range(0, current.shape[1], 16):
            raw = load(current, row, at)
            gradient = of_pull * load(pulls, place, at) + of_unit * load(unit, place, at)
            gradient = gradient + of_drift * (raw - load(start, row, at))
            gradient = clamp(gradient, splat(-clip), splat(clip))
            squares = load(accumulator, row, at) + gradient * gradient
            store(accumulator, row, at, squares)
            store(current, row, at, raw - splat(rate) * gradient / root(squares))
