"""An asymmetric diffusion: directions say how alike two words are, and lengths how general."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from lexspec.data import Floats, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.settings import NonNegative, Positive
from lexspec.models.base.memo import remember
from lexspec.models.catalog import defaults_from
from lexspec.models.graph.diffusion import Diffusion
from lexspec.models.maps.word_map import WordMap


@dataclass(frozen=True, kw_only=True)
@defaults_from("diffusion_entail")
class EntailmentDiffusion(Diffusion):
    """Diffusion, after which each word gets the length exp(length_scale * generality).

    LEAR's score reads those lengths. The graph also has the `transitive_hypernym` pairs.
    """

    transitive_hypernym: NonNegative
    length_scale: NonNegative
    length_ridge: Positive

    @property
    def attracting(self) -> tuple[str, ...]:
        return (*super().attracting, "transitive_hypernym")

    def specialize_and_map(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]
    ) -> tuple[Vectors, WordMap]:
        directions, word_map = super().specialize_and_map(vectors, lexicon, memo)
        aligned = remember(memo, "outside", lambda: lexicon.align(vectors.words, keep_outside=True))
        hypernyms = sparse.csr_array(
            aligned.strengths("hypernym").maximum(aligned.strengths("transitive_hypernym"))
        )
        levels = generality(hypernyms, self.length_ridge)[: len(vectors)]
        seen = ((hypernyms.sum(axis=0) + hypernyms.sum(axis=1)) > 0)[: len(vectors)]
        # A word with no hypernym pair gets the level that its input vector predicts.
        unit = unit_rows(vectors.matrix)
        gram = unit[seen].T @ unit[seen] + 10 * np.eye(vectors.dim)
        slopes = np.linalg.solve(gram, unit[seen].T @ levels[seen]).astype(np.float32)
        lengths = np.exp(
            np.clip(self.length_scale * np.where(seen, levels, unit @ slopes), -20, 20)
        )
        directions.matrix[:] *= lengths[:, None]
        return directions, word_map


def generality(hypernyms: Sparse, ridge: float) -> Floats:
    """Return the levels g that minimize sum weight (g[hypernym] - g[word] - 1)^2 + ridge |g|^2."""
    received, given = (np.asarray(hypernyms.sum(axis=axis), float) for axis in (0, 1))
    diagonal = received + given + ridge
    laplacian = sparse.diags_array(diagonal) - hypernyms - hypernyms.T
    levels, _ = linalg.cg(
        laplacian, received - given, rtol=1e-5, M=sparse.diags_array(1 / diagonal)
    )
    return np.asarray(levels, np.float32)
