"""Minibatch margin losses over word pairs, with gradients written out and sparse AdaGrad."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from lexspec.data import Floats, InputError, Ints
from lexspec.models.backend import torch_device
from lexspec.models.margin.loss import PairLoss
from lexspec.models.margin.settings import MarginSettings

_FIRST_ACCUMULATOR = 0.1


def mine_negatives(unit: Tensor, sign: int, draws: Tensor, random_share: float) -> Tensor:
    """Each slot's hardest negative among the other pairs' slots, or at times a random one.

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
    """The loss's gradient for each slot. With no negatives, cos(x, t) counts as 0."""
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


def train(method: MarginSettings, matrix: Floats, losses: Sequence[PairLoss]) -> Floats:
    """Each kind of loss has its own accumulators. A word in no pair is not touched."""
    device = torch_device(method.device)
    seen = np.unique(np.concatenate([loss.pairs.ravel() for loss in losses]))
    start = torch.tensor(matrix[seen], device=device)
    current = start.clone()
    accumulators = [torch.full_like(start, _FIRST_ACCUMULATOR) for _ in losses]
    pairs = [np.searchsorted(seen, loss.pairs) for loss in losses]
    rng = np.random.default_rng(method.seed)
    with torch.inference_mode():
        for _ in range(method.epochs):
            batches = [
                (kind, shuffled[first : first + method.batch_size])
                for kind, shuffled in enumerate(map(rng.permutation, pairs))
                for first in range(0, len(shuffled), method.batch_size)
            ]
            for position in rng.permutation(len(batches)):
                kind, batch = batches[position]
                _step(
                    method, losses[kind], batch.T.ravel(), start, current, accumulators[kind], rng
                )
    fitted = matrix.copy()
    fitted[seen] = current.cpu().numpy()
    if not np.isfinite(fitted[seen]).all():
        raise InputError("training diverged; lower model.learning_rate")
    return fitted


def _step(
    method: MarginSettings,
    loss: PairLoss,
    words: Ints,
    start: Tensor,
    current: Tensor,
    accumulator: Tensor,
    rng: np.random.Generator,
) -> None:
    slots, rows, slot_rows = (
        torch.from_numpy(indices).to(current.device)
        for indices in (words, *np.unique(words, return_inverse=True))
    )
    raw, negatives = current.index_select(0, slots), None
    if len(words) > 2:  # a batch of one pair has no other slots
        draws = torch.from_numpy(rng.random((2, len(words)))).to(current.device)
        unit = torch.nn.functional.normalize(raw)
        negatives = mine_negatives(unit, loss.sign, draws, method.random_negatives)
    per_slot = gradients(loss, raw, start.index_select(0, slots), negatives)
    summed = raw.new_zeros(len(rows), raw.shape[1]).index_add_(0, slot_rows, per_slot)
    summed.clamp_(-method.clip, method.clip)
    squares = accumulator.index_select(0, rows).addcmul_(summed, summed)
    accumulator.index_copy_(0, rows, squares)
    current.index_add_(0, rows, summed.mul_(squares.rsqrt_()), alpha=-method.learning_rate)
