"""A baseline: plain fine-tuning on sentences with a synonym swapped in, and nothing kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexspec.data import Lexicon
from lexspec.data.base.settings import Count
from lexspec.data.encoders import TransformerEncoder
from lexspec.models.catalog import defaults_from
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.settings import Training
from lexspec.models.encoders.training.texts import TrainingTexts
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
        from lexspec.models.encoders.training.student import Student
        from lexspec.models.encoders.training.swap_loss import RankingLoss
        from lexspec.models.encoders.training.teaching import identity_of

        texts = TrainingTexts(keep or ())
        student, sampler = Student(self, encoder, texts), PairSampler.of(lexicon, texts.documents)
        if sampler.synonyms:
            loss = RankingLoss(student, sampler, self.batch_size)
            student.train([loss], supervision, lambda: identity_of(student, lexicon), whiten=False)
        return student.result()
