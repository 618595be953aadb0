"""Vector lengths that say which of two words is the part: the whole is longer."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from lexspec.data import Floats, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.settings import NonNegative, Positive
from lexspec.models.catalog import defaults_from


@dataclass(frozen=True, kw_only=True)
@defaults_from("part_lengths")
class PartLengths:
    """Each word keeps its direction and gets the length exp(length_scale * g). The levels g
    minimize

        sum (g[whole] - g[part] - 1)^2 + sum (g[a] - g[b])^2 + ridge |g - guess X b|^2,

    with each pair weighted by its strength. The second sum is over synonyms and hypernyms, because
    a kind of wheel is a part too. X b is a guess from the word's unit vector, by ridge regression
    on the listed parts and wholes.
    """

    synonym: NonNegative
    hypernym: NonNegative
    ridge: Positive
    guess: NonNegative
    guess_ridge: Positive
    length_scale: Positive

    @property
    def reads(self) -> tuple[str, ...]:
        return ("part_holonym", *(name for name in ("synonym", "hypernym") if getattr(self, name)))

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        aligned, matrix = lexicon.align(vectors.words, keep_outside=True), unit_rows(vectors.matrix)
        wholes, size = aligned.strengths("part_holonym"), len(aligned.words)
        prior = np.zeros(size)
        prior[: len(vectors)] = self.guess * self._guesses(matrix, wholes)
        ties = wholes + self.hypernym * aligned.strengths("hypernym")
        ties = ties + ties.T + self.synonym * aligned.strengths("synonym")
        diagonal = ties.sum(axis=1, dtype=float) + self.ridge
        levels, _ = linalg.cg(
            sparse.diags_array(diagonal) - ties,
            wholes.sum(axis=0) - wholes.sum(axis=1) + self.ridge * prior,
            rtol=1e-6,
            M=sparse.diags_array(1 / diagonal),
        )
        matrix *= np.exp(np.clip(self.length_scale * levels[: len(vectors)], -20, 20))[:, None]
        return Vectors(vectors.words, matrix)

    def _guesses(self, unit: Floats, wholes: Sparse) -> Floats:
        parts, holders = wholes[: len(unit), : len(unit)].nonzero()
        steps = (unit[holders] - unit[parts]).astype(np.float64)
        gram = steps.T @ steps + self.guess_ridge * np.eye(unit.shape[1])
        guesses = unit @ np.linalg.solve(gram, steps.sum(axis=0)).astype(np.float32)
        return np.asarray(guesses - guesses.mean())  # a word without a vector gets 0
