"""Terms go to fixed vectors, each of which sums up all of a term's pairs.

So one example teaches more than a pair would.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from lexspec.data import Floats
from lexspec.models.encoders.training.student import Student


@dataclass(frozen=True)
class TargetLoss:
    """A step has up to `count` of the `terms`, drawn by their `chances` or else evenly. `targets`
    gives all their vectors under a prompt."""

    student: Student
    terms: Sequence[str]
    targets: Callable[[str], Tensor]
    count: int
    weight: float
    chances: Floats | None = None

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        count = min(self.count, len(self.terms))
        rows = rng.choice(len(self.terms), count, replace=False, p=self.chances)
        vectors = self.student.new([self.terms[row] for row in rows], prompt)
        return self.weight * self.student.distances(vectors, self.targets(prompt)[rows]).mean()
