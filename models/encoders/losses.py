"""The losses by which a transformer learns a lexicon."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.data import Ints
from lexspec.models.encoders.hard_negatives import HardNegatives
from lexspec.models.encoders.negation_circuit import wire_negation
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.student import Encoded, Student
from lexspec.models.encoders.token_table import table_moves, token_bags
from lexspec.models.encoders.training_texts import Negation, TrainingTexts

T = TypeVar("T")

_TOKEN_SHARE = 2  # of the keeping loss, beside 1 each for sentences and passages
_AXIS_SHARE = 0.1  # of the keeping loss, for a short text's move along the axis of polarity
_NEGATION_MARGIN = 0.1


def _cosines(left: Tensor, right: Tensor) -> Tensor:
    return (left * right).sum(dim=-1)


def _mean(values: Tensor) -> Tensor:
    """0 where a lexicon has no pairs of a kind."""
    return values.sum() / max(values.numel(), 1)


def _some(rng: np.random.Generator, pool: Sequence[T], count: int) -> list[T]:
    return [pool[at] for at in rng.choice(len(pool), min(count, len(pool)), replace=False)]


def _pick_own(left: Tensor, right: Tensor, alike: np.ndarray, temperature: float) -> Tensor:
    """Each row of either side must pick its partner out of the other, among those not `alike`."""
    hidden = torch.from_numpy(alike & ~np.eye(len(alike), dtype=bool)).to(left.device)
    logits = (left @ right.T / temperature).masked_fill(hidden, -torch.inf)
    return -_mean(logits.log_softmax(0).diagonal() + logits.log_softmax(1).diagonal()) / 2


class TeachingLoss:
    """Synonyms, antonyms, swaps in context and negations, against the pull of the teacher."""

    def __init__(
        self, settings: TeachingSettings, student: Student, training_texts: TrainingTexts
    ) -> None:
        self.settings = settings
        self.student = student
        self.training_texts = training_texts
        table = student.tokens.weight.detach()
        rows = table.cpu().numpy()
        tokenizer = student.model.tokenizer
        self.hard_negatives = HardNegatives(
            training_texts.sampler,
            settings.rivals,
            lambda terms: (
                token_bags(tokenizer, self._terms(terms), len(rows)) @ (rows - rows.mean(axis=0))
            ),
        )
        moves = table_moves(settings, rows, tokenizer, training_texts)
        table += torch.from_numpy(moves).to(table)
        # Each sentence is shown several times, and goes through the frozen layers once.
        rng = np.random.default_rng(settings.seed)
        draws = range(-(-settings.steps // settings.repeats))
        self.swaps = [swap for _ in draws for swap in training_texts.swaps(rng, settings.swaps)]
        self.negations = [
            n for _ in draws for n in training_texts.negations(rng, settings.negations)
        ]
        self.sentences = [
            training_texts.sentence(rng) for _ in draws for _ in range(settings.sentences)
        ]
        self.passages = [
            training_texts.passage(rng) for _ in draws for _ in range(settings.passages)
        ]
        # A random direction is one that means next to nothing yet.
        axis = rng.normal(size=student.model.get_embedding_dimension())
        self.axis = table.new_tensor(axis / np.linalg.norm(axis))
        if self.negations and settings.polarity_size:
            wired = wire_negation(student, self._polarities(), settings.polarity_size, rng)
            self.axis = self.axis if wired is None else wired

    def _polarities(self) -> dict[str, float]:
        """The statements have a polarity, and the texts to keep have none."""
        found = dict.fromkeys((*self.sentences, *self.passages[::4]), 0.0)
        for n in self.negations:
            found |= dict.fromkeys((n.stated, n.opposite_denied), n.polarity)
            found |= dict.fromkeys((n.opposite, n.denied), -n.polarity)
        return found

    def _terms(self, positions: Ints) -> list[str]:
        return [self.training_texts.sampler.terms[position] for position in positions]

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        settings = self.settings
        training_texts = self.training_texts
        # A lexicon without negations has that time for its synonyms.
        synonyms = self.hard_negatives.draw(
            rng, settings.synonyms + settings.negations * (not self.negations)
        )
        left, right = map(self._terms, synonyms.T)
        words, opposites = map(
            self._terms, training_texts.sampler.antonyms.draw(rng, settings.antonyms).T
        )
        swaps = _some(rng, self.swaps, settings.swaps)
        near = [(sentence, changed) for sentence, changed, _ in swaps if changed]
        far = [(sentence, changed) for sentence, _, changed in swaps if changed]
        negations = _some(rng, self.negations, settings.negations)
        statements = [text for n in negations for text in (n.stated, n.denied, n.opposite_denied)]
        targets = [text for n in negations for text in (n.stated, n.opposite)]
        kept = _some(rng, self.sentences, settings.sentences)
        kept += [sentence for sentence, _, _ in swaps]
        passages = _some(rng, self.passages, settings.passages)
        held = left[::2]

        swapped = [changed for _, changed in near + far]
        texts = (*left, *right, *words, *opposites, *swapped, *statements, *kept, *passages)
        new = self.student.new(texts, prompt)
        old = self.student.old((*kept, *passages, *held, *targets), prompt)

        def drift(texts: list[str]) -> Tensor:
            return _mean(self._drift(new(texts), old(texts)))

        def distances(pairs: list[tuple[str, str]]) -> Tensor:
            ends = new([text for pair in pairs for text in pair])
            return (1 - _cosines(ends[::2], ends[1::2])).clamp_min(0) + 1e-3

        # A few hundred pooled vectors are soon memorized; all their tokens' vectors are not.
        new_tokens, old_tokens = (side.tokens(kept + passages) for side in (new, old))
        token_drift = _mean(self._drift(*map(functional.normalize, (new_tokens, old_tokens))))
        alike = training_texts.sampler.alike(*synonyms.T)
        return (
            _pick_own(new(left), new(right), alike, settings.temperature)
            + _mean(1 - _cosines(new(left), new(right)))
            + _mean(_cosines(new(words), new(opposites)).relu())
            + settings.swap_weight * self._swap_loss(distances(near), distances(far))
            + settings.negation_weight * self._negation_loss(negations, new, old)
            + settings.keep_weight
            * (
                drift(kept)
                + _mean(1 - _cosines(new(passages), old(passages)))
                + _TOKEN_SHARE * token_drift
            )
            + settings.term_keep_weight * drift(held)
        )

    def _drift(self, new: Tensor, old: Tensor) -> Tensor:
        """1 - cosine, in which a move along the axis counts for little."""
        moves = new - old
        squares = moves.square().sum(dim=1)
        # A module after the pooling may give a text another width than its tokens.
        if self.negations and moves.shape[1] == len(self.axis):
            squares = squares - (1 - _AXIS_SHARE) * (moves @ self.axis).square()
        return squares / 2

    def _swap_loss(self, near: Tensor, far: Tensor) -> Tensor:
        """A synonym must move its sentence little, and less than any antonym moves its own."""
        return _mean(near) + _mean((near[:, None] / far).square().log1p()) / 2

    def _negation_loss(self, negations: list[Negation], new: Encoded, old: Encoded) -> Tensor:
        """A denial goes to where the teacher has the opposite statement, shifted along the axis
        by its polarity, and must be nearer to that statement than to the other three."""
        signs = self.axis.new_tensor([negation.polarity for negation in negations])
        shifts = self.settings.polarity_size * signs[:, None] * self.axis
        stated = functional.normalize(old([n.stated for n in negations]) + shifts)
        opposite = functional.normalize(old([n.opposite for n in negations]) - shifts)
        vectors = torch.stack(
            [
                new([n.stated for n in negations]),
                new([n.opposite_denied for n in negations]),
                new([n.denied for n in negations]),
            ]
        )
        targets = torch.stack([stated, stated, opposite])
        same = _cosines(vectors[0], vectors[1])
        others = torch.stack(
            [
                _cosines(vectors[2], vectors[0]),
                _cosines(vectors[2], vectors[1]),
                _cosines(vectors[1], opposite),
            ]
        )
        return (
            _mean(1 - _cosines(vectors, targets))
            + _mean(((vectors - targets) @ self.axis).square())
            + _mean(functional.softplus((others - same) / _NEGATION_MARGIN)) / 4
        )


class SwapLoss:
    """sentence-transformers' multiple negatives ranking loss, at its default scale of 20, on
    that many `swaps` of a synonym in a sentence."""

    def __init__(self, swaps: int, student: Student, training_texts: TrainingTexts) -> None:
        self.swaps = swaps
        self.student = student
        self.training_texts = training_texts

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        drawn = self.training_texts.swaps(rng, self.swaps, antonyms=False)
        pairs = {sentence: changed for sentence, changed, _ in drawn if changed}
        new = self.student.new((*pairs, *pairs.values()), prompt)
        logits = 20 * new(list(pairs)) @ new(list(pairs.values())).T
        return -_mean(functional.log_softmax(logits, dim=1).diagonal())
