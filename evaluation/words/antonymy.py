"""Telling antonyms from synonyms by one threshold on the cosine (Nguyen et al., EACL 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from lexspec.data import Floats, Vectors
from lexspec.evaluation.files import read_lines
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words.rated import covered_pairs, pair_scores, pair_vectors

WORD_CLASSES = ("adjective", "verb", "noun")

_THRESHOLDS = np.linspace(-1, 1, 401)
_AUTHORS_THRESHOLDS = np.linspace(-1, 1, 40)


@cache
def _labeled(word_class: str, split: str) -> tuple[list[tuple[str, str]], Floats]:
    file = f"antonymy/{word_class}-pairs.{'val' if split == 'dev' else split}"
    rows = [line.split("\t") for line in read_lines(file)]
    return [(row[0], row[1]) for row in rows], np.array([float(row[2]) for row in rows])


def _cosines(vectors: Vectors, word_class: str, split: str, options: Options) -> Outcomes:
    pairs, labels = _labeled(word_class, split)
    items, left, right = pair_vectors(vectors, pairs, options.unknown)
    return Outcomes(items, pair_scores(left, right), labels[items])


def f1_curve(cosines: Outcomes, thresholds: Floats) -> Floats:
    """Return the F1 at each threshold. A pair with a lower cosine is taken for antonyms."""
    called = np.searchsorted(np.sort(cosines.predicted), thresholds)
    right = np.searchsorted(np.sort(cosines.predicted[cosines.gold == 1]), thresholds)
    return np.asarray(200 * right / np.maximum(called + cosines.gold.sum(), 1))


def best_threshold(classes: Sequence[Outcomes], thresholds: Floats) -> float:
    """Return the threshold with the highest sum of F1s. Of several, return the middle one."""
    summed = np.sum([f1_curve(cosines, thresholds) for cosines in classes], axis=0)
    best = np.flatnonzero(summed == summed.max())
    return float(thresholds[best[len(best) // 2]])


@dataclass(frozen=True, eq=False)
class Antonymy(BenchmarkBase):
    """The threshold is chosen on the three development sets.

    The HRSWE authors' code chooses it on the test sets. The F1 that this gives is in `details`,
    and with `protocol=authors` it is the score.
    """

    word_class: str

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return _labeled(self.word_class, self.split)[0]

    @property
    def words(self) -> list[str]:
        dev = [pair for word_class in WORD_CLASSES for pair in _labeled(word_class, "dev")[0]]
        return [word for pair in self.pairs + dev for word in pair]

    def score(self, vectors: Vectors, options: Options) -> Score:
        def threshold_on(split: str, candidates: Floats) -> float:
            classes = [_cosines(vectors, name, split, options) for name in WORD_CLASSES]
            return best_threshold(classes, candidates)

        cosines = _cosines(vectors, self.word_class, self.split, options)
        details = {"threshold": threshold_on("dev", _THRESHOLDS)}
        if options.protocol == "authors":
            details["threshold"] = threshold_on(self.split, _AUTHORS_THRESHOLDS)
            details["threshold_from_test"] = float(self.split == "test")
        elif self.split == "test":
            peeked = np.array([threshold_on("test", _AUTHORS_THRESHOLDS)])
            details["with_test_threshold"] = float(f1_curve(cosines, peeked)[0])
        called = replace(cosines, predicted=(cosines.predicted < details["threshold"]) * 1.0)
        covered = covered_pairs(vectors, self.pairs, options)
        return self.score_of(called, len(self.pairs), covered=covered, details=details)
