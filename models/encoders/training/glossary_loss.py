"""A glossary's preferred terms go to the centroids of their entries, and each synonym picks its own
entry among all, and its own term among the most similar ones."""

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
from lexspec.models.encoders.training.texts import pick

_NAMES_PER_CENTROID = 12  # at most
_OUTWARD = 0.3  # terms lie this much farther from their mean, or a central one is near every query
_SAMPLE = 500  # names, whose mean length says how many fit in a step
_NEAREST = 7  # entries, from which an entry's hard negatives are drawn
_NEGATIVES = 2


def mention(rng: np.random.Generator, name: str, fillers: Sequence[str]) -> str:
    """Return `name` as people might write it: among some of the words `fillers`, and sometimes
    with its end first."""
    words = name.split()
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
    teacher's for all names. So synonyms move toward where an old index has their term.

    Centroids cannot part entries that the teacher confuses. Hard negatives do, as both sides move.
    """

    def __init__(self, settings: TeachingSettings, student: Student, pairs: Sequence[Pair]) -> None:
        self.settings = settings
        self.student = student
        entries = {term: [term] for _, term in pairs}
        for synonym, term in pairs:
            if synonym not in entries:  # a preferred term means its own entry
                entries[term].append(synonym)
        self.entries = list(entries.values())
        listed = [(name, at) for at, names in enumerate(self.entries) for name in names]
        self.rows = {name: row for row, name in enumerate(dict(listed))}
        left, right = np.array([(self.rows[name], entry) for name, entry in listed]).T
        self.owners = pair_matrix(left, right, (len(self.rows), len(entries)))
        weights = np.sqrt(np.bincount(right))
        self.chances = weights / weights.sum()
        tokenizer = student.model.tokenizer
        tokens = (tokenizer.convert_tokens_to_string([token]) for token in tokenizer.get_vocab())
        self.fillers = sorted({token.strip() for token in tokens if token.strip().isalpha()})
        self.centroids = cache(self._centroids)
        length = student.lengths(list(self.rows)[:: 1 + len(self.rows) // _SAMPLE], "").mean()
        self.groups = int(np.ceil(settings.name_tokens / (2 * length * (1 + _NEGATIVES))))

    def _centroids(self, prompt: str) -> Tensor:
        groups = [each[:: 1 + len(each) // _NAMES_PER_CENTROID] for each in self.entries]
        vectors = self.student.old([name for names in groups for name in names], prompt)
        centroids = [
            torch.lerp(each[0], each.mean(dim=0), self.settings.centroid_share)
            for each in torch.split(vectors, list(map(len, groups)))
        ]
        return functional.normalize(torch.stack(centroids))

    def _draw(self, rng: np.random.Generator, centroids: Tensor) -> list[int]:
        """Return a step's entries: random ones, and some of the nearest to each."""
        drawn = rng.choice(len(centroids), self.groups, p=self.chances)
        nearest = (centroids[drawn] @ centroids.T).topk(min(1 + _NEAREST, len(centroids))).indices
        negatives = rng.permuted(np.array(nearest[:, 1:].tolist(), int), axis=1)[:, :_NEGATIVES]
        return list(dict.fromkeys([*drawn.tolist(), *negatives.ravel().tolist()]))

    def _missed(self, distances: Tensor, is_other: Tensor) -> Tensor:
        """A synonym may be listed under several entries, and any of them will do."""
        chances = functional.log_softmax(-distances / self.settings.temperature, dim=1)
        return -chances.masked_fill(is_other, -torch.inf).logsumexp(dim=1).mean()

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        student, settings, centroids = self.student, self.settings, self.centroids(prompt)
        drawn = self._draw(rng, centroids)
        names = [pick(rng, self.entries[at][1:] or self.entries[at]) for at in drawn]
        alone = rng.random(len(names)) >= settings.mention_share
        texts = [
            name if is_alone else mention(rng, name, self.fillers)
            for name, is_alone in zip(names, alone, strict=True)
        ]
        synonyms, terms = student.new(texts + [self.entries[at][0] for at in drawn], prompt).chunk(
            2
        )
        owners = self.owners[[self.rows[name] for name in names]]
        is_other = torch.from_numpy(owners.toarray() == 0).to(student.device)
        to_centroids = (1 - synonyms @ centroids.T) / student.spread
        to_terms = (1 - synonyms @ terms.T) / student.spread
        contrast = self._missed(to_terms, is_other[:, drawn])
        contrast += self._missed(to_terms.T, is_other[:, drawn].T)
        # A mention must only rank its entry first. Its other words still count.
        pull = to_centroids.masked_fill(is_other, torch.inf).amin(dim=1) * terms.new_tensor(alone)
        places = functional.normalize(centroids[drawn] - _OUTWARD * centroids.mean(dim=0))
        return (
            self._missed(to_centroids, is_other)
            + settings.contrast_weight * contrast / 2
            + settings.pull_weight * pull.mean()
            + settings.term_weight * student.distances(terms, places).mean()
        )
