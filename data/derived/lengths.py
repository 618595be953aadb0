"""Giving specialized vectors their input's lengths again."""

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_lengths, with_lengths
from lexspec.data.derived.lazy import derived
from lexspec.data.vectors import Vectors


def usual_length(lengths: Floats) -> float:
    """Return the median of the nonzero `lengths`, for a word that has no length of its own."""
    return float(np.median(lengths[lengths > 0])) if lengths.any() else 1.0


def keep_lengths(before: Vectors, after: Vectors) -> Vectors:
    """Return the vectors of `after`, each scaled to the word's length in `before`.

    A word that `before` lacks gets the median length, and a zero vector in either stays zero.
    """

    def restored(rows: Ints) -> Floats:
        return with_lengths(after.matrix[rows], row_lengths(before.matrix[rows]))

    if after.words == before.words:
        return derived(after, restored)
    lengths = row_lengths(before.matrix)
    rows = [before.index.get(word, -1) for word in after.words]
    return Vectors(
        after.words, with_lengths(after.matrix, np.r_[lengths, usual_length(lengths)][rows])
    )
