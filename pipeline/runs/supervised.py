"""Fits that take epochs: a progress bar, and a checkpoint that the same fit finds after a kill."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.messages import say
from lexspec.data.base.progress import progress_bar
from lexspec.data.base.settings import changed_settings
from lexspec.data.corpus import Corpus
from lexspec.models.protocols import Epoch, Supervision
from lexspec.pipeline.jobs.method import settings_of

T = TypeVar("T")
OnEpoch: TypeAlias = Callable[[Epoch], None]
Deliver: TypeAlias = Callable[[Any], None]


def checkpoint_name(*identity: object) -> str:
    return f"checkpoint-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}.npz"


def supervised(
    fit: Callable[[Supervision], T],
    checkpoint: Path,
    fresh: bool,
    on_epoch: OnEpoch | None = None,
    deliver: Callable[[T], None] | None = None,
) -> T:
    """The checkpoint goes only once `deliver` has stored the result, or `on_epoch` has stopped
    the fit by raising. It outlives every other failure, such as a full disk."""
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
            except (OSError, MemoryError):
                raise
            except Exception:
                checkpoint.unlink(missing_ok=True)
                raise

        result = fit(Supervision(on_epoch=report, checkpoint=checkpoint))
    if deliver:
        deliver(result)
    checkpoint.unlink(missing_ok=True)
    return result


def train(
    model: Any,
    corpus: Corpus,
    lexicon: Lexicon,
    code: str,
    fresh: bool,
    on_epoch: OnEpoch | None = None,
    deliver: Callable[[Vectors], None] | None = None,
) -> Vectors:
    """`code` is the digest of the model's, which with its settings and data names a checkpoint."""
    data = corpus.fingerprint, lexicon.fingerprint
    checkpoint = corpus.folder / checkpoint_name(settings_of(model), code, *data)
    if type(model).__module__.startswith("lexspec.") and not checkpoint.exists():
        # Release 0.1 left the code out of the name. The shipped trainers go on from its state.
        earlier = corpus.folder / checkpoint_name(changed_settings(model), *data)
        if earlier.exists():
            earlier.rename(checkpoint)

    def fit(supervision: Supervision) -> Vectors:
        vectors: Vectors = model.train(corpus, lexicon, supervision)
        return vectors

    return supervised(fit, checkpoint, fresh, on_epoch, deliver)
