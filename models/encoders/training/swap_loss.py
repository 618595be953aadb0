"""In a sentence, a synonym changes little, and less than an antonym does."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor
from torch.nn import functional

from lexspec.models.encoders.pair_sampler import Pairs, PairSampler
from lexspec.models.encoders.training.student import Student


@dataclass(frozen=True)
class SwapLoss:
    """A step has that many `swaps` of each kind, from the pairs of `sampler`."""

    student: Student
    sampler: PairSampler
    swaps: int
    weight: float = 1.0

    def _swapped(self, rng: np.random.Generator, pairs: Pairs) -> list[str]:
        """Return sentences, each followed by its copy with one of the `pairs` swapped."""
        terms, swap = self.sampler.terms, self.student.texts.swap
        drawn = pairs.draw(rng, self.swaps)
        return [text for term, other in drawn for text in swap(rng, terms[term], terms[other])]

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        same, opposed = (
            self._swapped(rng, p) for p in (self.sampler.synonyms, self.sampler.antonyms)
        )
        vectors = self.student.new(same + opposed, prompt)
        distances = self.student.centered_distances(vectors[::2], vectors[1::2]) + 1e-3
        near, far = distances[: len(same) // 2], distances[len(same) // 2 :]
        inverted = (near[:, None] / far).square().log1p().sum() / max(len(near) * len(far), 1)
        return self.weight * (near.sum() / self.swaps + inverted / 2)


@dataclass(frozen=True)
class RankingLoss(SwapLoss):
    """sentence-transformers' multiple negatives ranking loss, at its default scale of 20."""

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        vectors = self.student.new(self._swapped(rng, self.sampler.synonyms), prompt)
        return -functional.log_softmax(20 * vectors[::2] @ vectors[1::2].T, dim=1).diagonal().mean()
