"""How a benchmark's words find their vectors."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

import numpy as np

from lexspec.data import Floats, Ints, Vectors

# `skip` scores the covered pairs; `mean` gives an unknown word the mean vector.
UnknownPolicy: TypeAlias = Literal["skip", "mean"]


def spellings(word: str) -> tuple[str, str, str]:
    """In order of preference. The published benchmarks' case means something, so there `bible`
    never finds `Bible`, which may be another word. `AnyCasePairs` is for all others."""
    joined = word.replace(" ", "_")
    return word, joined, joined.lower()


def find_rows(index: Mapping[str, int], words: Iterable[str]) -> Ints:
    """The row of each word, or -1."""

    def fall_back(word: str) -> int:
        return next((index[form] for form in spellings(word) if form in index), -1)

    return np.array([index[word] if word in index else fall_back(word) for word in words], np.int64)


def pair_vectors(
    vectors: Vectors, pairs: Sequence[tuple[str, str]], unknown: UnknownPolicy
) -> tuple[Ints, Floats, Floats, int]:
    """The pairs to score, by position; their left and right vectors; and how many are covered."""
    rows = find_rows(vectors.index, (word for pair in pairs for word in pair)).reshape(-1, 2)
    covered = np.flatnonzero((rows >= 0).all(axis=1))
    if unknown == "skip" or not len(covered):
        left, right = rows[covered].T
        return covered, vectors.matrix[left], vectors.matrix[right], len(covered)
    both = np.where(rows[:, :, None] >= 0, vectors.matrix[rows], vectors.matrix.mean(axis=0))
    return np.arange(len(rows)), both[:, 0], both[:, 1], len(covered)
