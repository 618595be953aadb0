"""PARAGRAM: Wieting et al., "From Paraphrase Database to Compositional Paraphrase Model and
Back" (TACL 2015)."""

from dataclasses import dataclass

from lexspec.data import Lexicon
from lexspec.data.base.arrays import upper_pairs
from lexspec.data.words.relations import SYNONYM_LIKE
from lexspec.models.catalog import defaults_from
from lexspec.models.margin.base import MarginMethod
from lexspec.models.margin.loss import PairLoss


@dataclass(frozen=True, kw_only=True)
@defaults_from("paragram")
class Paragram(MarginMethod):
    """Minimizes the batch mean of the attract term, and uses no antonyms.

    Only the batch's words are pulled back toward the input. The authors' code pulls every word at
    every step.
    """

    @property
    def reads(self) -> tuple[str, ...]:
        return SYNONYM_LIKE

    def losses(self, lexicon: Lexicon) -> list[PairLoss]:
        loss = PairLoss(
            pairs=upper_pairs(lexicon.synonyms),
            sign=1,
            margin=self.attract_margin,
            anchoring=self.lam * self.batch_size,
            anchored="raw",
            scale=1 / self.batch_size,
        )
        return [loss]
