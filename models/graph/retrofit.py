"""Retrofitting: Faruqui et al., "Retrofitting Word Vectors to Semantic Lexicons" (NAACL 2015)."""

from dataclasses import dataclass

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.data.base.settings import Count, Positive
from lexspec.data.base.threads import in_ranges
from lexspec.data.words.relations import SYNONYM_LIKE
from lexspec.models.catalog import defaults_from


@dataclass(frozen=True, kw_only=True)
@defaults_from("retrofit")
class Retrofit:
    """x_i = (anchor_weight x0_i + the mean of its neighbors) / (anchor_weight + 1).

    Words are updated in place and in vocabulary order; the authors' order is arbitrary.
    `relation` names one relation; by default every synonym-like one counts.
    """

    relation: str | None
    anchor_weight: Positive
    sweeps: Count

    @property
    def reads(self) -> tuple[str, ...]:
        return SYNONYM_LIKE if self.relation is None else (self.relation,)

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        from lexspec.models.kernels.sparse import STRIP, sweep_toward_neighbors

        aligned = lexicon.align(vectors.words)
        links = aligned.synonyms if self.relation is None else aligned.matrix(self.relation)
        start = unit_rows(vectors.matrix)
        fitted = start.copy()

        # Coordinates are independent, so each thread runs all sweeps on its own columns.
        def sweep_strips(first: int, stop: int) -> None:
            band = first * STRIP, min(stop * STRIP, vectors.dim)
            for _ in range(self.sweeps):
                sweep_toward_neighbors(
                    links.indptr, links.indices, start, fitted, self.anchor_weight, *band
                )

        in_ranges(sweep_strips, -(-vectors.dim // STRIP))
        return Vectors(vectors.words, fitted)
