"""The settings of the methods that train a transformer, which load without PyTorch."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from lexspec.data.base.settings import Count, Device, Natural, NonNegative, Positive, Share
from lexspec.models.encoders.syllabus import READS


@dataclass(frozen=True, kw_only=True)
class Training:
    reads: ClassVar[tuple[str, ...]] = READS

    steps: Count = 400
    learning_rate: Positive = 5e-4
    layers: Count = 2  # how many of the highest are trained
    strength: Share = 1.0  # the share of each weight's change that the output takes
    precision: Literal["auto", "float32"] = "auto"  # auto: bfloat16 products, if in hardware
    seed: int = 0
    device: Device = "cpu"


@dataclass(frozen=True, kw_only=True)
class LessonPlan(Training):
    # The token table's head start.
    table_steps: Natural = 400
    table_rate: Positive = 0.06
    anchor_weight: NonNegative = 3.0
    sign_size: NonNegative = 0.3  # of an adjective's sign, as a share of a token's length
    polarity_size: NonNegative = 0.6  # of a statement's sign, as a share of its vector's length
    repeats: Count = 3  # how often a sentence is shown, on average
    # What one step holds.
    synonyms: Natural = 32
    antonyms: Natural = 8
    swaps: Natural = 4
    negations: Natural = 16
    sentences: Natural = 8
    passages: Natural = 1
    rivals: Share = 0.5  # of a glossary's synonym pairs
    temperature: Positive = 0.07
    keep_weight: NonNegative = 20.0
    term_keep_weight: NonNegative = 1.0
    swap_weight: NonNegative = 1.0
    negation_weight: NonNegative = 8.0
