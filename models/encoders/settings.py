"""The settings of the methods that train a transformer, which load without PyTorch."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from lexspec.data.base.settings import Count, Device, Natural, NonNegative, Positive, Share
from lexspec.models.encoders.pair_sampler import READS


@dataclass(frozen=True, kw_only=True)
class Training:
    reads: ClassVar[tuple[str, ...]] = READS

    steps: Count
    learning_rate: Positive
    layers: Count
    strength: Share
    precision: Literal["auto", "float32"]
    seed: int = 0
    device: Device = "cpu"


@dataclass(frozen=True, kw_only=True)
class TeachingSettings(Training):
    table_steps: Natural
    table_rate: Positive
    anchor_weight: NonNegative
    sign_size: NonNegative
    polarity_size: NonNegative
    repeats: Count
    synonyms: Natural
    antonyms: Natural
    swaps: Natural
    negations: Natural
    sentences: Natural
    passages: Natural
    rivals: Share
    temperature: Positive
    keep_weight: NonNegative
    term_keep_weight: NonNegative
    swap_weight: NonNegative
    negation_weight: NonNegative
