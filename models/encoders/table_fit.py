"""Fits a table of token vectors to a lexicon, by sparse Adam steps with the gradients written out.

A text's vector is its bag of tokens times the table, so a step touches only its texts' rows.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Sparse
from lexspec.data.base.settings import Count, Device, NonNegative, Positive, Share
from lexspec.models.encoders.hard_negatives import HardNegatives
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.kernels.backend import Array, backend_for

_DECAY = 0.99  # of the squared gradients' mean


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    steps: Count
    batch_size: Count
    learning_rate: Positive
    temperature: Positive
    synonym_weight: NonNegative
    antonym_weight: NonNegative
    swap_weight: NonNegative
    keep_weight: NonNegative
    anchor_weight: NonNegative
    rivals: Share
    antonym_cosine: float
    seed: int = 0
    device: Device = "cpu"


def _library(array: Array) -> Any:
    return np if isinstance(array, np.ndarray) else import_module("torch")


def _dots(left: Array, right: Array) -> Array:
    return _library(left).einsum("ij,ij->i", left, right)


def _lengths(vectors: Array) -> Array:
    return (_dots(vectors, vectors) ** 0.5).clip(min=1e-6)[:, None]


def loss_and_gradient(
    settings: TableSettings, vectors: Array, targets: Array, contenders: Array, antonyms: int
) -> tuple[float, Array]:
    """The loss of one batch under `settings`, and its gradient by `vectors`.

    The rows are: the synonym pairs' left and right terms, where `contenders` is 1 for each right
    term that a left one must choose among; the left and right terms of that many `antonyms`; and
    the texts that are to stay at the unit `targets`.
    """
    xp = _library(vectors)
    synonyms = len(contenders)
    ends = np.cumsum([0, synonyms, synonyms, antonyms, antonyms, len(targets)]).tolist()
    parts = list(map(slice, ends, ends[1:]))
    lengths = _lengths(vectors)
    unit = vectors / lengths
    gradient = xp.zeros_like(vectors)
    left, right, word, opposite, kept = (unit[part] for part in parts)
    to_left, to_right, to_word, to_opposite, to_kept = (gradient[part] for part in parts)
    loss = 0.0

    if synonyms:  # each term must pick its synonym out of the batch, and come close to it
        logits = (left @ right.T - 3 * (1 - contenders)) / settings.temperature
        chances = xp.exp(logits - xp.amax(logits, 1)[:, None]) * contenders
        chances /= chances.sum(1)[:, None]
        loss -= xp.log(chances.diagonal() + 1e-30).mean()
        loss += settings.synonym_weight * (1 - _dots(left, right)).mean()
        slopes = chances / (settings.temperature * synonyms)
        pull = (1 / settings.temperature + settings.synonym_weight) / synonyms
        to_left += slopes @ right - pull * right
        to_right += slopes.T @ left - pull * left
    if antonyms:
        excess = (_dots(word, opposite) - settings.antonym_cosine).clip(min=0)
        loss += settings.antonym_weight * excess.mean()
        slopes = xp.sign(excess)[:, None] * (settings.antonym_weight / antonyms)
        to_word += slopes * opposite
        to_opposite += slopes * word
    if len(kept):
        loss += settings.keep_weight * (1 - _dots(kept, targets)).mean()
        to_kept -= settings.keep_weight / len(kept) * targets
    gradient -= unit * _dots(gradient, unit)[:, None]
    gradient /= lengths

    if synonyms and antonyms:
        # A swap moves a sentence by the two terms' difference, lengths included: every synonym's
        # must be shorter than every antonym's.
        left, right, word, opposite, _ = (vectors[part] for part in parts)
        near = left - right
        far = word - opposite
        near_size = _dots(near, near) + 1e-6
        far_size = _dots(far, far) + 1e-6
        ratios = (near_size[:, None] / far_size) ** 2
        loss += settings.swap_weight * xp.log1p(ratios).mean()
        slopes = 4 * settings.swap_weight / (synonyms * antonyms) * ratios / (1 + ratios)
        near *= (slopes.sum(1) / near_size)[:, None]
        far *= (slopes.sum(0) / far_size)[:, None]
        to_left += near
        to_right -= near
        to_word -= far
        to_opposite += far
    return float(loss), gradient


class TableFit:
    """Learns `moves`, which are added to the rows of `table` where `free` is set. They
    stay on the device, to which a step sends only its batch."""

    def __init__(
        self,
        settings: TableSettings,
        sampler: PairSampler,
        table: Floats,
        free: np.ndarray,
        term_bags: Sparse,
        kept_bags: Sparse,
    ) -> None:
        if not sampler.is_thesaurus:
            settings = replace(settings, temperature=settings.temperature / 2)
        self.settings = settings
        self.sampler = sampler
        self.backend = backend_for(settings.device)
        self.table = self.backend.put(table)
        self.term_bags = term_bags
        self.kept_bags = kept_bags
        lengths = np.linalg.norm(table, axis=1)
        self.scale = float(np.median(lengths[lengths > 0]))
        self.rates = self.backend.put(free * settings.learning_rate * self.scale)
        self.hard_negatives = HardNegatives(
            sampler, settings.rivals, lambda terms: term_bags[terms] @ table
        )
        self.moves = self.backend.put(np.zeros_like(table))
        self.squares = self.backend.put(np.zeros(len(table), np.float32))

    def _batch(self, rng: np.random.Generator) -> tuple[Sparse, Ints, int, int]:
        size = self.settings.batch_size
        synonyms = self.hard_negatives.draw(rng, size)
        antonyms = self.sampler.antonyms.draw(rng, size // 2)
        terms = np.concatenate([*synonyms.T, *antonyms.T])
        kept = rng.integers(self.kept_bags.shape[0], size=size) if self.kept_bags.nnz else terms[:0]
        bags = sparse.vstack([self.term_bags[terms], self.kept_bags[kept]], format="csr")
        return sparse.csr_array(bags), synonyms, len(antonyms), len(kept)

    def step(self, number: int) -> float:
        """Take the step of that `number`, from 0, and return its loss."""
        settings = self.settings
        bags, synonyms, antonyms, kept = self._batch(np.random.default_rng([settings.seed, number]))
        rows, columns = np.unique(bags.indices, return_inverse=True)
        bags = sparse.csr_array((bags.data, columns, bags.indptr), (bags.shape[0], len(rows)))
        multiplier = self.backend.multiplier
        moves = self.moves[rows]
        before = self.table[rows]
        targets = multiplier(bags[bags.shape[0] - kept :])(before)
        contenders = ~self.sampler.alike(*synonyms.T) | np.eye(len(synonyms), dtype=bool)
        loss, slopes = loss_and_gradient(
            settings,
            multiplier(bags)(before + moves),
            targets / _lengths(targets),
            self.backend.put(contenders),
            antonyms,
        )
        gradient = multiplier(sparse.csr_array(bags.T))(slopes)
        # The anchor holds the tokens that the kept text lacks, as a user's subject will.
        gradient += moves * (settings.anchor_weight / settings.batch_size / self.scale**2)
        self.squares[rows] = _DECAY * self.squares[rows] + _dots(gradient, gradient)
        remaining = 1 - number / settings.steps
        sizes = (self.squares[rows] * (1 - _DECAY) ** 0.5 + 1e-20) ** 0.5
        rates = self.rates[rows] * remaining / sizes
        self.moves[rows] = moves - rates[:, None] * gradient
        return loss
