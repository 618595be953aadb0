"""Google's analogies (Mikolov et al., 2013): a is to b as c is to which word?"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.data.starter import gensim_file
from lexspec.evaluation.lookup import find_rows
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes

_WORD_BLOCK = 16_384
_QUESTION_BLOCK = 1024


@cache
def _questions(syntactic: bool) -> list[list[str]]:
    sections = gensim_file("questions-words.txt").read_text("utf-8").split(": ")[1:]
    chosen = [section for section in sections if section.startswith("gram") == syntactic]
    return [line.split() for section in chosen for line in section.splitlines()[1:]]


def nearest_answers(matrix: Floats, questions: Ints) -> Ints:
    """For each row (a, b, c), the word nearest to b - a + c other than those three."""
    a, b, c = (unit_rows(matrix[rows]) for rows in questions.T)
    targets = b - a + c
    best = np.full(len(questions), -np.inf, np.float32)
    answers = np.full(len(questions), -1)
    for words in row_blocks(len(matrix), _WORD_BLOCK):
        candidates = unit_rows(matrix[words])
        for asked in row_blocks(len(questions), _QUESTION_BLOCK):
            nearness = targets[asked] @ candidates.T
            given = questions[asked] - words.start
            inside = (given >= 0) & (given < len(candidates))
            nearness[np.nonzero(inside)[0], given[inside]] = -np.inf
            winners = nearness.argmax(axis=1)
            top = nearness[np.arange(len(winners)), winners]
            answers[asked] = np.where(top > best[asked], winners + words.start, answers[asked])
            best[asked] = np.maximum(top, best[asked])
    return answers


@dataclass(frozen=True)
class Analogies:
    name: str
    syntactic: bool
    pairs = ()

    @property
    def words(self) -> list[str]:
        return [word for question in _questions(self.syntactic) for word in question]

    def score(self, vectors: Vectors, options: Options) -> Score:
        rows = find_rows(vectors.index, self.words).reshape(-1, 4)
        items = np.flatnonzero((rows >= 0).all(axis=1))
        right = nearest_answers(vectors.matrix, rows[items, :3]) == rows[items, 3]
        outcomes = Outcomes(items, right * 1.0, np.ones(len(items)))
        return Score.of(self.name, "accuracy", "test", outcomes, len(rows))
