"""Which of two words is the part? Of LEAR's score, only the lengths are asymmetric, so the answer
is the shorter vector. `lexicon=wordnet_parts` lists none of these pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexspec.data import Floats, Ints, Vectors
from lexspec.data.base.arrays import row_lengths
from lexspec.data.lexicons.parts import part_pairs
from lexspec.evaluation.lookup import pair_vectors
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes

_ROUNDING = 1e-6  # lengths closer than this differ only by float32's error


def ordered(items: Ints, parts: Floats, wholes: Floats) -> Outcomes:
    """Right where the whole has the larger value. A tie counts half."""
    signs = np.sign(wholes - parts) * ~np.isclose(parts, wholes, rtol=_ROUNDING, atol=0)
    return Outcomes(items, (signs + 1) / 2, np.ones(len(items)))


@dataclass(frozen=True)
class PartWhole:
    name: str
    split: str

    @property
    def pairs(self) -> Sequence[tuple[str, str]]:
        return part_pairs(self.split)

    @property
    def words(self) -> list[str]:
        return [word for pair in self.pairs for word in pair]

    def score(self, vectors: Vectors, options: Options) -> Score:
        items, parts, wholes, covered = pair_vectors(vectors, self.pairs, options.unknown)
        outcomes = ordered(items, row_lengths(parts), row_lengths(wholes))
        return replace(self.score_of(outcomes), covered=covered)

    def score_of(self, outcomes: Outcomes) -> Score:
        return Score.of(self.name, "accuracy", self.split, outcomes, len(self.pairs))


LOADERS: dict[str, Callable[[str], Benchmark]] = {
    "part_whole": lambda name: PartWhole(name, "test"),
    "part_whole_dev": lambda name: PartWhole(name, "dev"),
}
