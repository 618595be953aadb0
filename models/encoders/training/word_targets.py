"""A thesaurus's words go to where lexspec's diffusion of word vectors puts them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.settings import build
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.student import Student
from lexspec.models.encoders.training.target_loss import TargetLoss
from lexspec.models.graph.diffusion import Diffusion

_MOST_WORDS = 10_000  # the most common ones


def word_loss(
    settings: TeachingSettings, student: Student, sampler: PairSampler, lexicon: Lexicon
) -> TargetLoss:
    """Return the loss for the terms of `sampler`, which has the pairs of `lexicon`. Diffusion
    starts from the vectors that `student` has now."""
    chosen = np.argsort(-sampler.term_weights, kind="stable")[:_MOST_WORDS]
    words = [sampler.terms[term] for term in chosen]
    weights = sampler.term_weights[chosen].astype(float)
    diffusion = build(Diffusion, {"hypernym": 0}, "model")

    @torch.no_grad()
    def diffused(prompt: str) -> Tensor:
        old = student.new(words, prompt)
        # Diffusion works around the origin, and the model's own center is put back afterward.
        center = old.mean(dim=0) * len(old) / (len(old) + 1)
        vectors = Vectors(words, (old - center).cpu().numpy())
        moved = diffusion.specialize(vectors, lexicon).matrix
        ends = center + (old - center).norm(dim=1, keepdim=True) * old.new_tensor(moved)
        return functional.normalize(torch.lerp(old, ends, settings.word_share))

    targets = {prompt: diffused(prompt) for prompt in student.prompts}.__getitem__
    chances = weights / weights.sum()
    return TargetLoss(student, words, targets, settings.words, settings.word_weight, chances)
