"""A negation moves a text along one axis, and the polarity of what it says along another.

The model made little use of either before.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.denials import Denials
from lexspec.models.encoders.training.student import Student

_TEXTS_PER_DIMENSION = 4  # from which the axes are found
_PAIRS = 200  # which show how far the teacher puts a denial
_QUIET = 0.03  # their quantile of variance; the very lowest are those that layer norm removes
_SENTENCE_WORDS = 17  # in a longer text, a negation says less of the whole
_STATEMENT_WORDS = 6  # and so does an adjective
_FADING = 1.6  # the power of the length by which they do; at 1, search among abstracts suffers
_AFFIRMED = -0.08  # where a plain statement lies, so that it prefers a plain document
_MOST_NEGATIONS = 3


class NegationLoss:
    def __init__(self, settings: TeachingSettings, student: Student, denials: Denials) -> None:
        self.settings = settings
        self.student = student
        self.denials = denials
        rng = np.random.default_rng(0)
        count = _TEXTS_PER_DIMENSION * student.original.dim
        texts = [student.texts.sentence(rng) for _ in range(count)]
        vectors = student.old(texts, student.prompts[0])
        self.center = vectors.mean(dim=0)
        axes = torch.linalg.eigh(vectors.T @ vectors)[1]
        self.axes = axes[:, 1 + int(_QUIET * len(axes)) :][:, :2]
        pairs = [text for _ in range(_PAIRS) for text in denials.draw(rng)]
        both = student.old(pairs, student.prompts[0])
        # The move makes up what is missing. E5 starts with a distance of 0.18, and MiniLM 0.06.
        present = float(student.distances(both[::2], both[1::2]).median())
        ratio = (1 - present) / max(1 - settings.negation_distance, 0.1)
        self.size = (max(ratio, 1) ** 2 - 1) ** 0.5  # the tangent of the turn

    def targets(self, texts: Sequence[str], prompt: str) -> Tensor:
        """Return the teacher's vectors of `texts`, each moved to its place along the two axes."""
        vectors = self.student.old(texts, prompt)
        read = np.clip([self.denials.read(text) for text in texts], -1, [_MOST_NEGATIONS, 1])
        words = np.array([[max(len(text.split()), 1)] for text in texts])
        shares = np.minimum([_SENTENCE_WORDS, _STATEMENT_WORDS] / words, 1) ** _FADING
        sizes = self.size, self.settings.polarity_size
        places = (read + np.array([_AFFIRMED, 0])) * shares * sizes
        # A text turns around the center of all texts, which for E5 is far from the origin.
        own = vectors - self.center
        lengths = own.norm(dim=1, keepdim=True)
        turned = own + (lengths * own.new_tensor(places) - own @ self.axes) @ self.axes.T
        return functional.normalize(self.center + lengths * functional.normalize(turned))

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        """A text and its denial come together, so that only the negation tells them apart."""
        student, settings = self.student, self.settings
        pairs = [self.denials.draw(rng) for _ in range(settings.negations)]
        if rng.random() < 0.5:  # one of them stands in a longer text
            around = student.texts.passage(rng).split(". ")
            at = rng.integers(len(around) + 1)
            stated, denied = (". ".join([*around[:at], s, *around[at:]]) for s in pairs[0])
            pairs[0] = stated, denied
        pairs += [self.denials.of_adjective(rng) for _ in range(settings.denied_adjectives)]
        texts = [text for pair in pairs for text in pair]
        errors = student.new(texts, prompt) - self.targets(texts, prompt)
        # A passage moves little, so an error in that move counts for more.
        lengths = errors.new_tensor([len(stated.split()) / _SENTENCE_WORDS for stated, _ in pairs])
        apart = student.distances(errors[::2], errors[1::2]) * lengths.clamp(min=1)
        return settings.negation_weight * (student.distances(errors, 0).mean() + apart.mean() / 2)
