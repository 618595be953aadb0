"""LEAR: Vulić and Mrkšić, "Specialising Word Vectors for Lexical Entailment" (NAACL 2018)."""

from dataclasses import dataclass, replace

import numpy as np

from lexspec.data import Floats, Lexicon
from lexspec.data.base.arrays import without
from lexspec.data.base.settings import NonNegative
from lexspec.data.words.relations import SIGNED, SYNONYM_LIKE
from lexspec.models.catalog import defaults_from
from lexspec.models.margin.attract_repel import AttractRepel
from lexspec.models.margin.loss import PairLoss


@dataclass(frozen=True, kw_only=True)
@defaults_from("lear")
class Lear(AttractRepel):
    """Attract-Repel plus batches of (hyponym, hypernym) pairs, which also make the hypernym the
    longer vector (the paper's distance D2). The authors' doubled repel loss is not copied."""

    hypernym_margin: NonNegative

    @property
    def reads(self) -> tuple[str, ...]:
        return (*SIGNED, "transitive_hypernym")

    def losses(self, lexicon: Lexicon) -> list[PairLoss]:
        antonyms = lexicon.antonyms
        synonyms = without(lexicon.union(set(SYNONYM_LIKE) - {"hypernym"}), antonyms)
        ordered = without(lexicon.entailments(), synonyms + antonyms)
        attract, repel = self.pair_losses(synonyms, antonyms)
        attract = replace(attract, anchored="raw")
        entail = replace(
            attract,
            pairs=np.column_stack(ordered.nonzero()),
            margin=self.hypernym_margin,
            orders_lengths=True,
        )
        return [attract, repel, entail]

    def finish(self, fitted: Floats) -> Floats:
        return fitted
