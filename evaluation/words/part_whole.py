"""Which of two words is the part, and which the whole? The part should have the shorter vector.

That is how LEAR's score tells direction. `lexicon=wordnet_parts` lists none of these pairs.
"""

from collections.abc import Sequence

import numpy as np

from lexspec.data import Floats, Ints, Vectors
from lexspec.data.base.arrays import row_lengths
from lexspec.data.lexicons.parts import part_pairs
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words.rated import covered_pairs, pair_vectors

_ROUNDING = 1e-6  # lengths closer than this differ only by float32's error


def ordered(items: Ints, parts: Floats, wholes: Floats) -> Outcomes:
    """Count an item as right if the whole has the larger value. A tie counts half."""
    signs = np.sign(wholes - parts) * ~np.isclose(parts, wholes, rtol=_ROUNDING, atol=0)
    return Outcomes(items, (signs + 1) / 2, np.ones(len(items)))


class PartWhole(BenchmarkBase):
    @property
    def pairs(self) -> Sequence[tuple[str, str]]:
        return part_pairs(self.split)

    @property
    def words(self) -> list[str]:
        return [word for pair in self.pairs for word in pair]

    def score(self, vectors: Vectors, options: Options) -> Score:
        items, parts, wholes = pair_vectors(vectors, self.pairs, options.unknown)
        covered = covered_pairs(vectors, self.pairs, options)
        outcomes = ordered(items, row_lengths(parts), row_lengths(wholes))
        return self.score_of(outcomes, len(self.pairs), covered=covered)
