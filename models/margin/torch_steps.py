"""The margin trainer's step in PyTorch, for a GPU. Its gradients are written out."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from lexspec.data import Floats, Ints
from lexspec.data.base.devices import torch_device
from lexspec.models.margin.loss import PairLoss
from lexspec.models.margin.settings import FIRST_ACCUMULATOR, MarginSettings


def mine_negatives(unit: Tensor, sign: int, draws: Tensor, random_share: float) -> Tensor:
    """Return each slot's negative: the hardest among the other pairs, or sometimes a random one.

    Slots i and i + B form a pair. `draws` holds two uniform numbers per slot.
    """
    slots = len(unit)
    size, own = slots // 2, torch.arange(slots, device=unit.device)
    offset = (draws[1] * (slots - 2)).long().clamp_(max=slots - 3)
    negatives = (own + 1 + offset + (offset >= size - 1)) % slots
    # Only the slots that keep their hardest negative need a row of cosines.
    mined = own[draws[0] >= random_share]
    hardness = (unit[mined] * sign) @ unit.T
    order = own[: len(mined)]
    hardness[order, mined] = hardness[order, (mined + size) % slots] = -torch.inf
    negatives[mined] = hardness.max(dim=1).indices
    return negatives


def gradients(loss: PairLoss, raw: Tensor, start: Tensor, negatives: Tensor | None) -> Tensor:
    """Return the loss's gradient for each slot. With no negatives, cos(x, t) counts as 0."""
    size = len(raw) // 2
    lengths = raw.norm(dim=1, keepdim=True).clamp_min_(1e-12)
    unit = raw / lengths
    partners = unit.roll(size, 0)
    gaps = -partners if negatives is None else unit[negatives].sub_(partners)
    violation = loss.margin + loss.sign * (unit * gaps).sum(1, keepdim=True)
    active = (violation > 0).to(raw.dtype) * (loss.sign * loss.scale)
    found: Tensor = gaps.mul_(active).addcmul_(partners, active.roll(size, 0), value=-1)
    if negatives is not None:
        found.index_add_(0, negatives, unit * active)
    anchoring = loss.anchoring * loss.scale
    if loss.anchored == "unit":
        found.add_(start, alpha=-anchoring)  # the other part, along x, is projected out next
    found.addcmul_(unit, (found * unit).sum(1, keepdim=True), value=-1).div_(lengths)
    if loss.anchored == "raw":
        found.add_(raw - start, alpha=anchoring)
    if loss.orders_lengths:
        others = lengths.roll(size, 0)
        slopes = 2 * loss.scale * others / (lengths + others) ** 2
        slopes[size:] *= -1
        found.addcmul_(unit, slopes)
    return found


class TorchSteps:
    def __init__(self, method: MarginSettings, start: Floats, losses: Sequence[PairLoss]) -> None:
        self._method, self._losses = method, losses
        self._start = torch.tensor(start, device=torch_device(method.device))
        self._current = self._start.clone()
        self._accumulators = [torch.full_like(self._start, FIRST_ACCUMULATOR) for _ in losses]

    @torch.inference_mode()
    def step(self, kind: int, words: Ints, draws: Floats) -> None:
        method, loss, current = self._method, self._losses[kind], self._current
        slots, rows, slot_rows = (
            torch.from_numpy(indices).to(current.device)
            for indices in (words, *np.unique(words, return_inverse=True))
        )
        raw, negatives = current.index_select(0, slots), None
        if draws.size:
            unit = torch.nn.functional.normalize(raw)
            drawn = torch.from_numpy(draws).to(current.device)
            negatives = mine_negatives(unit, loss.sign, drawn, method.random_negatives)
        per_slot = gradients(loss, raw, self._start.index_select(0, slots), negatives)
        summed = raw.new_zeros(len(rows), raw.shape[1]).index_add_(0, slot_rows, per_slot)
        summed.clamp_(-method.clip, method.clip)
        squares = self._accumulators[kind].index_select(0, rows).addcmul_(summed, summed)
        self._accumulators[kind].index_copy_(0, rows, squares)
        current.index_add_(0, rows, summed.mul_(squares.rsqrt_()), alpha=-method.learning_rate)

    def fitted(self) -> Floats:
        return self._current.cpu().numpy()
