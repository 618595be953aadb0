"""The base class of Attract-Repel, PARAGRAM, LEAR and users' own margin losses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
from lexspec.models.base.memo import remember
from lexspec.models.margin.loss import PairLoss
from lexspec.models.margin.settings import MarginSettings
from lexspec.models.margin.trainer import train


@dataclass(frozen=True, kw_only=True)
class MarginMethod(MarginSettings, ABC):
    """A subclass implements `losses`. Inputs are scaled to unit length first, so one learning rate
    suits any vectors."""

    @abstractmethod
    def losses(self, lexicon: Lexicon) -> list[PairLoss]:
        """Return the losses to minimize. `lexicon` is aligned with the vectors."""

    def finish(self, fitted: Floats) -> Floats:
        return unit_rows(fitted, out=fitted)

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self._trained(vectors, lexicon.align(vectors.words))

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        """Aligning a wordnet takes as long as a small trial does, so a search does it once."""
        if type(self).specialize is not MarginMethod.specialize:  # a user's own
            return self.specialize(vectors, lexicon)
        aligned = remember(memo, "aligned lexicon", lambda: lexicon.align(vectors.words))
        return self._trained(vectors, aligned)

    def _trained(self, vectors: Vectors, aligned: Lexicon) -> Vectors:
        losses = self.losses(aligned)
        return Vectors(vectors.words, self.finish(train(self, unit_rows(vectors.matrix), losses)))
