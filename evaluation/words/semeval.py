"""SemEval-2012 Task 2 (Jurgens et al.): which pair shows a relation most, and which least?"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

import numpy as np

from lexspec.data import Vectors, unit_rows
from lexspec.data.downloads.catalog import fetch, files_under
from lexspec.evaluation.lookup import find_rows
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes, measure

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
    for line in fetch("semeval2012/subcategories-paradigms.txt").read_text("utf-8").splitlines():
        number, letter, _, _, rest = line.split(",", 4)
        examples[number.strip() + letter.strip()] = re.findall(r"([A-Za-z]+): ?([A-Za-z]+)", rest)
    relations = []
    for file in files_under("semeval2012/test"):
        votes: dict[Question, tuple[Counter[str], Counter[str]]]
        votes = defaultdict(lambda: (Counter(), Counter()))
        for line in fetch(file).read_text("utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                *question, least, most = (field.strip('" ') for field in line.split("\t")[:6])
                votes[tuple(question)][0][least] += 1
                votes[tuple(question)][1][most] += 1
        name = file.removesuffix(".txt").rpartition("-")[2]
        relations.append(Relation(name, examples[name], dict(votes)))
    return relations


def max_diff(rate: Callable[[Relation], Mapping[str, float]]) -> Score:
    """Accuracy on the questions whose four pairs have ratings; each relation weighs the same."""
    items: list[int] = []
    right: list[float] = []
    weights: list[float] = []
    correlations, total = [], 0
    for relation in test_relations():
        ratings = rate(relation)
        for item, (question, (least, most)) in enumerate(relation.votes.items(), total):
            if all(pair in ratings for pair in question):
                guesses = (
                    min(question, key=ratings.__getitem__),
                    max(question, key=ratings.__getitem__),
                )
                items.append(item)
                right.append(
                    sum(
                        v[g] == max(v.values()) for v, g in zip((least, most), guesses, strict=True)
                    )
                    / 2
                )
        total += len(relation.votes)
        if answered := len(items) - len(weights):
            weights += [1 / answered] * answered
        rated = [pair for pair in relation.candidates if pair in ratings]
        ours, gold = [ratings[p] for p in rated], [relation.gold_rating(p) for p in rated]
        correlations.append(
            measure("spearman", Outcomes(np.arange(len(rated)), np.array(ours), np.array(gold)))
        )
    outcomes = Outcomes(np.array(items, np.int64), np.array(right), np.array(weights))
    score = Score.of("semeval2012", "accuracy", "test", outcomes, total)
    defined = [value for value in correlations if value is not None]
    return replace(score, details={"spearman": float(np.mean(defined))} if defined else {})


class SemEval:
    """The pair c:d is rated by the mean of cos(b - a + c, d) over the relation's examples a:b."""

    name = "semeval2012"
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
        def rate(relation: Relation) -> dict[str, float]:
            examples = find_rows(vectors.index, (w for p in relation.examples for w in p)).reshape(
                -1, 2
            )
            a, b = (unit_rows(vectors.matrix[r]) for r in examples[(examples >= 0).all(axis=1)].T)
            ratings = {}
            for pair in relation.candidates if len(a) else ():
                rows = find_rows(vectors.index, pair.split(":"))
                if len(rows) == 2 and (rows >= 0).all():
                    c, d = unit_rows(vectors.matrix[rows])
                    ratings[pair] = float((unit_rows(b - a + c) @ d).mean())
            return ratings

        return max_diff(rate)
