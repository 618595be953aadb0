"""SemEval-2012 Task 2 (Jurgens et al.): which pair shows a relation most, and which least?"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np

from lexspec.data import Vectors, unit_rows
from lexspec.data.downloads.catalog import files_under
from lexspec.evaluation.files import read_lines
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes, measure
from lexspec.evaluation.words.rated import pair_rows

Question: TypeAlias = tuple[str, ...]  # four pairs, each written "x:y"


@dataclass(frozen=True)
class Relation:
    name: str
    examples: list[tuple[str, str]]
    votes: Mapping[Question, tuple[Counter[str], Counter[str]]]  # for least, and for most

    @property
    def candidates(self) -> list[str]:
        return sorted({pair for question in self.votes for pair in question})

    def gold_rating(self, pair: str) -> float:
        held = [votes for question, votes in self.votes.items() if pair in question]
        margin = sum(most[pair] - least[pair] for least, most in held)
        return round(100 * margin / sum(most.total() for _, most in held), 1)


@cache
def test_relations() -> list[Relation]:
    examples = {}
    for line in read_lines("semeval2012/subcategories-paradigms.txt"):
        number, letter, _, _, rest = line.split(",", 4)
        examples[number.strip() + letter.strip()] = re.findall(r"([A-Za-z]+): ?([A-Za-z]+)", rest)
    relations = []
    for file in files_under("semeval2012/test"):
        votes: dict[Question, tuple[Counter[str], Counter[str]]]
        votes = defaultdict(lambda: (Counter(), Counter()))
        for line in read_lines(file):
            if line.strip() and not line.startswith("#"):
                *question, least, most = (field.strip('" ') for field in line.split("\t")[:6])
                votes[tuple(question)][0][least] += 1
                votes[tuple(question)][1][most] += 1
        name = file.removesuffix(".txt").rpartition("-")[2]
        relations.append(Relation(name, examples[name], dict(votes)))
    return relations


def _rate(vectors: Vectors, relation: Relation) -> dict[str, float]:
    """Rate each pair c:d by the mean of cos(b - a + c, d) over the relation's examples a:b."""
    examples = pair_rows(vectors, relation.examples)
    a, b = (unit_rows(vectors.matrix[rows]) for rows in examples[(examples >= 0).all(axis=1)].T)
    ratings = {}
    for pair in relation.candidates if len(a) else ():
        rows = vectors.find(pair.split(":"), any_case=False)
        if len(rows) == 2 and (rows >= 0).all():
            c, d = unit_rows(vectors.matrix[rows])
            ratings[pair] = float((unit_rows(b - a + c) @ d).mean())
    return ratings


def _is_top(pair: str, votes: Counter[str]) -> bool:
    return votes[pair] == max(votes.values())


class SemEval(BenchmarkBase):
    pairs = ()

    @property
    def words(self) -> list[str]:
        return [
            word
            for relation in test_relations()
            for pair in (*relation.examples, *(p.split(":") for p in relation.candidates))
            for word in pair
        ]

    def score(self, vectors: Vectors, options: Options) -> Score:
        return self.max_diff([_rate(vectors, relation) for relation in test_relations()])

    def max_diff(self, all_ratings: list[dict[str, float]]) -> Score:
        """Score each relation's ratings on the questions whose four pairs are all rated.

        Every relation has the same weight, however many questions it has.
        """
        items: list[int] = []
        right: list[float] = []
        weights: list[float] = []
        correlations = []
        total = 0
        for relation, ratings in zip(test_relations(), all_ratings, strict=True):
            for item, (question, (least, most)) in enumerate(relation.votes.items(), total):
                if all(pair in ratings for pair in question):
                    lowest = min(question, key=ratings.__getitem__)
                    highest = max(question, key=ratings.__getitem__)
                    items.append(item)
                    right.append((_is_top(lowest, least) + _is_top(highest, most)) / 2)
            total += len(relation.votes)
            if answered := len(items) - len(weights):
                weights += [1 / answered] * answered
            rated = [pair for pair in relation.candidates if pair in ratings]
            ours = np.array([ratings[pair] for pair in rated])
            gold = np.array([relation.gold_rating(pair) for pair in rated])
            correlations.append(measure("spearman", Outcomes(np.arange(len(rated)), ours, gold)))
        outcomes = Outcomes(np.array(items, np.int64), np.array(right), np.array(weights))
        defined = [value for value in correlations if value is not None]
        details = {"spearman": float(np.mean(defined))} if defined else {}
        return self.score_of(outcomes, total, details=details)
