"""Word vectors: a matrix and the word of each row."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lexspec.data.base.arrays import Floats, Ints, pair_matrix
from lexspec.data.base.errors import InputError
from lexspec.data.words.vocabulary import match_words

_WORD = re.compile(r"\w+(?:['’.-]\w+)*")


def check_finite(values: Floats, word_of: Callable[[int], str]) -> None:
    """Refuse the first row of `values` with NaN or infinity, which `word_of` names."""
    # The extremes are NaN or infinite if any value is, and need no n x d mask.
    if values.size and not np.isfinite([values.min(), values.max()]).all():
        row = int(np.flatnonzero(~np.isfinite(values).all(axis=1))[0])
        raise InputError(f"the vector of {word_of(row)!r} holds NaN or infinity")


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Vectors:
    """Distinct `words` and their finite float32 `matrix`, n x d."""

    words: list[str]
    matrix: Floats

    def __init__(self, words: Iterable[str], matrix: ArrayLike) -> None:
        words = list(words)
        try:
            values = np.ascontiguousarray(matrix, dtype=np.float32)
        except (TypeError, ValueError) as error:
            raise InputError(f"the matrix is not a table of numbers: {error}") from error
        if values.ndim != 2 or len(values) != len(words) or not values.shape[1]:
            raise InputError(
                f"{len(words)} words need a {len(words)} x d matrix, not shape {values.shape}"
            )
        if not set(map(type, words)) <= {str}:
            if not all(isinstance(word, str) for word in words):
                raise InputError("every word must be a string")
            words = list(map(str, words))
        if len(set(words)) != len(words):
            raise InputError(f"the word {Counter(words).most_common(1)[0][0]!r} occurs twice")
        check_finite(values, words.__getitem__)
        object.__setattr__(self, "words", words)
        object.__setattr__(self, "matrix", values)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __getitem__(self, word: str) -> Floats:
        row: Floats = self.matrix[self.index[word]]
        return row

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words, {self.dim} dimensions)"

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word, by exact spelling."""
        return {word: row for row, word in enumerate(self.words)}

    def find(self, words: Sequence[str], *, any_case: bool = True) -> Ints:
        """The row of each of the `words`, by exact spelling or else ignoring case; or -1.

        Without `any_case`, a word that is not there is tried only in lowercase.
        """
        # Ignoring case passes over all the words anyway, so an index would only cost memory.
        index = None if any_case else self.index
        return match_words(words, self.words, any_case=any_case, index=index)

    def encode(self, texts: Sequence[str]) -> Floats:
        """For each of the `texts`, its own vector, or else the mean of its known words'."""
        parts = [
            [text] if row >= 0 else _WORD.findall(text)
            for text, row in zip(texts, self.find(texts).tolist(), strict=True)
        ]
        rows = self.find([word for words in parts for word in words])
        owners = np.repeat(np.arange(len(texts)), [len(words) for words in parts])[rows >= 0]
        shares = 1 / np.bincount(owners, minlength=len(texts))[owners]
        means = pair_matrix(owners, rows[rows >= 0], (len(texts), len(self)), shares)
        return np.asarray(means @ self.matrix)

    def take(self, rows: Ints) -> "Vectors":
        return Vectors([self.words[row] for row in rows.tolist()], self.matrix[rows])

    def restrict(self, words: Sequence[str]) -> "Vectors":
        """The rows that `find` gives for `words`, in their present order."""
        rows = self.find(words)
        return self.take(np.unique(rows[rows >= 0]))
