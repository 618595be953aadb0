"""How strongly the rest of a lexicon, and the vectors, contradict each of its pairs.

A logistic regression learns to predict a pair's sign from evidence that leaves the pair itself
out. Its only labels are the lexicon's own signs, most of which are right.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import centered, pair_matrix
from lexspec.models.kernels.backend import pair_dots, sparse_product

# The weights of `pair_features` for a lexicon that is too small or too one-sided to learn from.
PRIOR = np.array([1.5, -1.5, 2.0, 1.0, 2.0, 1.0, 0.0])
_PRIOR_STRENGTH = 3.0
_FEWEST_OF_EACH_SIGN = 30
_MOST_TRAINING_PAIRS = 200_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Doubts:
    """One entry per listed pair whose words both have vectors; `left` and `right` are rows."""

    left: Ints
    right: Ints
    signs: Floats  # 1 for synonyms, -1 for antonyms
    doubt: Floats  # the estimated chance of the other sign

    def excess(self, size: int) -> Sparse:
        """Return the symmetric matrix of max(0, 2 doubt - 1)."""
        values = np.maximum(2 * self.doubt - 1, 0)
        half = pair_matrix(self.left, self.right, (size, size), values)
        return sparse.csr_array(half + half.T)


def doubts(vectors: Vectors, lexicon: Lexicon) -> Doubts:
    """Return the doubt of each pair that has vectors, taking both signs as equally likely."""
    left, right, signs, features = pair_features(vectors, lexicon)
    weights = fit_signs(features, signs, PRIOR)
    doubt = special.expit(-signs * (features @ weights))
    return Doubts(left=left, right=right, signs=signs, doubt=doubt)


def path_counts(graph: Sparse, left: Ints, right: Ints) -> Floats:
    """Count the positive and the negative two-step paths in `graph` for each pair."""
    from lexspec.models.kernels.paths import count_paths

    paths = np.empty((len(left), 2), np.float32)
    count_paths(graph.indptr, graph.indices, graph.data, left, right, paths)
    return paths


def pair_features(vectors: Vectors, lexicon: Lexicon) -> tuple[Ints, Ints, Floats, Floats]:
    """Return the two rows, the sign and the features of each pair that has vectors."""
    lexicon = lexicon.align(vectors.words, keep_outside=True)
    graph = sparse.csr_array(lexicon.synonyms - lexicon.antonyms)
    degrees = np.diff(graph.indptr)
    inside = sparse.csr_array(graph[: len(vectors), : len(vectors)])
    entries = inside.tocoo()
    busier = degrees[entries.row] - degrees[entries.col]
    once = (busier > 0) | ((busier == 0) & (entries.row < entries.col))
    left, right, signs = entries.row[once], entries.col[once], entries.data[once]

    paths = path_counts(graph, left, right)
    overlap = (paths[:, 0] - paths[:, 1]) / np.sqrt(degrees[left] * 1.0 * degrees[right])
    cosines, *around = _vector_evidence(vectors, inside, left, right, signs)
    features = np.column_stack([np.log1p(paths), overlap, cosines, *around, np.ones(len(left))])
    return left, right, signs, features


def _vector_evidence(
    vectors: Vectors, graph: Sparse, left: Ints, right: Ints, signs: Floats
) -> tuple[Floats, Floats, Floats]:
    """Return three cosines for each pair, where a word's sum is that of its other neighbors,
    signed.

    They are between the two words, between their sums, and between each word and the other's sum
    (the mean of both ways).
    """
    seen = np.flatnonzero(np.diff(graph.indptr))
    i, j = np.searchsorted(seen, left), np.searchsorted(seen, right)
    unit = unit_rows(vectors.matrix[seen])
    points = centered(unit, unit.sum(axis=0) / (len(unit) + vectors.dim))
    sums = sparse_product(sparse.csr_array(graph[seen][:, seen]), points)
    both, shift = np.vstack([points, sums]), len(seen)
    squares, own = np.einsum("ij,ij->i", sums, sums), np.einsum("ij,ij->i", sums, points)
    cosines = pair_dots(points, i, j)
    # Each sum holds the pair's other word, whose share is taken out algebraically.
    i_sum_j, j_sum_i = pair_dots(both, i + shift, j), pair_dots(both, j + shift, i)
    i_length = np.sqrt(np.maximum(squares[i] - 2 * signs * i_sum_j + 1, 0) + 0.01)
    j_length = np.sqrt(np.maximum(squares[j] - 2 * signs * j_sum_i + 1, 0) + 0.01)
    between = pair_dots(sums, i, j) - signs * (own[i] + own[j]) + cosines
    across = (i_sum_j - signs) / i_length + (j_sum_i - signs) / j_length
    return cosines, between / (i_length * j_length), across / 2


def can_learn(signs: Floats) -> bool:
    """Return whether there are enough `signs` of each kind to fit the weights."""
    positive = signs[:: len(signs) // _MOST_TRAINING_PAIRS + 1] > 0
    return bool(np.bincount(positive, minlength=2).min() >= _FEWEST_OF_EACH_SIGN)


def fit_signs(features: Floats, signs: Floats, prior: Floats) -> Floats:
    """Fit a logistic regression of `signs` on `features` by Newton's method.

    Both signs weigh the same, and the weights are pulled toward `prior`.
    """
    if not can_learn(signs):
        return prior
    step = len(signs) // _MOST_TRAINING_PAIRS + 1
    features, positive = features[::step], signs[::step] > 0
    counts = np.bincount(positive, minlength=2)
    balance = (len(positive) / 2 / counts)[positive.astype(int)]
    weights = np.zeros(len(prior))
    for _ in range(10):
        chances = special.expit(features @ weights)
        gradient = features.T @ (balance * (chances - positive))
        curvature = (features.T * (balance * chances * (1 - chances))) @ features
        weights -= np.linalg.solve(
            curvature + _PRIOR_STRENGTH * np.eye(len(weights)),
            gradient + _PRIOR_STRENGTH * (weights - prior),
        )
    return weights
