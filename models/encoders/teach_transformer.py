"""Teaching a transformer from a lexicon alone, while it distills from its own former self."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lexspec.data import Lexicon
from lexspec.data.encoders import TransformerEncoder
from lexspec.models.encoders.settings import LessonPlan
from lexspec.models.protocols import Supervision


@dataclass(frozen=True, kw_only=True)
class TeachTransformer(LessonPlan):
    def teach(
        self,
        encoder: TransformerEncoder,
        lexicon: Lexicon,
        keep: Sequence[str] | None = None,
        supervision: Supervision | None = None,
    ) -> TransformerEncoder:
        """A copy of `encoder` that knows `lexicon`, and has moved the texts to `keep` little.
        `supervision` takes reports and names a checkpoint."""
        from lexspec.models.encoders.losses import LessonLoss
        from lexspec.models.encoders.student import train

        return train(self, partial(LessonLoss, self), encoder, lexicon, keep or (), supervision)
