"""A baseline: plain fine-tuning on sentences with a synonym swapped in, and nothing kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lexspec.data import Lexicon
from lexspec.data.base.settings import Count
from lexspec.data.encoders import TransformerEncoder
from lexspec.models.catalog import defaults_from
from lexspec.models.encoders.settings import Training
from lexspec.models.protocols import Supervision


@dataclass(frozen=True, kw_only=True)
@defaults_from("swap_finetune")
class SwapFinetune(Training):
    batch_size: Count

    def teach(
        self,
        encoder: TransformerEncoder,
        lexicon: Lexicon,
        keep: Sequence[str] | None = None,
        supervision: Supervision | None = None,
    ) -> TransformerEncoder:
        """A copy of `encoder` tuned on the synonyms of `lexicon`, swapped into the embedded
        sentences and those of `keep`. `supervision` takes reports and names a checkpoint."""
        from lexspec.models.encoders.losses import SwapLoss
        from lexspec.models.encoders.student import train

        loss = partial(SwapLoss, self.batch_size)
        return train(self, loss, encoder, lexicon, keep or (), supervision).result()
