"""The settings that the margin methods share."""

from dataclasses import dataclass

from lexspec.data.base.settings import Count, Device, NonNegative, Positive, Share

FIRST_ACCUMULATOR = 0.1


@dataclass(frozen=True, kw_only=True)
class MarginSettings:
    """These defaults are for users' own methods. conf/model/attract_repel.yaml explains each."""

    attract_margin: NonNegative = 0.6
    batch_size: Count = 50
    epochs: Count = 5
    lam: NonNegative = 1e-9
    learning_rate: Positive = 0.05
    random_negatives: Share = 0.5
    clip: Positive = 2.0
    seed: int = 0
    device: Device = "cpu"
