"""mLCM: Pham, Lazaridou and Baroni, "A Multitask Objective to Inject Lexical Contrast into
Distributional Semantics" (ACL 2015)."""

from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Ints, Lexicon
from lexspec.data.base.arrays import without
from lexspec.data.base.compiled import kernel
from lexspec.data.base.settings import Count, NonNegative
from lexspec.data.corpus import Corpus
from lexspec.data.words.relations import ANTONYM_LIKE
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.rows import mix
from lexspec.models.word2vec.cosine_steps import add_gradient, cosine
from lexspec.models.word2vec.trainer import LexiconTerm, Span, Word2Vec, draw_related, has_entries


@kernel
def contrast(
    vectors: Floats, words: Ints, synonyms: Ints, antonyms: Ints, margin: float, rate: float
) -> None:
    """Descend the sum over s of [margin - cos(w, s) + cos(w, a)]+ in w alone. A negative entry
    of `synonyms` is skipped."""
    step = np.zeros((1, vectors.shape[1]), np.float32)
    for example in range(len(words)):
        word, violations = words[example], 0
        needed = margin + cosine(vectors, word, antonyms[example])
        step[:] = 0
        for synonym in synonyms[example]:
            if synonym >= 0 and cosine(vectors, word, synonym) < needed:
                add_gradient(step, vectors, word, synonym, 1.0)
                violations += 1
        if violations:
            add_gradient(step, vectors, word, antonyms[example], -violations)
            mix(vectors, word, 1.0, step, 0, rate)


@dataclass(frozen=True, kw_only=True)
@defaults_from("mlcm")
class MLCM(Word2Vec):
    """Skip-gram, and each token that has an antonym is moved to prefer its synonyms to it.

    Both are drawn from all the word's senses rather than from one synset, so that any lexicon
    works. `rate_factor` scales this term alone; in the first author's code it leaks into skip-gram.
    """

    margin: NonNegative
    rate_factor: NonNegative
    synonyms: Count

    @property
    def reads(self) -> tuple[str, ...]:
        return ("synonym", "similar", "paraphrase", *ANTONYM_LIKE)

    def terms(
        self, corpus: Corpus, lexicon: Lexicon, state: dict[str, Floats]
    ) -> list[LexiconTerm]:
        antonyms = lexicon.antonyms
        synonyms = without(lexicon.union(("synonym", "similar", "paraphrase")), antonyms)
        contrasted = has_entries(antonyms) & has_entries(synonyms)

        def step(span: Span) -> None:
            words = span.tokens[contrasted[span.tokens]]
            drawn = np.sort(
                draw_related(synonyms, np.tile(words[:, None], self.synonyms), span.rng)
            )
            drawn[:, 1:][drawn[:, 1:] == drawn[:, :-1]] = -1
            opposites = draw_related(antonyms, words, span.rng)
            contrast(
                state["inputs"], words, drawn, opposites, self.margin, self.rate_factor * span.rate
            )

        return [step] if contrasted.any() else []
