"""Batches of synonym pairs that are hard to tell apart, as a search will find them."""

from collections.abc import Callable

import numpy as np

from lexspec.data import Floats, Ints, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.models.encoders.syllabus import Syllabus

_RUN = 4
_RIVALS = 10
_MOST_TERMS = 12_000  # the search takes the square of this


class Rivals:
    """A term's rivals are the nearest terms of `syllabus` that mean something else, by the vectors
    that `encode` gives for their positions. They bring that `share` of a batch's pairs, except in
    a thesaurus, where a near term is most often a synonym that it doesn't list."""

    def __init__(self, syllabus: Syllabus, share: float, encode: Callable[[Ints], Floats]) -> None:
        self.pairs = syllabus.synonyms
        self.share = 0 if syllabus.is_thesaurus else share
        draws = self.pairs.weights.sum(axis=1)
        count = min(_MOST_TERMS, int(np.count_nonzero(draws))) if self.share else 0
        terms = np.argsort(-draws, kind="stable")[:count]
        self.table = np.full((len(draws), _RIVALS), -1)
        if count > _RIVALS:
            vectors = unit_rows(encode(terms))
            for block in row_blocks(count, 1024):
                cosines = vectors[block] @ vectors.T
                cosines[syllabus.alike(terms[block], terms)] = -np.inf
                nearest = np.argpartition(cosines, -_RIVALS, axis=1)[:, -_RIVALS:]
                self.table[terms[block]] = terms[nearest]

    def draw(self, rng: np.random.Generator, count: int) -> Ints:
        """At most `count` pairs as a k x 2 array. Some end with a rival of another's first term."""
        plain = self.pairs.draw(rng, count - int(self.share * count), _RUN)
        firsts = np.resize(plain[:, 0], int(self.share * count) * bool(len(plain)))
        rivals = self.table[firsts, rng.integers(_RIVALS, size=len(firsts))]
        return np.vstack([plain, self.pairs.draw_for(rng, rivals[rivals >= 0])[:, ::-1]])
