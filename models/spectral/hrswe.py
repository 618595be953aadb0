"""HRSWE: Ren and Du, "Specializing Word Vectors by Spectral Decomposition on Heterogeneously
Twisted Graphs" (COLING 2020). One class covers HRSWE-1 to 3 and the RSWE baselines."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data import Lexicon, Sparse, Vectors
from lexspec.data.base.arrays import with_values
from lexspec.data.base.settings import NonNegative
from lexspec.models.base.limits import check_two_step_paths
from lexspec.models.base.memo import remember
from lexspec.models.catalog import defaults_from
from lexspec.models.spectral.twisting import Constraints, Twisting

# One integer product counts three kinds of path at once, in separate bit fields. On WordNet that
# takes a quarter of the time of three products that are then aligned to one pattern.
_FIELD = 20
_SYNONYM_FLAG, _ANTONYM_FLAG = 1 << 60, 1 << 61
_BYTES_PER_PAIR = 72


@dataclass(frozen=True, kw_only=True)
@defaults_from("hrswe3")
class HRSWE(Twisting):
    """Eq. 1, with the contagion T1 = clip((a S0 - b A0)^2, -1, 1). docs/methods.md has the rest."""

    a: NonNegative
    b: NonNegative
    contagion: bool
    tie_betas: bool

    @property
    def repulsion(self) -> float:
        return self.beta1 if self.tie_betas else self.beta2

    def constraints(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Constraints:
        pattern, synonyms, antonyms, paths = remember(
            memo, f"paths {self.contagion}", lambda: self._count_paths(lexicon.align(vectors.words))
        )
        weights = np.array([self.a**2, -self.a * self.b, self.b**2], np.float32)
        return Constraints(pattern, synonyms, antonyms, np.clip(weights @ paths, -1, 1))

    def _count_paths(self, lexicon: Lexicon) -> tuple[Sparse, Any, Any, Any]:
        """Return the pairs that Eq. 1 changes, and their entries of S0, A0, S0 S0, S0 A0 + A0 S0
        and A0 A0."""
        synonyms, antonyms = (m.astype(np.int64) for m in (lexicon.synonyms, lexicon.antonyms))
        packed = synonyms * _SYNONYM_FLAG + antonyms * _ANTONYM_FLAG
        if self.contagion:
            links = sparse.csr_array(synonyms + antonyms * (1 << _FIELD))
            check_two_step_paths(links, lexicon.words, _BYTES_PER_PAIR)
            packed = packed + links @ links
        paths = np.empty((3, packed.nnz), np.float32)
        for kind in range(3):
            paths[kind] = (packed.data >> (kind * _FIELD)) & ((1 << _FIELD) - 1)
        pattern = with_values(sparse.csr_array(packed), paths[0])
        return pattern, packed.data & _SYNONYM_FLAG > 0, packed.data & _ANTONYM_FLAG > 0, paths
