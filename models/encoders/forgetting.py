"""Bounds what training makes a model forget, by scaling its change back."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from lexspec.data import Encoder
from lexspec.data.base.messages import say
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.spread import distances, spread_of
from lexspec.data.encoders.texts import drift_sample

E = TypeVar("E", bound=Encoder)

_CHARACTERS = 60_000
_AIM = 0.95  # of the bound, so that one more try is mostly enough
_TRIES = 8


def within_bound(
    before: Encoder, scaled: Callable[[float], E], bound: float, documents: Sequence[str]
) -> E:
    """Return the model that `scaled` gives for the largest share of the change, up to 1, at which
    held-out texts are on average no farther than `bound` from where `before` has them.

    The texts are the user's `documents`, or the embedded ones if those are too few.
    """
    texts = drift_sample(documents, _CHARACTERS)[1]
    old = unit_vectors(before, texts, "document")

    def drift_of(model: Encoder) -> float:
        return float(distances(old, unit_vectors(model, texts, "document"), spread_of(old)).mean())

    share = 1.0
    model = scaled(share)
    drift = whole = drift_of(model)
    for tries in range(1, _TRIES + 1):
        if drift <= bound:
            break
        # Drift grows about as the square of the change.
        share *= float(np.sqrt(_AIM**tries * bound / drift)) * (tries < _TRIES)
        model = scaled(share)
        drift = drift_of(model)
    if share < 1:
        say(
            f"Training moved held-out texts by {whole:.3f}, and model.most_drift is {bound:g}. "
            f"So the model takes {share:.0%} of the change, which moves them by {drift:.3f}."
        )
    return model
