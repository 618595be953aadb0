"""HyperVec: Nguyen et al., "Hierarchical Embeddings for Hypernymy Detection and Directionality"
(EMNLP 2017)."""

from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Ints, Lexicon
from lexspec.data.base.compiled import kernel
from lexspec.data.base.settings import NonNegative, Real
from lexspec.data.corpus import Corpus
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.rows import mix
from lexspec.models.word2vec.cosine_steps import add_gradient, cosine
from lexspec.models.word2vec.trainer import LexiconTerm, Span, Word2Vec, draw_related, has_entries


@kernel
def order(
    vectors: Floats, words: Ints, hypernyms: Ints, contexts: Ints, theta: float, size: float
) -> None:
    """Move w toward u where cos(w, c) - cos(u, c) >= theta, and u toward w elsewhere.

    Each step is orthogonal to the vector, so a word that is often moved, a hypernym, grows long.
    """
    step = np.zeros((1, vectors.shape[1]), np.float32)
    for example in range(len(words)):
        moved, toward, context = words[example], hypernyms[example], contexts[example]
        if cosine(vectors, moved, context) - cosine(vectors, toward, context) < theta:
            moved, toward = toward, moved
        step[:] = 0
        add_gradient(step, vectors, moved, toward, 1.0)
        mix(vectors, moved, 1.0, step, 0, size)


@dataclass(frozen=True, kw_only=True)
@defaults_from("hypervec")
class HyperVec(Word2Vec):
    """Skip-gram, plus a step between a token and a hypernym that shares one of its contexts.

    One context and one hypernym are drawn per token. The authors visit them all, with steps of size
    1.
    """

    theta: Real
    step_size: NonNegative

    @property
    def reads(self) -> tuple[str, ...]:
        return ("hypernym", "transitive_hypernym")

    def terms(
        self, corpus: Corpus, lexicon: Lexicon, state: dict[str, Floats]
    ) -> list[LexiconTerm]:
        hypernyms = lexicon.entailments()
        if not hypernyms.nnz:
            return []
        specific, counts = has_entries(hypernyms), corpus.cooccurrence(self.window)

        def step(span: Span) -> None:
            tokens, rng = span.tokens, span.rng
            at, lines = np.flatnonzero(specific[tokens]), np.cumsum(tokens < 0)
            near = at + rng.integers(1, self.window + 1, len(at)) * rng.choice([-1, 1], len(at))
            near = np.clip(near, 0, len(tokens) - 1)
            valid = (lines[at] == lines[near]) & (tokens[near] >= 0) & (near != at)
            words, contexts = tokens[at[valid]], tokens[near[valid]]
            general = draw_related(hypernyms, words, rng)
            shared = counts.occur_together(general, contexts)
            order(
                state["inputs"],
                words[shared],
                general[shared],
                contexts[shared],
                self.theta,
                self.step_size,
            )

        return [step]
