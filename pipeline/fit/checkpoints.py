"""Fits that take epochs: a progress bar, and a checkpoint that the same fit finds after a kill."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from lexspec.data.base.messages import is_fault, say
from lexspec.data.base.progress import progress_bar
from lexspec.models.protocols import Epoch, Supervision
from lexspec.pipeline.jobs.method import Method, settings_of
from lexspec.pipeline.jobs.saved.names import earlier_checkpoint_keys

OnEpoch: TypeAlias = Callable[[Epoch], None]


def checkpoint_name(*identity: object) -> str:
    return f"checkpoint-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}.npz"


def checkpoint_path(folder: Path, method: Method, model: Any, data: Sequence[object]) -> Path:
    """Return the file in `folder` that is named by the settings of `model`, the code of `method`
    and the digests in `data`. A checkpoint that an earlier release left is moved there."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / checkpoint_name(settings_of(model), method.code, *data)
    for key in earlier_checkpoint_keys(method, model):
        earlier = folder / checkpoint_name(*key, *data)
        if earlier.exists() and not path.exists():
            earlier.rename(path)
    return path


@contextmanager
def supervising(
    checkpoint: Path | None, fresh: bool, on_epoch: OnEpoch | None = None, *, keep: bool = False
) -> Iterator[Supervision]:
    """Yield a `Supervision` that shows progress, calls `on_epoch` and saves to `checkpoint`.

    The fit resumes from that file unless it is `fresh`. The file is deleted when `on_epoch` stops
    the fit by raising, and when the block ends well unless `keep` is set. It outlives every other
    failure, such as a full disk.
    """
    if checkpoint is None:
        yield Supervision(on_epoch=on_epoch or (lambda epoch: None))
        return
    if fresh:
        checkpoint.unlink(missing_ok=True)
    if checkpoint.exists():
        say("resuming from a checkpoint")
    with progress_bar("training", 1, plain=on_epoch is None) as advance:
        done = 0.0

        def report(epoch: Epoch) -> None:
            nonlocal done
            share = epoch.number / epoch.total
            advance(share - done, f"epoch {epoch.number}/{epoch.total}, loss {epoch.loss:.5f}")
            done = share
            try:
                if on_epoch:
                    on_epoch(epoch)
            except Exception as error:
                if not is_fault(error):
                    checkpoint.unlink(missing_ok=True)
                raise

        yield Supervision(on_epoch=report, checkpoint=checkpoint)
    if not keep:
        checkpoint.unlink(missing_ok=True)
