"""A thesaurus's words go to where lexspec's diffusion of word vectors puts them.

That place sums up all of a word's pairs, so one example teaches more than a pair would.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.settings import build
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.student import Student
from lexspec.models.graph.diffusion import Diffusion

_MOST_WORDS = 10_000  # the most common ones


class WordLoss:
    """For the terms of `sampler`, which has the pairs of `lexicon`. Diffusion starts from the
    vectors that `student` has now."""

    def __init__(
        self, settings: TeachingSettings, student: Student, sampler: PairSampler, lexicon: Lexicon
    ) -> None:
        self.settings = settings
        self.student = student
        chosen = np.argsort(-sampler.term_weights, kind="stable")[:_MOST_WORDS]
        self.words = [sampler.terms[term] for term in chosen]
        weights = sampler.term_weights[chosen].astype(float)
        self.chances = weights / weights.sum()
        self.targets = {prompt: self._diffused(lexicon, prompt) for prompt in student.prompts}

    @torch.no_grad()
    def _diffused(self, lexicon: Lexicon, prompt: str) -> Tensor:
        old = self.student.new(self.words, prompt)
        # Diffusion works around the origin, and the model's own center is put back afterward.
        center = old.mean(dim=0) * len(old) / (len(old) + 1)
        own = old - center
        vectors = Vectors(self.words, own.cpu().numpy())
        moved = build(Diffusion, {"hypernym": 0}, "model").specialize(vectors, lexicon).matrix
        ends = functional.normalize(own).lerp(own.new_tensor(moved), self.settings.word_share)
        ends = own.norm(dim=1, keepdim=True) * functional.normalize(ends)
        return functional.normalize(center + ends)

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        count = min(self.settings.words, len(self.words))
        rows = rng.choice(len(self.words), count, replace=False, p=self.chances)
        vectors = self.student.new([self.words[row] for row in rows], prompt)
        distances = self.student.centered_distances(vectors, self.targets[prompt][rows])
        return self.settings.word_weight * distances.mean()
