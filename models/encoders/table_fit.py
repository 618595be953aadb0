"""Fits a table of token vectors to a syllabus, by sparse Adam steps with the gradients written out.

A text's vector is its bag of tokens times the table, so a step touches only its texts' rows.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.settings import Count, NonNegative, Positive
from lexspec.models.encoders.syllabus import Syllabus

_RUN = 4
_DECAY = 0.99  # of the squared gradients' mean


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    steps: Count = 1000
    batch_size: Count = 512
    learning_rate: Positive = 0.1
    temperature: Positive = 0.1
    synonym_weight: NonNegative = 1.0
    antonym_weight: NonNegative = 2.0
    swap_weight: NonNegative = 4.0
    keep_weight: NonNegative = 20.0
    anchor_weight: NonNegative = 2.5
    seed: int = 0


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))


def loss_and_gradient(
    settings: TableSettings, vectors: Floats, targets: Floats, alike: np.ndarray, antonyms: int
) -> tuple[float, Floats]:
    """The loss of one batch under `settings`, and its gradient by `vectors`.

    The rows are: the synonym pairs' left and right terms, of which `alike` says which mean the
    same; the left and right terms of that many `antonyms`; and the texts that are to stay at the
    unit `targets`.
    """
    synonyms = len(alike)
    ends = np.cumsum([synonyms, synonyms, antonyms, antonyms])
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    unit = vectors / lengths
    gradient = np.zeros_like(vectors)
    left, right, word, opposite, kept = np.split(unit, ends)
    to_left, to_right, to_word, to_opposite, to_kept = np.split(gradient, ends)
    loss = 0.0

    if synonyms:  # each term must pick its synonym out of the batch, and come close to it
        logits = left @ right.T / settings.temperature
        logits[alike & ~np.eye(synonyms, dtype=bool)] = -np.inf
        chances = special.softmax(logits, axis=1)
        loss -= np.log(chances.diagonal() + 1e-30).mean()
        loss += settings.synonym_weight * (1 - _dots(left, right)).mean()
        slopes = chances / (settings.temperature * synonyms)
        slopes[np.diag_indices(synonyms)] -= (
            1 / settings.temperature + settings.synonym_weight
        ) / synonyms
        to_left += slopes @ right
        to_right += slopes.T @ left
    if antonyms:
        cosines = _dots(word, opposite)
        loss += settings.antonym_weight * np.maximum(cosines, 0).mean()
        slopes = (cosines > 0)[:, None] * np.float32(settings.antonym_weight / antonyms)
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
        left, right, word, opposite, _ = np.split(vectors, ends)
        near = left - right
        far = word - opposite
        near_size = _dots(near, near) + 1e-6
        far_size = _dots(far, far) + 1e-6
        ratios = np.square(near_size[:, None] / far_size)
        loss += settings.swap_weight * np.log1p(ratios).mean()
        slopes = 4 * settings.swap_weight / ratios.size * ratios / (1 + ratios)
        near *= (slopes.sum(axis=1) / near_size)[:, None]
        far *= (slopes.sum(axis=0) / far_size)[:, None]
        to_left += near
        to_right -= near
        to_word -= far
        to_opposite += far
    return float(loss), gradient


class TableFit:
    """Learns `moves`, which are added to the rows of `table` where `free` is set."""

    def __init__(
        self,
        settings: TableSettings,
        syllabus: Syllabus,
        table: Floats,
        free: np.ndarray,
        term_bags: Sparse,
        kept_bags: Sparse,
    ) -> None:
        self.settings = settings
        self.syllabus = syllabus
        self.table = table
        self.term_bags = term_bags
        self.kept_bags = kept_bags
        lengths = np.linalg.norm(table, axis=1)
        self.scale = np.float32(np.median(lengths[lengths > 0]))
        self.rates = (free * settings.learning_rate * self.scale).astype(np.float32)
        self.moves = np.zeros_like(table)
        self.squares = np.zeros(len(table), np.float32)

    def _batch(self, rng: np.random.Generator) -> tuple[Sparse, Ints, int, int]:
        size = self.settings.batch_size
        synonyms = self.syllabus.synonyms.draw(rng, size, _RUN)
        antonyms = self.syllabus.antonyms.draw(rng, size // 2)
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
        moves = self.moves[rows]
        before = self.table[rows]
        targets = unit_rows(bags[bags.shape[0] - kept :] @ before)
        alike = self.syllabus.alike(*synonyms.T)
        loss, slopes = loss_and_gradient(
            settings, bags @ (before + moves), targets, alike, antonyms
        )
        gradient = sparse.csr_array(bags.T) @ slopes
        # The anchor holds the tokens that the kept text lacks, as a user's subject will.
        gradient += moves * np.float32(settings.anchor_weight / settings.batch_size / self.scale**2)
        self.squares[rows] = _DECAY * self.squares[rows] + _dots(gradient, gradient)
        remaining = 1 - number / settings.steps
        rates = (
            self.rates[rows] * remaining / np.sqrt(self.squares[rows] * (1 - _DECAY) ** 0.5 + 1e-20)
        )
        self.moves[rows] = moves - rates[:, None] * gradient
        return loss
