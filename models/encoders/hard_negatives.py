"""Batches of synonym pairs that are hard to tell apart, as a search will find them."""

from collections.abc import Callable

import numpy as np

from lexspec.data import Floats, Ints, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.models.encoders.pair_sampler import PairSampler

_RUN = 4
_NEGATIVES = 10
_MOST_TERMS = 12_000  # the search takes the square of this


class HardNegatives:
    """For each term of `sampler`, the nearest terms that mean something else, by the vectors that
    `encode` gives for their positions. They bring that `share` of a batch's pairs, except in a
    thesaurus, where a near term is most often a synonym that it doesn't list."""

    def __init__(
        self, sampler: PairSampler, share: float, encode: Callable[[Ints], Floats]
    ) -> None:
        self.pairs = sampler.synonyms
        self.share = 0 if sampler.is_thesaurus else share
        draws = self.pairs.weights.sum(axis=1)
        count = min(_MOST_TERMS, int(np.count_nonzero(draws))) if self.share else 0
        terms = np.argsort(-draws, kind="stable")[:count]
        self.table = np.full((len(draws), _NEGATIVES), -1)
        if count > _NEGATIVES:
            vectors = unit_rows(encode(terms))
            for block in row_blocks(count, 1024):
                cosines = vectors[block] @ vectors.T
                cosines[sampler.alike(terms[block], terms)] = -np.inf
                nearest = np.argpartition(cosines, -_NEGATIVES, axis=1)[:, -_NEGATIVES:]
                self.table[terms[block]] = terms[nearest]

    def draw(self, rng: np.random.Generator, count: int) -> Ints:
        """At most `count` pairs as a k x 2 array. Some end with another's hard negative."""
        plain = self.pairs.draw(rng, count - int(self.share * count), _RUN)
        firsts = np.resize(plain[:, 0], int(self.share * count) * bool(len(plain)))
        negatives = self.table[firsts, rng.integers(_NEGATIVES, size=len(firsts))]
        return np.vstack([plain, self.pairs.draw_for(rng, negatives[negatives >= 0])[:, ::-1]])
