"""A glossary's preferred terms go to the centroids of their entries, and each synonym picks its own
entry among all."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.data.base.arrays import pair_matrix
from lexspec.data.glossary.entries import Pair
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.student import Student
from lexspec.models.encoders.training.target_loss import TargetLoss
from lexspec.models.encoders.training.texts import pick

_NAMES_PER_CENTROID = 12  # at most
_OUTWARD = 0.3  # terms lie this much farther from their mean, or a central one is near every query
_SAMPLE = 500  # names, whose mean length says how many fit in a step


def mention(rng: np.random.Generator, name: str, fillers: Sequence[str]) -> str:
    """Return `name` as people might write it: with a word missing, or among some of the words
    `fillers`, and then sometimes with its end first."""
    words = name.split()
    if len(words) > 2 and rng.random() < 0.25:
        del words[rng.integers(len(words))]
        return " ".join(words)
    if len(words) > 1 and rng.random() < 0.3:
        cut = rng.integers(1, len(words))
        name = " ".join(words[cut:]) + pick(rng, (" ", ", ", " - ")) + " ".join(words[:cut])
    others = [pick(rng, fillers) for _ in range(rng.integers(1, 4))]
    if rng.random() < 0.4:
        return name + pick(rng, (" ({})", " - {}", ", {}")).format(" ".join(others))
    others.insert(int(rng.integers(len(others) + 1)), name)
    return " ".join(others)


class GlossaryLoss:
    """A centroid is fixed, between the teacher's vector for the preferred term and the mean of the
    teacher's for all names. So synonyms move toward where an old index has their term."""

    def __init__(self, settings: TeachingSettings, student: Student, pairs: Sequence[Pair]) -> None:
        self.settings = settings
        self.student = student
        self.entries = {term: [term] for _, term in pairs}
        for synonym, term in pairs:
            if synonym not in self.entries:  # a preferred term means its own entry
                self.entries[term].append(synonym)
        listed = [(s, at) for at, names in enumerate(self.entries.values()) for s in names[1:]]
        self.synonyms = list(dict.fromkeys(synonym for synonym, _ in listed))
        rows = {synonym: row for row, synonym in enumerate(self.synonyms)}
        left, right = np.array([(rows[s], entry) for s, entry in listed], int).reshape(-1, 2).T
        self.owners = pair_matrix(left, right, (len(rows), len(self.entries)))
        tokenizer = student.model.tokenizer
        tokens = (tokenizer.convert_tokens_to_string([token]) for token in tokenizer.get_vocab())
        self.fillers = sorted({token.strip() for token in tokens if token.strip().isalpha()})
        self.centroids = cache(self._centroids)
        terms = list(self.entries)
        count = self._fitting(terms, settings.term_tokens)
        self.term_loss = TargetLoss(
            student, terms, cache(self._places), count, settings.term_weight
        )
        self.count = self._fitting(self.synonyms, settings.synonym_tokens)

    def _fitting(self, names: list[str], tokens: int) -> int:
        """Return how many of `names` have about that many `tokens`."""
        sample = names[:: 1 + len(names) // _SAMPLE]
        share = tokens / self.student.lengths(sample, "").mean() if names else 0
        return min(int(np.ceil(share)), len(names))

    def _centroids(self, prompt: str) -> Tensor:
        groups = [each[:: 1 + len(each) // _NAMES_PER_CENTROID] for each in self.entries.values()]
        vectors = self.student.old([name for names in groups for name in names], prompt)
        centroids = [
            torch.lerp(each[0], each.mean(dim=0), self.settings.centroid_share)
            for each in torch.split(vectors, list(map(len, groups)))
        ]
        return functional.normalize(torch.stack(centroids))

    def _places(self, prompt: str) -> Tensor:
        centroids = self.centroids(prompt)
        return functional.normalize(centroids - _OUTWARD * centroids.mean(dim=0))

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        student, settings = self.student, self.settings
        rows = rng.choice(len(self.synonyms), self.count, replace=False)
        alone = rng.random(len(rows)) >= settings.mention_share
        texts = [
            self.synonyms[row] if is_alone else mention(rng, self.synonyms[row], self.fillers)
            for row, is_alone in zip(rows, alone, strict=True)
        ]
        distances = (1 - student.new(texts, prompt) @ self.centroids(prompt).T) / student.spread
        is_other = torch.from_numpy(self.owners[rows].toarray() == 0).to(student.device)
        chances = functional.log_softmax(-distances / settings.temperature, dim=1)
        # A synonym may be listed under several entries, and any of them will do.
        missed = -chances.masked_fill(is_other, -torch.inf).logsumexp(dim=1)
        nearest_own = distances.masked_fill(is_other, torch.inf).amin(dim=1)
        # A mention must only rank its entry first. Its other words still count.
        return (missed + settings.pull_weight * distances.new_tensor(alone) * nearest_own).mean()
