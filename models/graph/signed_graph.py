"""A lexicon as one signed, weighted graph."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from scipy import sparse

from lexspec.data import Lexicon, Sparse, Vectors
from lexspec.data.base.arrays import no_pairs, with_values, without
from lexspec.data.base.settings import NonNegative
from lexspec.data.words.relations import ANTONYM_LIKE, DIRECTED, SYNONYM_LIKE
from lexspec.models.base.memo import remember
from lexspec.models.graph.doubt import doubts


@dataclass(frozen=True, kw_only=True)
class RelationWeights:
    """A pair weighs the sum over its relations of weight * strength ** `strength_power`.

    That is scaled by 1 - `discount` * max(0, 2 doubt - 1), so above 1 the most doubtful pairs
    change sign. See `lexspec.models.graph.doubt`.
    """

    synonym: NonNegative
    similar: NonNegative
    verb_group: NonNegative
    hypernym: NonNegative
    paraphrase: NonNegative
    derivation: NonNegative
    antonym: NonNegative
    indirect_antonym: NonNegative
    thesaurus_antonym: NonNegative
    strength_power: NonNegative
    discount: Annotated[float, Field(ge=0, le=4)]

    @property
    def attracting(self) -> tuple[str, ...]:
        return (*SYNONYM_LIKE, "derivation")

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(name for name in (*self.attracting, *ANTONYM_LIKE) if getattr(self, name))

    def signed_graph(self, vectors: Vectors, aligned: Lexicon, memo: dict[str, Any]) -> Sparse:
        """Return the symmetric graph over `aligned.words`. A pair with both signs is an antonym."""
        size = len(aligned.words)

        def summed(relations: tuple[str, ...]) -> Sparse:
            total = no_pairs(size)
            for relation in relations:
                if (weight := getattr(self, relation)) and relation in aligned.relations:
                    stored = aligned.strengths(relation)
                    part = with_values(stored, weight * stored.data**self.strength_power)
                    total = total + (part.maximum(part.T) if relation in DIRECTED else part)
            return total

        attracting = without(summed(self.attracting), aligned.antonyms)
        graph = sparse.csr_array(attracting - summed(ANTONYM_LIKE))
        if self.discount:
            excess = remember(memo, "doubts", lambda: doubts(vectors, aligned).excess(size))
            graph = sparse.csr_array(graph - np.float32(self.discount) * (graph * excess))
        return graph
