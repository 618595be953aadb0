"""Word pairs with human ratings, scored by Spearman's correlation."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from lexspec.data import Encoder, Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_lengths
from lexspec.evaluation.files import read_lines, split_of
from lexspec.evaluation.protocols import BenchmarkBase, Options, Scorer, UnknownPolicy
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes


def pair_scores(left: Floats, right: Floats, scorer: Scorer = "cosine") -> Floats:
    """Return each pair of rows' cosine, or how far the left word is a type of the right one.

    The scorers `lear` and `hypervec` give the latter. They expect general words to be longer.
    """
    cosines: Floats = np.einsum("ij,ij->i", unit_rows(left), unit_rows(right))
    if scorer == "cosine":
        return cosines
    x, y = (np.maximum(row_lengths(side), 1e-60) for side in (left, right))
    return np.asarray(cosines - 1 - (x - y) / (x + y) if scorer == "lear" else cosines * y / x)


def pair_rows(vectors: Vectors, pairs: Sequence[tuple[str, str]]) -> Ints:
    """Return the two rows of each pair, with -1 for an unknown word."""
    return vectors.find([word for pair in pairs for word in pair], any_case=False).reshape(-1, 2)


def pair_vectors(
    vectors: Vectors, pairs: Sequence[tuple[str, str]], unknown: UnknownPolicy
) -> tuple[Ints, Floats, Floats]:
    """Return which pairs to score, and their left and right vectors."""
    rows = pair_rows(vectors, pairs)
    covered = np.flatnonzero((rows >= 0).all(axis=1))
    if unknown == "skip" or not len(covered):
        left, right = rows[covered].T
        return covered, vectors.matrix[left], vectors.matrix[right]
    both = np.where(rows[:, :, None] >= 0, vectors.matrix[rows], vectors.matrix.mean(axis=0))
    return np.arange(len(rows)), both[:, 0], both[:, 1]


def with_mean_vectors(vectors: Vectors, words: Sequence[str]) -> Vectors:
    """Add each of `words` that has no vector, with the mean vector scaled to length 1."""
    rows = vectors.find(words, any_case=False).tolist()
    unknown = sorted({word for word, row in zip(words, rows, strict=True) if row < 0})
    means = unit_rows(vectors.matrix.mean(axis=0, keepdims=True)).repeat(len(unknown), axis=0)
    return Vectors([*vectors.words, *unknown], np.vstack([vectors.matrix, means]))


def covered_pairs(vectors: Vectors, pairs: Sequence[tuple[str, str]], options: Options) -> int:
    """Count the pairs whose words have vectors, not counting those of `with_mean_vectors`."""
    if options.specializes_unknown and isinstance(options.reference, Vectors):
        vectors = options.reference
    return int((pair_rows(vectors, pairs) >= 0).all(axis=1).sum())


@dataclass(frozen=True, eq=False)
class RatedPairs(BenchmarkBase):
    pairs: Sequence[tuple[str, str]]
    ratings: Floats
    _: KW_ONLY
    metric: Metric = "spearman"
    directed: bool = False  # the rating says how far the left word is a type of the right one
    any_case: bool = False  # the file's case cannot be trusted, so `hund` finds `Hund`
    reading: str = ""  # how a user's file was read, in one line

    @property
    def words(self) -> list[str]:
        return [word for pair in self.pairs for word in pair]

    def score(self, vectors: Vectors, options: Options) -> Score:
        words = self.words
        if self.any_case:
            found = zip(words, vectors.find(words).tolist(), strict=True)
            words = [word if row < 0 else vectors.words[row] for word, row in found]
        if options.compose:
            vectors = _composed(vectors, list(dict.fromkeys(words)))
        pairs = list(zip(words[::2], words[1::2], strict=True))
        items, left, right = pair_vectors(vectors, pairs, options.unknown)
        predicted = pair_scores(left, right, options.scorer if self.directed else "cosine")
        outcomes = Outcomes(items, predicted, self.ratings[items])
        return self.score_of(outcomes, len(pairs), covered=covered_pairs(vectors, pairs, options))


def _composed(encoder: Encoder, terms: list[str]) -> Vectors:
    """Return a vector for each term that has at least one known word."""
    matrix = encoder.encode(terms)
    known = np.flatnonzero(matrix.any(axis=1))
    return Vectors([terms[row] for row in known], matrix[known])


def read_rated_pairs(
    name: str,
    file: str,
    columns: Sequence[int] = (0, 1, 2),
    heading: bool = False,
    dev_every: int | None = None,
    **declared: Any,
) -> RatedPairs:
    """Read a tab-separated file. `columns` are the positions of the two words and the rating."""
    rows = [line.split("\t") for line in read_lines(file)[heading:] if not line.startswith("#")]
    rows = split_of(rows, declared["split"], dev_every)
    left, right, rating = columns
    ratings = np.array([float(row[rating]) for row in rows])
    return RatedPairs(name, [(row[left], row[right]) for row in rows], ratings, **declared)


def read_hyperlex(name: str, file: str, without: str = "", **declared: Any) -> RatedPairs:
    """Read the pairs of `file`, and leave out those that the file `without` has too."""
    rows = [line.lower().split() for line in read_lines(file)[1:]]
    if without:
        left_out = {tuple(line.lower().split()[:2]) for line in read_lines(without)}
        rows = [row for row in rows if (row[0], row[1]) not in left_out]
    ratings = np.array([float(row[2]) for row in rows])
    return RatedPairs(name, [(row[0], row[1]) for row in rows], ratings, directed=True, **declared)
