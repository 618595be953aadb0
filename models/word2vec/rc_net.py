"""R-NET, C-NET and RC-NET: Xu et al., "RC-NET: A General Framework for Incorporating Knowledge
into Word Representations" (CIKM 2014). A reconstruction: neither the code nor the full text was
available, so the losses follow the paper's outline and the weights are tuned here."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Lexicon
from lexspec.data.base.compiled import kernel
from lexspec.data.base.settings import NonNegative
from lexspec.data.corpus import Corpus
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.rows import dot, mix
from lexspec.models.word2vec.trainer import LexiconTerm, Span, Word2Vec, draw_related, has_entries


@kernel
def translate(
    vectors: Floats, logits: Floats, triples: Ints, corrupted: Ints, gamma: float, rate: float
) -> None:
    """Descend [gamma + |h + r - t| - |h' + r - t'|]+, where r = tanh(logits / 2) lies in (-1, 1).

    Rows of `triples` and `corrupted` are (head, relation, tail).
    """
    offsets = np.tanh(logits / 2).astype(np.float32)
    pulls = np.zeros_like(offsets)
    gaps = np.zeros((2, vectors.shape[1]), np.float32)
    lengths = np.empty(2)
    for example in range(len(triples)):
        for side, (head, relation, tail) in enumerate((triples[example], corrupted[example])):
            mix(gaps, side, 0.0, vectors, head, 1.0)
            mix(gaps, side, 1.0, offsets, relation, 1.0)
            mix(gaps, side, 1.0, vectors, tail, -1.0)
            lengths[side] = np.sqrt(dot(gaps, side, gaps, side)) + 1e-9
        if gamma + lengths[0] > lengths[1]:
            for side, (head, relation, tail) in enumerate((triples[example], corrupted[example])):
                step = (2 * side - 1) * rate / lengths[side]
                mix(vectors, head, 1.0, gaps, side, step)
                mix(vectors, tail, 1.0, gaps, side, -step)
                mix(pulls, relation, 1.0, gaps, side, step)
    # A relation is in many triples, so it takes one step: their sum over the root of their number.
    logits += pulls * (1 - offsets**2) / np.float32(2 * np.sqrt(len(triples) + 1))


@kernel
def gather(vectors: Floats, words: Ints, others: Ints, rate: float) -> None:
    """Descend |x_i - x_j|, stopping at the midpoint."""
    gap = np.zeros((1, vectors.shape[1]), np.float32)
    for example in range(len(words)):
        mix(gap, 0, 0.0, vectors, words[example], 1.0)
        mix(gap, 0, 1.0, vectors, others[example], -1.0)
        step = min(rate / (np.sqrt(dot(gap, 0, gap, 0)) + 1e-9), 0.5)
        mix(vectors, words[example], 1.0, gap, 0, -step)
        mix(vectors, others[example], 1.0, gap, 0, step)


@dataclass(frozen=True, kw_only=True)
@defaults_from("rc_net")
class RCNet(Word2Vec):
    """Skip-gram plus `alpha` times a translation loss on `relations`, and `beta` times the distance
    between words of one category, which is one of WordNet's lexicographer files."""

    alpha: NonNegative
    beta: NonNegative
    gamma: NonNegative
    relations: tuple[str, ...]
    steps_per_token: NonNegative

    @property
    def reads(self) -> tuple[str, ...]:
        return self.relations if self.alpha else ()

    def terms(
        self, corpus: Corpus, lexicon: Lexicon, state: dict[str, Floats]
    ) -> list[LexiconTerm]:
        vectors = state["inputs"]
        state["relations"] = np.zeros((len(self.relations), vectors.shape[1]), np.float32)
        found = [np.array(lexicon.matrix(relation).nonzero()) for relation in self.relations]
        triples = np.hstack(
            [np.empty((3, 0), int), *(np.insert(e, 1, k, axis=0) for k, e in enumerate(found))]
        ).T
        categories = lexicon.groups.get("category", sparse.csr_array((len(vectors), 0)))
        members, categorized = (
            sparse.csr_array(categories.T),
            np.flatnonzero(has_entries(categories)),
        )

        def relate(span: Span) -> None:
            drawn = span.rng.choice(triples, int(self.steps_per_token * len(span.tokens)))
            corrupted, ends = drawn.copy(), 2 * span.rng.integers(2, size=len(drawn))
            corrupted[np.arange(len(drawn)), ends] = span.rng.integers(
                len(vectors), size=len(drawn)
            )
            translate(
                vectors, state["relations"], drawn, corrupted, self.gamma, self.alpha * span.rate
            )

        def categorize(span: Span) -> None:
            # Draw a category and then a member, so that each word's partners weigh 1 in all.
            words = span.rng.choice(categorized, int(self.steps_per_token * len(span.tokens)))
            others = draw_related(members, draw_related(categories, words, span.rng), span.rng)
            gather(vectors, words, others, self.beta * span.rate)

        used = ((relate, self.alpha and len(triples)), (categorize, self.beta and len(categorized)))
        return [term for term, active in used if active]
