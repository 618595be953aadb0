"""Eq. 1 of the HRSWE paper, for any way of turning a lexicon into its S and A matrices.

The paper's word for adding the lexicon's terms to the similarity matrix W is "twisting".
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import entry_rows, with_values
from lexspec.data.base.memory import require_memory
from lexspec.data.base.settings import Device, NonNegative
from lexspec.models.base.memo import remember
from lexspec.models.kernels.backend import backend_for
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import Term
from lexspec.models.spectral import similarity as similarities
from lexspec.models.spectral.eigensolver import embedding
from lexspec.models.spectral.similarity import Similarity
from lexspec.models.spectral.twisted import TwistedMatrix, standardized


@dataclass(frozen=True, eq=False)
class Constraints:
    """For each entry of the symmetric `pattern`: S0, A0 and the signed contagion T1."""

    pattern: Sparse
    synonyms: Floats
    antonyms: Floats
    contagion: Floats


@dataclass(frozen=True, kw_only=True)
class Twisting(ABC):
    """`standardize` adds the two steps that the authors' code takes and their paper omits.
    Without `heterogeneous`, every pair is twisted in proportion to W itself, as in RSWE."""

    beta0: NonNegative
    beta1: NonNegative
    beta2: NonNegative
    heterogeneous: bool
    standardize: bool
    device: Device = "cpu"
    terms_add_up_to: ClassVar[str] = "sum: the pair's entry in Eq. 1"

    @property
    def repulsion(self) -> float:
        return self.beta2

    @abstractmethod
    def constraints(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Constraints:
        """Return S0, A0 and T1. If `pattern` has the same positions as in an earlier call, W's
        entries are reused."""

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self._fit(vectors, lexicon, {}, for_a_trial=False)

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        return self._fit(vectors, lexicon, memo, for_a_trial=True)

    def _fit(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any], *, for_a_trial: bool
    ) -> Vectors:
        covered = remember(memo, "covered", lambda: _covered(vectors, lexicon))
        solved = self._solve(covered, lexicon, memo)
        # No score depends on the rotation, which would take a sixth of a trial's time.
        if len(solved) and not (for_a_trial and covered is vectors):
            solved = rotated_onto(solved, covered.matrix)
        if covered is vectors:
            return Vectors(vectors.words, solved)
        mapped = WordMap.fit(covered.matrix, solved).apply(vectors.matrix)
        mapped[vectors.find(covered.words)] = unit_rows(solved)
        return Vectors(vectors.words, mapped)

    def explain(self, vectors: Vectors, lexicon: Lexicon, left: int, right: int) -> list[Term]:
        words = [vectors.words[left], vectors.words[right]]
        covered = _covered(vectors, lexicon)
        if not all(word in covered for word in words):
            return []
        i, j = (covered.index[word] for word in words)
        found = self.constraints(covered, lexicon, {})
        entries = slice(*found.pattern.indptr[i : i + 2])
        here = found.pattern.indices[entries] == j
        s0, a0, t1 = (
            float(values[entries][here].sum())
            for values in (found.synonyms, found.antonyms, found.contagion)
        )
        similarity = Similarity.of(covered.matrix, self.standardize)
        w = float(similarity.features[i] @ similarity.features[j])
        pull, push = self._strengths(similarity, w)
        up, down = ("(Wmax - W)", "(W - Wmin)") if self.heterogeneous else ("W", "W")
        return [
            Term("input: beta0 W", self.beta0 * w),
            Term(f"synonyms: beta1 {up} S0", pull * s0),
            Term(f"contagion: beta1 {up} S1", pull * max(t1, 0)),
            Term(f"antonyms: -beta2 {down} A0", -push * a0),
            Term(f"contagion: -beta2 {down} A1", -push * max(-t1, 0)),
        ]

    def _strengths(self, similarity: Similarity, w: Any) -> tuple[Any, Any]:
        if not self.heterogeneous:
            return self.beta1 * w, self.repulsion * w
        return self.beta1 * (similarity.largest - w), self.repulsion * (w - similarity.smallest)

    def _twisted(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> TwistedMatrix:
        found = self.constraints(vectors, lexicon, memo)
        similarity = remember(
            memo, f"W {self.standardize}", lambda: Similarity.of(vectors.matrix, self.standardize)
        )
        features, pattern = similarity.features, found.pattern
        known_pattern, known_similarity, w = memo.get("entries", (None, None, None))
        if known_similarity is not similarity or not _same_positions(known_pattern, pattern):
            w = similarity.entries(entry_rows(pattern), pattern.indices)
            memo["entries"] = pattern, similarity, w
        pull, push = self._strengths(similarity, w) if pattern.nnz else (w, w)
        pull *= found.synonyms + np.maximum(found.contagion, 0)
        push *= found.antonyms - np.minimum(found.contagion, 0)
        twist = with_values(pattern, pull - push)
        if self.standardize:
            return standardized(features, similarity.column_squares, self.beta0, twist, w)
        return TwistedMatrix(features * np.float32(np.sqrt(self.beta0)), twist)

    def _solve(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Floats:
        if not len(vectors):
            return vectors.matrix.copy()
        backend = backend_for(self.device)
        size = 64 * vectors.matrix.size
        for device in dict.fromkeys(("cpu", self.device)):
            require_memory(size, "the spectral solve", "Use --limit, or model=diffusion.", device)
        twisted = self._twisted(vectors, lexicon, memo)
        solved = embedding(twisted, vectors.dim, backend)
        solved[_untouched_zeros(vectors.matrix, twisted.sparse)] = 0
        return solved


def _same_positions(one: Sparse, other: Sparse) -> bool:
    return one is other or (
        np.array_equal(one.indptr, other.indptr) and np.array_equal(one.indices, other.indices)
    )


def _untouched_zeros(matrix: Floats, twist: Sparse) -> Ints:
    """Find the zero rows that are in no pair. Centering would wrongly give them a direction."""
    zeros = np.flatnonzero(~matrix.any(axis=1))
    rows = twist[zeros]
    owners = entry_rows(rows)
    return np.delete(zeros, owners[rows.indices != zeros[owners]])


def rotated_onto(matrix: Floats, target: Floats) -> Floats:
    """Rotate `matrix` to fit `target` (orthogonal Procrustes, with all words weighing the same). No
    cosine changes."""
    left, _, right = np.linalg.svd(unit_rows(matrix).T @ unit_rows(target))
    return np.asarray(matrix @ (left @ right))


def _covered(vectors: Vectors, lexicon: Lexicon) -> Vectors:
    """Return the words to solve for: all, or in a large vocabulary those in the lexicon's pairs.

    If those are few, the vocabulary's first words are added, so that the map has enough to learn
    from.
    """
    if len(vectors) <= similarities.MOST_WORDS:
        return vectors
    aligned = lexicon.align(vectors.words)
    rows = np.flatnonzero(np.diff((aligned.synonyms + aligned.antonyms).indptr))
    padding = max(similarities.MOST_WORDS // 5 - len(rows), 0)
    return vectors.take(np.union1d(rows, np.arange(padding)))
