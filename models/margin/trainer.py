"""Minibatch margin losses over word pairs, with sparse AdaGrad."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

import numpy as np

from lexspec.data import Floats, InputError, Ints
from lexspec.data.base.errors import import_extra
from lexspec.models.margin.loss import PairLoss
from lexspec.models.margin.settings import MarginSettings


class Steps(Protocol):
    """The vectors in training, and a set of accumulators for each kind of loss."""

    def step(self, kind: int, words: Ints, draws: Floats) -> None:
        """Train on a batch of B pairs, whose words fill the slots i and i + B.

        Each slot has a column of two uniform `draws`, which say whether its negative is random,
        and which one. A lone pair has no negatives, and so no draws.
        """

    def fitted(self) -> Floats: ...


StepsType: TypeAlias = Callable[[MarginSettings, Floats, Sequence[PairLoss]], Steps]


def steps_for(device: str) -> StepsType:
    if device == "cpu":
        from lexspec.models.margin.compiled_steps import CompiledSteps

        return CompiledSteps
    import_extra("torch", "torch")
    from lexspec.models.margin.torch_steps import TorchSteps

    return TorchSteps


def train(
    method: MarginSettings,
    matrix: Floats,
    losses: Sequence[PairLoss],
    steps_type: StepsType | None = None,
) -> Floats:
    """Return `matrix` after minimizing `losses`. A word in no pair does not change.

    Every device gets the same batches and random draws.
    """
    seen = np.unique(np.concatenate([loss.pairs.ravel() for loss in losses]))
    steps = (steps_type or steps_for(method.device))(method, matrix[seen], losses)
    pairs = [np.searchsorted(seen, loss.pairs) for loss in losses]
    rng = np.random.default_rng(method.seed)
    for _ in range(method.epochs):
        batches = [
            (kind, shuffled[first : first + method.batch_size])
            for kind, shuffled in enumerate(map(rng.permutation, pairs))
            for first in range(0, len(shuffled), method.batch_size)
        ]
        for position in rng.permutation(len(batches)):
            kind, batch = batches[position]
            steps.step(kind, batch.T.ravel(), rng.random((2, batch.size if len(batch) > 1 else 0)))
    fitted = matrix.copy()
    fitted[seen] = steps.fitted()
    if not np.isfinite(fitted[seen]).all():
        raise InputError("training diverged; lower model.learning_rate")
    return fitted
