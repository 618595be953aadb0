"""The settings of the methods that train a transformer, which load without PyTorch."""

from dataclasses import dataclass
from typing import ClassVar

from lexspec.data.base.settings import Count, Device, Natural, NonNegative, Positive, Share
from lexspec.models.encoders.syllabus import READS


@dataclass(frozen=True, kw_only=True)
class Training:
    reads: ClassVar[tuple[str, ...]] = READS

    steps: Count = 300
    learning_rate: Positive = 2e-4
    token_rate: Positive = 1e-3  # the token table's learning rate
    strength: Share = 1.0  # the share of each weight's change that the output takes
    seed: int = 0
    device: Device = "cpu"


@dataclass(frozen=True, kw_only=True)
class LessonPlan(Training):
    # What one step holds.
    synonyms: Natural = 48
    antonyms: Natural = 16
    swaps: Natural = 8
    negations: Natural = 8
    sentences: Natural = 12
    passages: Natural = 1
    temperature: Positive = 0.07
    keep_weight: NonNegative = 10.0
    term_keep_weight: NonNegative = 1.0
    swap_weight: NonNegative = 1.0
    negation_weight: NonNegative = 1.0
