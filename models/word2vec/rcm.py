"""RCM: Yu and Dredze, "Improving Lexical Embeddings with Semantic Knowledge" (ACL 2014)."""

from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Lexicon
from lexspec.data.base.settings import NonNegative
from lexspec.data.corpus import Corpus
from lexspec.data.words.relations import SYNONYM_LIKE
from lexspec.models.catalog import defaults_from
from lexspec.models.word2vec.kernel import train_pairs
from lexspec.models.word2vec.trainer import LexiconTerm, Span, Word2Vec


@dataclass(frozen=True, kw_only=True)
@defaults_from("rcm")
class RCM(Word2Vec):
    """CBOW, and each synonym predicts its partner, with output vectors on both sides as in the
    authors' code. Their mix of the two depends on thread timing; here it is `pairs_per_token`."""

    pair_rate: NonNegative
    pairs_per_token: NonNegative

    @property
    def reads(self) -> tuple[str, ...]:
        return SYNONYM_LIKE

    def terms(
        self, corpus: Corpus, lexicon: Lexicon, state: dict[str, Floats]
    ) -> list[LexiconTerm]:
        words, partners = lexicon.synonyms.nonzero()

        def step(span: Span) -> None:
            drawn = span.rng.integers(len(words), size=int(self.pairs_per_token * len(span.tokens)))
            targets = span.rng.choice(span.noise, (len(drawn), 1 + self.negatives))
            targets[:, 0] = words[drawn]
            rate = np.float32(self.pair_rate * span.rate / self.learning_rate)
            train_pairs(state["outputs"], partners[drawn], state["outputs"], targets, rate)

        return [step] if len(words) else []
