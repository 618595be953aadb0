"""The epoch loop of every corpus trainer: checkpoints, reports, and the check for divergence."""

import hashlib
import time
from collections.abc import Callable, Mapping

import numpy as np

from lexspec.data import Floats, InputError, Vectors
from lexspec.data.storage.archives import load_archive, save_archive
from lexspec.models.protocols import Epoch, Supervision

FORMAT_VERSION = 1


def run_epochs(
    total: int,
    train_epoch: Callable[[int], float],
    state: Mapping[str, Floats],
    result: Callable[[], Vectors],
    supervision: Supervision | None,
    identity: Callable[[], object],
) -> Vectors:
    """Call `train_epoch` with each epoch's number, and return `result()`.

    `train_epoch` returns the loss. It must change only `state`, in place, and derive its randomness
    from the epoch's number, so that a resumed run equals an unbroken one. `identity` describes the
    settings and data, so that another run's checkpoint is refused.
    """
    supervision = supervision or Supervision()
    path, done, saved_at = supervision.checkpoint, 0, time.monotonic()
    run = hashlib.sha256(repr(identity()).encode()).hexdigest() if path else ""
    if path and path.exists():
        try:
            saved = load_archive(path, "checkpoint", FORMAT_VERSION)
        except InputError as error:
            raise InputError(f"{error}; delete it to train from the start") from error
        if saved["run"] != run:
            raise InputError(f"{path} is the checkpoint of a run with other data or settings")
        done = int(saved["epoch"])
        for name, array in state.items():
            array[...] = saved.pop(name)
    for number in range(done + 1, total + 1):
        loss = train_epoch(number)
        if not np.isfinite([loss, *(array.sum() for array in state.values())]).all():
            raise InputError(
                f"training diverged in epoch {number}: lower model.learning_rate, or the weight "
                "of the lexicon's term. Nothing was written"
            )
        if (
            path
            and number < total
            and time.monotonic() - saved_at >= supervision.checkpoint_seconds
        ):
            save_archive(path, "checkpoint", FORMAT_VERSION, {"run": run, "epoch": number, **state})
            saved_at = time.monotonic()
        supervision.on_epoch(Epoch(number=number, total=total, loss=loss, vectors=result))
    return result()
