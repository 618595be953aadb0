"""The settings that the margin methods share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
from lexspec.data.base.errors import import_extra
from lexspec.data.base.settings import Count, Device, NonNegative, Positive, Share
from lexspec.models.margin.loss import PairLoss


@dataclass(frozen=True, kw_only=True)
class MarginMethod(ABC):
    """Inputs are scaled to unit length, so one learning rate suits any vectors."""

    attract_margin: NonNegative = 0.6
    batch_size: Count = 50
    epochs: Count = 5
    lam: NonNegative = 1e-9
    learning_rate: Positive = 0.05
    random_negatives: Share = 0.5
    clip: Positive = 2.0
    seed: int = 0
    device: Device = "cpu"

    @abstractmethod
    def losses(self, lexicon: Lexicon) -> list[PairLoss]:
        """For a lexicon that is aligned with the vectors."""

    def finish(self, fitted: Floats) -> Floats:
        return unit_rows(fitted, out=fitted)

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        import_extra("torch", "torch")
        from lexspec.models.margin.trainer import train

        losses = self.losses(lexicon.align(vectors.words))
        return Vectors(vectors.words, self.finish(train(self, unit_rows(vectors.matrix), losses)))
