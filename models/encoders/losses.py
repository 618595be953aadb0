"""The losses by which a transformer learns a lexicon."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexspec.data import Ints
from lexspec.models.encoders.lessons import Lessons
from lexspec.models.encoders.settings import LessonPlan
from lexspec.models.encoders.student import Student, embed

_RUN = 4


def _cosines(left: Tensor, right: Tensor) -> Tensor:
    return (left * right).sum(dim=-1)


def _mean(values: Tensor) -> Tensor:
    """0 where a lexicon has no lessons of a kind."""
    return values.sum() / max(values.numel(), 1)


def _lookup(model: object, texts: Iterable[str], prompt: str) -> Callable[[Sequence[str]], Tensor]:
    """Encodes a step's texts together, each once."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    vectors = embed(model, list(rows), prompt)
    return lambda wanted: vectors[[rows[text] for text in wanted]]


def _pick_own(left: Tensor, right: Tensor, alike: np.ndarray, temperature: float) -> Tensor:
    """Each row of either side must pick its partner out of the other, among those not `alike`."""
    hidden = torch.from_numpy(alike & ~np.eye(len(alike), dtype=bool)).to(left.device)
    logits = (left @ right.T / temperature).masked_fill(hidden, -torch.inf)
    return -_mean(logits.log_softmax(0).diagonal() + logits.log_softmax(1).diagonal()) / 2


class LessonLoss:
    """Synonyms, antonyms, swaps in context and negations, against the pull of the teacher."""

    def __init__(self, plan: LessonPlan, student: Student, lessons: Lessons) -> None:
        self.plan = plan
        self.student = student
        self.lessons = lessons

    def _terms(self, positions: Ints) -> list[str]:
        return [self.lessons.syllabus.terms[position] for position in positions]

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        plan = self.plan
        lessons = self.lessons
        synonyms = lessons.syllabus.synonyms.draw(rng, plan.synonyms, _RUN)
        left, right = map(self._terms, synonyms.T)
        words, opposites = map(self._terms, lessons.syllabus.antonyms.draw(rng, plan.antonyms).T)
        swaps = lessons.swaps(rng, plan.swaps)
        near = [(sentence, changed) for sentence, changed, _ in swaps if changed]
        far = [(sentence, changed) for sentence, _, changed in swaps if changed]
        statements = [text for four in lessons.negations(rng, plan.negations) for text in four]
        kept = [lessons.sentence(rng) for _ in range(plan.sentences)]
        kept += [sentence for sentence, _, _ in swaps]
        passages = [lessons.passage(rng) for _ in range(plan.passages)]
        held = left[::2] + statements[::4]

        swapped = [changed for _, changed in near + far]
        texts = (*left, *right, *words, *opposites, *swapped, *statements, *kept, *passages)
        new = _lookup(self.student.model, texts, prompt)
        with torch.no_grad():
            old = _lookup(self.student.teacher, (*kept, *passages, *held), prompt)

        def drift(texts: list[str]) -> Tensor:
            return _mean(1 - _cosines(new(texts), old(texts)))

        def distances(pairs: list[tuple[str, str]]) -> Tensor:
            ends = new([text for pair in pairs for text in pair])
            return (1 - _cosines(ends[::2], ends[1::2])).clamp_min(0) + 1e-3

        alike = lessons.syllabus.alike(*synonyms.T)
        return (
            _pick_own(new(left), new(right), alike, plan.temperature)
            + _mean(1 - _cosines(new(left), new(right)))
            + _mean(_cosines(new(words), new(opposites)).relu())
            + plan.swap_weight * self._swap_loss(distances(near), distances(far))
            + plan.negation_weight * self._negation_loss(new(statements))
            + plan.keep_weight * (drift(kept) + drift(passages))
            + plan.term_keep_weight * drift(held)
        )

    def _swap_loss(self, near: Tensor, far: Tensor) -> Tensor:
        """A synonym must move its sentence little, and less than any antonym moves its own."""
        return _mean(near) + _mean((near[:, None] / far).square().log1p()) / 2

    def _negation_loss(self, statements: Tensor) -> Tensor:
        """Of X, not Y, Y and not X, the first two mean the same, and so do the last two."""
        fours = statements.reshape(-1, 4, statements.shape[1])
        itself = torch.eye(4, dtype=torch.bool, device=fours.device)
        logits = (fours @ fours.mT / self.plan.temperature).masked_fill(itself, -torch.inf)
        return -_mean(logits.log_softmax(2)[:, [0, 1, 2, 3], [1, 0, 3, 2]])


class SwapLoss:
    """sentence-transformers' multiple negatives ranking loss, at its default scale of 20, on
    that many `swaps` of a synonym in a sentence."""

    def __init__(self, swaps: int, student: Student, lessons: Lessons) -> None:
        self.swaps = swaps
        self.student = student
        self.lessons = lessons

    def __call__(self, rng: np.random.Generator, prompt: str) -> Tensor:
        drawn = self.lessons.swaps(rng, self.swaps, antonyms=False)
        pairs = {sentence: changed for sentence, changed, _ in drawn if changed}
        new = _lookup(self.student.model, (*pairs, *pairs.values()), prompt)
        logits = 20 * new(list(pairs)) @ new(list(pairs.values())).T
        return -_mean(functional.log_softmax(logits, dim=1).diagonal())
