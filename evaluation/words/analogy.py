"""Google's analogies (Mikolov et al., 2013): a is to b as c is to which word?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.evaluation.files import read_lines, split_of
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes

_WORD_BLOCK = 4096
_QUESTION_BLOCK = 32


def nearest_answers(matrix: Floats, questions: Ints, spelled: Ints | None = None) -> Ints:
    """Return the row of `matrix` nearest to b - a + c, for each row (a, b, c) of `questions`.

    The three given words are never the answer. `spelled` maps each row to the first row that
    spells the same word, so that their other spellings are excluded too.
    """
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


@dataclass(frozen=True, eq=False)
class Analogies(BenchmarkBase):
    """`words` has the four words of each question, one question after another.

    With `analogy_case` at `ignore`, a word is its first spelling in the vectors and any spelling
    of the answer is right, as in gensim. The score's `ignores_case` says which applied.
    """

    words: list[str]
    pairs = ()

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
            rows = vectors.find(self.words, any_case=False).reshape(-1, 4)
        items = np.flatnonzero((rows >= 0).all(axis=1))
        answers = nearest_answers(vectors.matrix, rows[items, :3], spelled)
        right = (answers >= 0) & (spelled[answers] == rows[items, 3])
        outcomes = Outcomes(items, right * 1.0, np.ones(len(items)))
        return self.score_of(outcomes, len(rows), details={"ignores_case": float(ignores_case)})


def read_analogies(
    name: str, file: str, syntactic: bool, dev_every: int | None = None, **declared: Any
) -> Analogies:
    """Read the semantic sections, or the `syntactic` ones, whose titles start with `gram`."""
    questions = []
    for line in read_lines(file):
        if line.startswith(": "):
            is_wanted = line.startswith(": gram") == syntactic
        elif is_wanted:
            questions.append(line.split())
    questions = split_of(questions, declared["split"], dev_every)
    return Analogies(name, [word for question in questions for word in question], **declared)
