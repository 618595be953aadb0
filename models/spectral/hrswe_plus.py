"""HRSWE with a weight per relation, and contagion through words outside the vocabulary."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.arrays import entry_rows, with_values
from lexspec.data.base.settings import NonNegative, Share
from lexspec.models.base.limits import check_two_step_paths
from lexspec.models.base.memo import remember
from lexspec.models.catalog import defaults_from
from lexspec.models.graph.signed_graph import RelationWeights
from lexspec.models.spectral.twisting import Constraints, Twisting

_BYTES_PER_PAIR = 64


@dataclass(frozen=True, kw_only=True)
@defaults_from("hrswe_plus")
class HRSWEPlus(Twisting, RelationWeights):
    """With T the signed graph's rows for the vocabulary and D its degrees, Eq. 1 takes

    S0 - A0 = direct T,   F = T D^(-hub_power / 2),
    T1[i, j] = clip(contagion_scale F[i] . F[j] / (|F[i]| |F[j]|)^norm_power, -1, 1).
    """

    direct: NonNegative
    contagion_scale: NonNegative
    norm_power: Share
    hub_power: Share

    def constraints(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Constraints:
        n = len(vectors)
        aligned = remember(memo, "lexicon", lambda: lexicon.align(vectors.words, keep_outside=True))
        graph = self.signed_graph(vectors, aligned, memo)
        rows = sparse.csr_array(graph[:n])
        check_two_step_paths(rows, aligned.words, _BYTES_PER_PAIR)

        degrees = 1 + np.asarray(abs(graph).sum(axis=1))
        values = rows.data * degrees[rows.indices] ** (-self.hub_power / 2)
        lengths = np.sqrt(np.bincount(entry_rows(rows), values**2, n))
        features = with_values(rows, values / lengths[entry_rows(rows)] ** self.norm_power)
        # Real and imaginary parts carry the direct and the two-step weights on one pattern.
        both = sparse.csr_array(rows[:, :n] + (features @ features.T) * np.complex64(1j))
        direct = self.direct * both.data.real
        contagion = np.clip(self.contagion_scale * both.data.imag, -1, 1)
        pattern = with_values(both, contagion)
        return Constraints(pattern, np.maximum(direct, 0), np.maximum(-direct, 0), contagion)
