"""The base class of Attract-Repel, PARAGRAM, LEAR and users' own margin losses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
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
        losses = self.losses(lexicon.align(vectors.words))
        return Vectors(vectors.words, self.finish(train(self, unit_rows(vectors.matrix), losses)))
