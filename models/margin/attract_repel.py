"""Attract-Repel: Mrkšić et al., "Semantic Specialization of Distributional Word Vector Spaces
using Monolingual and Cross-Lingual Constraints" (TACL 2017)."""

from dataclasses import dataclass

from scipy import sparse

from lexspec.data import Lexicon, Sparse
from lexspec.data.base.arrays import indicator, upper_pairs, without
from lexspec.data.base.settings import NonNegative
from lexspec.models.base.limits import check_two_step_paths
from lexspec.models.catalog import defaults_from
from lexspec.models.margin.base import MarginMethod
from lexspec.models.margin.loss import PairLoss


@dataclass(frozen=True, kw_only=True)
@defaults_from("attract_repel")
class AttractRepel(MarginMethod):
    """Unlike in the authors' code, a short last batch is trained too, so that a small lexicon is
    not ignored."""

    repel_margin: NonNegative
    contagion: bool

    def losses(self, lexicon: Lexicon) -> list[PairLoss]:
        return self.pair_losses(*self.constraints(lexicon))

    def constraints(self, lexicon: Lexicon) -> tuple[Sparse, Sparse]:
        synonyms, antonyms = lexicon.synonyms, lexicon.antonyms
        if self.contagion:
            signed = sparse.csr_array(synonyms - antonyms)
            check_two_step_paths(signed, lexicon.words, 40)
            inferred = without(sparse.csr_array(signed @ signed), signed)
            synonyms, antonyms = (
                indicator(synonyms + (inferred > 0)),
                indicator(antonyms + (inferred < 0)),
            )
        return synonyms, antonyms

    def pair_losses(self, synonyms: Sparse, antonyms: Sparse) -> list[PairLoss]:
        # The authors' code adds the whole batch's penalty to each of its pairs.
        anchoring = self.lam * self.batch_size
        return [
            PairLoss(
                pairs=upper_pairs(synonyms), sign=1, margin=self.attract_margin, anchoring=anchoring
            ),
            PairLoss(
                pairs=upper_pairs(antonyms), sign=-1, margin=self.repel_margin, anchoring=anchoring
            ),
        ]
