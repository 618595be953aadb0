"""Training in rounds of a few steps, between which it reports and can be checkpointed."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from lexspec.data import Floats, Lexicon
from lexspec.models.epochs import run_epochs
from lexspec.models.kernels.backend import Array
from lexspec.models.protocols import Supervision

E = TypeVar("E")


class _OnDevice:
    """A tensor as `run_epochs` uses an array. It leaves its device only for a checkpoint."""

    def __init__(self, tensor: Array) -> None:
        self.tensor = tensor

    def __array__(self, dtype: object = None, copy: object = None) -> Floats:
        return np.asarray(self.tensor.cpu().numpy())

    def __setitem__(self, where: object, values: Floats) -> None:
        self.tensor[where] = self.tensor.new_tensor(values)

    def sum(self) -> float:
        return float(self.tensor.sum())


def run_identity(
    method: object, lexicon: Lexicon, keep: Sequence[str], weights: Sequence[Floats]
) -> object:
    """What a checkpoint must agree with: the `method` and its settings, the `lexicon`, the texts
    to `keep`, and the input's `weights`."""
    digest = hashlib.sha256(repr(list(keep)).encode())
    for array in weights:
        digest.update(np.ascontiguousarray(array).data)
    return repr(method), lexicon.fingerprint, digest.hexdigest()


def run_rounds(
    steps: int,
    steps_per_round: int,
    train: Callable[[range], float],
    state: Mapping[str, Array],
    result: Callable[[], E],
    supervision: Supervision | None,
    identity: Callable[[], object],
) -> E:
    """`run_epochs` over that many `steps`, with `steps_per_round` for an epoch. `train` takes the
    steps' numbers; `state`, `result`, `supervision` and `identity` are as there."""

    def train_round(number: int) -> float:
        return train(range((number - 1) * steps_per_round, min(number * steps_per_round, steps)))

    rounds = -(-steps // steps_per_round)
    held: Any = {k: v if isinstance(v, np.ndarray) else _OnDevice(v) for k, v in state.items()}
    return cast(E, run_epochs(rounds, train_round, held, cast(Any, result), supervision, identity))
