"""Explicit retrofitting: Glavaš and Vulić, "Explicit Retrofitting of Distributional Word
Vectors" (ACL 2018)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import upper_pairs
from lexspec.data.base.errors import import_extra
from lexspec.data.base.settings import Count, NonNegative
from lexspec.data.neighbors.exact import exact_search
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.backend import pair_dots
from lexspec.models.networks.base import NetworkMethod

_NEIGHBORHOOD = 49
_MOST_WORDS = 200_000  # pairs and neighbors are taken from the first this many


def group_loss(distances: Any, targets: Any, contrastive: bool) -> Any:
    """Return the mean loss of the groups. Column 0 is the listed pair, and the rest are its words'
    neighbors."""
    errors = distances - targets
    errors = errors[:, 1:] - errors[:, :1] if contrastive else errors
    return (errors**2).sum(1).mean()


@dataclass(frozen=True, kw_only=True)
@defaults_from("explicit_retrofit")
class ExplicitRetrofit(NetworkMethod):
    """The paper's network is `hidden_layers=4 width=1000 residual=false learning_rate=1e-4`.
    Short words are kept, where the authors' code drops those under three letters."""

    negatives: Count
    contrastive: bool
    anchoring: NonNegative
    weight_decay: NonNegative

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        torch = import_extra("torch", "torch")
        from lexspec.models.networks.trainer import Network

        unit = unit_rows(vectors.matrix)
        words, targets = self._groups(vectors, unit, lexicon.align(vectors.words))
        if not len(words):
            return Vectors(vectors.words, unit)
        last = torch.nn.Identity() if self.residual else torch.nn.Tanh()
        network = Network(self, vectors.dim, torch.nn.Tanh(), last)
        owners, others = self._pair_slots()
        uses = network.tensor(np.bincount(np.r_[owners, others]).astype(np.float32))

        def loss(chosen: Ints) -> Any:
            before = network.tensor(unit[words[chosen]])
            after = torch.nn.functional.normalize(network(before), dim=2)
            distances = 1 - (after @ after.transpose(1, 2))[:, owners, others]
            drift = ((1 - (before * after).sum(2)) @ uses).mean()
            fit = group_loss(distances, network.tensor(targets[chosen]), self.contrastive)
            return fit + self.anchoring * drift

        network.fit(len(words), loss, self.weight_decay / self.batch_size)
        return Vectors(vectors.words, network.transform(unit))

    def _pair_slots(self) -> tuple[Ints, Ints]:
        """Return the positions of a group's pairs. Its words are a, b, a's neighbors and b's."""
        return np.repeat([0, 0, 1], [1, self.negatives, self.negatives]), np.arange(
            1, 2 + 2 * self.negatives
        )

    def _groups(self, vectors: Vectors, unit: Floats, lexicon: Lexicon) -> tuple[Ints, Floats]:
        """Return a group of words for each listed pair, and the target distances of its pairs."""
        rng = np.random.default_rng(self.seed)
        constraints = rng.permutation(upper_pairs(lexicon.synonyms + lexicon.antonyms))
        constraints = constraints[(constraints < _MOST_WORDS).all(axis=1)]
        constraints = constraints[: self.most_steps * self.batch_size]  # no more could be visited
        if not len(constraints):
            return constraints, np.empty(0)
        seen, position = np.unique(constraints, return_inverse=True)
        blocks = exact_search(unit[:_MOST_WORDS], self.device)(seen, _NEIGHBORHOOD)
        nearest = np.vstack([found for _, found, _ in blocks])
        spelled, rows = vectors.words, []
        for (a, b), pools in zip(constraints.tolist(), position.reshape(-1, 2), strict=True):
            row = [a, b]
            for pool in nearest[pools]:
                drawn = rng.permutation(pool)[: 3 * self.negatives].tolist()
                # Forms of the same word make poor negatives, so they go last.
                drawn.sort(
                    key=lambda c: (
                        _overlap(spelled[c], spelled[a]) or _overlap(spelled[c], spelled[b])
                    )
                )
                row += (drawn * self.negatives)[: self.negatives]
            rows.append(row)
        words = np.array(rows)
        left, right = (words[:, slots].ravel() for slots in self._pair_slots())
        signs = np.asarray((lexicon.synonyms - lexicon.antonyms)[left, right])
        targets = 1 - np.where(signs != 0, signs, pair_dots(unit, left, right))
        return words, targets.reshape(len(words), -1).astype(np.float32)


def _overlap(first: str, second: str) -> bool:
    return first in second or second in first
