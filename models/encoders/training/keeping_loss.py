"""Texts keep the vectors that the teacher gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.student import Student


@dataclass(frozen=True)
class KeepingLoss:
    """`targets` gives the vectors that texts should have under a prompt."""

    settings: TeachingSettings
    student: Student
    targets: Callable[[Sequence[str], str], Tensor]

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        student, settings = self.student, self.settings
        texts = [student.texts.sentence(rng) for _ in range(settings.sentences)]
        texts += [student.texts.passage(rng) for _ in range(settings.passages)]
        distances = student.distances(student.new(texts, prompt), self.targets(texts, prompt))
        # A longer text counts for more, as its vector depends on more tokens.
        weights = distances.new_tensor([len(text.split()) for text in texts]).sqrt()
        return settings.keep_weight * (distances @ weights) / weights.sum()
