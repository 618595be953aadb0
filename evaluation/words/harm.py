"""What specializing costs: neighbors that came from nowhere, and neighbors that were lost."""

from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from lexspec.data import InputError, Ints, Vectors, unit_rows
from lexspec.data.lexicons.forms import language_of
from lexspec.data.neighbors.exact import nearest_blocks
from lexspec.data.starter import VECTORS_PATH
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words.rated import pair_scores

# What to show beside a gain. Each works offline; `men` is the test set for relatedness.
HARM_BENCHMARKS = ("ws353", "google_semantic", "google_syntactic", "kept_neighbors", "strangers")
NEEDS_REFERENCE = frozenset(
    {"strangers", "familiar_dev", "kept_neighbors", "kept_neighbors_dev", "kept_order_dev"}
)
LOWER_IS_BETTER = frozenset({"strangers"})

STRANGER_COSINE = 0.2
_SKIPPED_ROWS = 100
_COMMON = {"test": slice(0, 2000), "dev": slice(2000, 2500)}
_ORDERED_PAIRS = 3000
_SAMPLED = {"test": 1000, "dev": 250}

# A search asks for the same old neighbors in every trial.
_old_neighbors: WeakKeyDictionary[Vectors, dict[bytes, Ints]] = WeakKeyDictionary()


@cache
def common_words() -> list[str]:
    """Return the English words of frequency ranks 101 to 2,600, the commonest first."""
    return VECTORS_PATH.with_name("common_words.txt").read_text("utf-8").split()


def _nearest(vectors: Vectors, rows: Ints, count: int) -> Ints:
    blocks = [found for _, found, _ in nearest_blocks(vectors.matrix, rows, count)]
    return np.concatenate(blocks) if blocks else np.empty((0, count), np.int64)


def _on_shared_words(name: str, after: Vectors, options: Options) -> tuple[Vectors, Vectors]:
    before = options.reference
    if not isinstance(before, Vectors) or not isinstance(after, Vectors):
        raise InputError(f"{name} compares word vectors with their input, so it needs both")
    if before.words == after.words:
        return before, after
    shared = [word for word in before.words if word in after]
    old, new = (np.array([side.index[w] for w in shared], np.int64) for side in (before, after))
    return before if len(shared) == len(before) else before.take(old), after.take(new)


def _shares(items: Ints, hits: np.ndarray) -> Outcomes:
    return Outcomes(items, hits.sum(axis=1) / max(hits.shape[1], 1), np.ones(len(items)))


def _common_rows(vectors: Vectors, split: str) -> Ints:
    rows = np.array([vectors.index.get(word, -1) for word in common_words()])
    if (rows >= 0).mean() >= 0.5 and language_of(vectors.words) == "en":
        return rows[_COMMON[split]]
    if len(vectors) < _SKIPPED_ROWS + len(rows):
        return np.flatnonzero((np.arange(len(vectors)) % 5 == 4) == (split == "dev"))
    return (_SKIPPED_ROWS + np.arange(len(rows)))[_COMMON[split]]


class Strangers(BenchmarkBase):
    """The share of common words' five nearest neighbors that had a cosine under 0.2 in the input.

    The development split uses the next 500 words, and scores the share of the other neighbors,
    because a search maximizes. If the vectors are not English, or lack half of the common words,
    the rows after the first 100 are used instead: most files are in frequency order.
    """

    pairs = ()
    words = ()

    def score(self, vectors: Vectors, options: Options) -> Score:
        before, after = _on_shared_words(self.name, vectors, options)
        rows = _common_rows(before, self.split)
        items = np.flatnonzero(rows >= 0)
        items = items[before.matrix[rows[items]].any(axis=1)]
        nearest = _nearest(after, rows[items], 5)
        asked = np.repeat(rows[items], nearest.shape[1])
        cosines = pair_scores(before.matrix[asked], before.matrix[nearest.ravel()])
        strange = cosines.reshape(nearest.shape) < STRANGER_COSINE
        hits = ~strange if self.split == "dev" else strange
        return self.score_of(_shares(items, hits), len(rows))


class KeptNeighbors(BenchmarkBase):
    """The share of their ten nearest neighbors that a fixed sample of unlisted words keep."""

    pairs = ()
    words = ()

    def score(self, vectors: Vectors, options: Options) -> Score:
        before, after = _on_shared_words(self.name, vectors, options)
        unlisted = np.asarray(before.matrix.any(axis=1))
        listed = before.find(list(options.listed_words))
        unlisted[listed[listed >= 0]] = False
        order = np.random.default_rng(0).permutation(len(before))
        order = order[unlisted[order]]
        rows = (order[::-1] if self.split == "dev" else order)[: _SAMPLED[self.split]]
        known = _old_neighbors.setdefault(before, {})
        if rows.tobytes() not in known:
            known[rows.tobytes()] = _nearest(before, rows, 10)
        old, new = known[rows.tobytes()], _nearest(after, rows, 10)
        kept = (old[:, :, None] == new[:, None, :]).any(axis=2)
        return self.score_of(_shares(rows, kept), len(rows))


class KeptOrder(BenchmarkBase):
    """How well pairs of common words keep the order of their input cosines: relatedness, measured
    without ratings. Half of the pairs are the nearest ones, and the rest are spread below those."""

    pairs = ()
    words = ()

    def score(self, vectors: Vectors, options: Options) -> Score:
        before, after = _on_shared_words(self.name, vectors, options)
        rows = _common_rows(before, self.split)
        rows = rows[rows >= 0]
        upper = np.triu_indices(len(rows), 1)
        units = (unit_rows(side.matrix[rows]) for side in (before, after))
        old, new = ((unit @ unit.T)[upper] for unit in units)
        ranked = np.argsort(-old, kind="stable")
        half = min(_ORDERED_PAIRS, len(ranked)) // 2
        spread = np.geomspace(half + 1, max(len(ranked), 1), half).astype(np.int64) - 1
        items = np.unique(np.r_[ranked[:half], ranked[spread]])
        return self.score_of(Outcomes(items, new[items], old[items]), len(items))
