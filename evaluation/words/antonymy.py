"""Telling antonyms from synonyms by one threshold on the cosine (Nguyen et al., EACL 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from lexspec.data import Floats, Vectors
from lexspec.data.downloads.catalog import fetch
from lexspec.evaluation.lookup import pair_vectors
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words.rated import pair_scores

WORD_CLASSES = ("adjective", "verb", "noun")

_THRESHOLDS = np.linspace(-1, 1, 401)
_AUTHORS_THRESHOLDS = np.linspace(-1, 1, 40)


@cache
def _labeled(word_class: str, split: str) -> tuple[list[tuple[str, str]], Floats]:
    text = fetch(f"antonymy/{word_class}-pairs.{split}").read_text("utf-8")
    rows = [line.split("\t") for line in text.splitlines()]
    return [(row[0], row[1]) for row in rows], np.array([float(row[2]) for row in rows])


def _cosines(vectors: Vectors, word_class: str, split: str, options: Options) -> Outcomes:
    pairs, labels = _labeled(word_class, split)
    items, left, right, _ = pair_vectors(vectors, pairs, options.unknown)
    return Outcomes(items, pair_scores(left, right), labels[items])


def f1_curve(cosines: Outcomes, thresholds: Floats) -> Floats:
    """F1 at each threshold, calling a pair antonyms when its cosine lies under it."""
    called = np.searchsorted(np.sort(cosines.predicted), thresholds)
    right = np.searchsorted(np.sort(cosines.predicted[cosines.gold == 1]), thresholds)
    return np.asarray(200 * right / np.maximum(called + cosines.gold.sum(), 1))


def best_threshold(classes: Sequence[Outcomes], thresholds: Floats) -> float:
    """The threshold with the highest sum of F1s; the middle one of several."""
    summed = np.sum([f1_curve(cosines, thresholds) for cosines in classes], axis=0)
    best = np.flatnonzero(summed == summed.max())
    return float(thresholds[best[len(best) // 2]])


@dataclass(frozen=True)
class Antonymy:
    """The threshold comes from the three val sets. The HRSWE authors' code picks it on the test
    sets; the figure that gives is in `details`."""

    name: str
    word_class: str
    split: str

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return _labeled(self.word_class, self.split)[0]

    @property
    def words(self) -> list[str]:
        val = [pair for word_class in WORD_CLASSES for pair in _labeled(word_class, "val")[0]]
        return [word for pair in self.pairs + val for word in pair]

    def score(self, vectors: Vectors, options: Options) -> Score:
        def threshold_on(split: str, candidates: Floats) -> float:
            classes = [_cosines(vectors, name, split, options) for name in WORD_CLASSES]
            return best_threshold(classes, candidates)

        cosines = _cosines(vectors, self.word_class, self.split, options)
        details = {"threshold": threshold_on("val", _THRESHOLDS)}
        if self.split == "test":
            peeked = np.array([threshold_on("test", _AUTHORS_THRESHOLDS)])
            details["with_test_threshold"] = float(f1_curve(cosines, peeked)[0])
        called = replace(cosines, predicted=(cosines.predicted < details["threshold"]) * 1.0)
        split = "test" if self.split == "test" else "dev"
        score = Score.of(self.name, "f1", split, called, len(self.pairs))
        return replace(score, covered=pair_vectors(vectors, self.pairs, "skip")[3], details=details)
