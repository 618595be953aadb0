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
    token_rate: NonNegative
    strength: Share
    precision: Literal["auto", "float32"]
    seed: int = 0
    device: Device = "cpu"


@dataclass(frozen=True, kw_only=True)
class TeachingSettings(Training):
    only_with: ClassVar[dict[str, tuple[str, ...]]] = {
        "negations": (
            *("negation_distance", "negation_weight"),
            *("denied_adjectives", "polarity_size", "sign_size"),
        )
    }

    sentences: Natural
    passages: Natural
    keep_weight: NonNegative
    name_tokens: Count
    term_weight: NonNegative
    contrast_weight: NonNegative
    glossary_factor: Positive
    mention_share: Share
    temperature: Positive
    centroid_share: Share
    pull_weight: NonNegative
    table_steps: Natural
    table_rate: Positive
    table_share: Share
    anchor_weight: NonNegative
    words: Natural
    word_share: Share
    word_weight: NonNegative
    swaps: Natural
    swap_weight: NonNegative
    negations: Natural
    denied_adjectives: Natural
    negation_distance: Share
    polarity_size: NonNegative
    sign_size: NonNegative
    negation_weight: NonNegative
