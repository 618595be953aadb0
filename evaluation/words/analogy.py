"""Google's analogies (Mikolov et al., 2013): a is to b as c is to which word?"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.data.starter import gensim_file
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes

_WORD_BLOCK = 4096
_QUESTION_BLOCK = 32
_PARTS: tuple[Literal["dev", "held_out"], ...] = ("dev", "held_out")


@cache
def _questions(syntactic: bool) -> list[list[str]]:
    sections = gensim_file("questions-words.txt").read_text("utf-8").split(": ")[1:]
    chosen = [section for section in sections if section.startswith("gram") == syntactic]
    return [line.split() for section in chosen for line in section.splitlines()[1:]]


def nearest_answers(matrix: Floats, questions: Ints, spelled: Ints | None = None) -> Ints:
    """For each row (a, b, c) of `questions`, the row of `matrix` nearest to b - a + c other than
    those three. `spelled` gives each row the first row of the same word, whose other spellings
    are then no answers either."""
    asked_rows, terms = np.unique(questions, return_inverse=True)
    terms = terms.reshape(questions.shape)
    asked = unit_rows(matrix[asked_rows])
    spelled = np.arange(len(matrix)) if spelled is None else spelled
    best = np.full(len(questions), -np.inf, np.float32)
    answers = np.full(len(questions), -1)
    for words in row_blocks(len(matrix), _WORD_BLOCK):
        # Questions share their words, so adding three cosines beats a product for each.
        cosines = asked @ unit_rows(matrix[words]).T
        added, subtracted = (
            np.where(asked_rows[:, None] == spelled[words], -np.inf, side)
            for side in (cosines, -cosines)
        )
        for block in row_blocks(len(questions), _QUESTION_BLOCK):
            a, b, c = terms[block].T
            nearness = added[b]
            nearness += subtracted[a]
            nearness += added[c]
            winners = nearness.argmax(axis=1)
            top = nearness[np.arange(len(winners)), winners]
            answers[block] = np.where(top > best[block], winners + words.start, answers[block])
            best[block] = np.maximum(top, best[block])
    return answers


@dataclass(frozen=True)
class Analogies:
    """Every fifth question is for development; the held-out ones have the same words.

    With `analogy_case` at `ignore`, a word is its first spelling in the vectors and any spelling
    of the answer is right, as in gensim. The score's `ignores_case` says which applied.
    """

    name: str
    syntactic: bool
    part: Literal["all", "dev", "held_out"] = "all"
    pairs = ()

    @property
    def words(self) -> list[str]:
        return [
            word
            for number, question in enumerate(_questions(self.syntactic))
            if self.part == "all" or (number % 5 == 0) == (self.part == "dev")
            for word in question
        ]

    def score(self, vectors: Vectors, options: Options) -> Score:
        ignores_case = options.analogy_case == "ignore"
        if ignores_case:
            first: dict[str, int] = {}
            spelled = np.array(
                [first.setdefault(w.upper(), r) for r, w in enumerate(vectors.words)]
            )
            rows = np.array([first.get(word.upper(), -1) for word in self.words]).reshape(-1, 4)
        else:
            spelled = np.arange(len(vectors))
            rows = _exact_rows(vectors, self.words).reshape(-1, 4)
        items = np.flatnonzero((rows >= 0).all(axis=1))
        answers = nearest_answers(vectors.matrix, rows[items, :3], spelled)
        right = (answers >= 0) & (spelled[answers] == rows[items, 3])
        outcomes = Outcomes(items, right * 1.0, np.ones(len(items)))
        split = "dev" if self.part == "dev" else "test"
        score = Score.of(self.name, "accuracy", split, outcomes, len(rows))
        return replace(score, details={"ignores_case": float(ignores_case)})


def _exact_rows(vectors: Vectors, words: list[str]) -> Ints:
    """Vectors in lower case still answer `Paris`, but `Bright` never stands in for `bright`."""
    index = vectors.index
    return np.array([index.get(word, index.get(word.lower(), -1)) for word in words], np.int64)


LOADERS: dict[str, Callable[[str], Benchmark]] = {
    f"google_{kind}_{part}": partial(Analogies, syntactic=kind == "syntactic", part=part)
    for kind in ("semantic", "syntactic")
    for part in _PARTS
}
