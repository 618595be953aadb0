"""Johansson and Nieto Piña, "Embedding a Semantic Network in a Word Space" (NAACL 2015)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from lexspec.data import Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import entry_rows, pair_matrix, row_lengths, with_values
from lexspec.data.base.memory import require_memory
from lexspec.data.base.settings import Count, NonNegative, Positive, Share
from lexspec.data.senses.context import text_words
from lexspec.data.senses.network import SenseGraph
from lexspec.data.senses.vectors import SenseVectors
from lexspec.models.catalog import defaults_from

_RELATIONS = (
    *("synonym", "similar", "verb_group", "paraphrase"),
    *("hypernym", "derivation", "part_holonym"),
)
_LEAST_RARITY = 0.1  # otherwise a word like `with` could be a sense's only neighbor


@dataclass(frozen=True, kw_only=True)
@defaults_from("sense_network")
class SenseNetwork:
    """Each sense vector lies near c, the weighted mean of its neighbors in the network. A word's
    senses, weighted by their shares p, sum to its vector F. A sweep moves every sense halfway to

        c - p r,  with r = (sum p c - F) / sum p^2 over the word's senses.

    This is a reconstruction. A sense's links are weighted by their relations and scaled to sum to
    1. The words of its definition count as one more neighbor, which is this project's addition. p
    is proportional to exp(cosine(c, F) / `temperature`). It is computed once, from the input,
    because after a sweep the neighbors contain some of F.

    Summing the senses by p would only give the input back, so `specialize` first moves the shares
    toward equal ones, by `evenness`.
    """

    synonym: NonNegative
    similar: NonNegative
    verb_group: NonNegative
    paraphrase: NonNegative
    hypernym: NonNegative
    derivation: NonNegative
    part_holonym: NonNegative
    gloss: NonNegative
    temperature: Positive
    sweeps: Count
    evenness: Share
    only_for_words: ClassVar[tuple[str, ...]] = ("evenness",)

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(relation for relation in _RELATIONS if getattr(self, relation))

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        senses = self.senses(vectors, lexicon)
        return senses.summed(
            self.evenness * senses.graph.equal_shares + (1 - self.evenness) * senses.shares
        )

    def senses(self, vectors: Vectors, lexicon: Lexicon) -> SenseVectors:
        return self.senses_in(self.graph(vectors.words, lexicon), vectors)

    def senses_in(self, graph: SenseGraph, vectors: Vectors) -> SenseVectors:
        owners = graph.owners
        size = 4 * vectors.dim * (len(vectors) + 6 * len(owners))
        require_memory(size, "sense_network", "Use --limit to keep the most frequent words.")
        words = unit_rows(vectors.matrix)
        matrix, shares = words[owners], np.ones(len(owners))
        # A word with one sense keeps its vector, and so does a sense with no neighbor.
        links, glosses = self.neighbor_weights(graph, vectors)
        linked = np.diff(links.indptr) + np.diff(glosses.indptr) > 0
        free = np.flatnonzero(linked & graph.is_ambiguous)
        links, anchors = links[free], glosses[free] @ words
        moving, word_of = np.unique(owners[free], return_inverse=True)

        means = anchors + links @ matrix
        cosines = np.einsum("ij,ij->i", unit_rows(means), matrix[free]).astype(np.float64)
        highest = np.full(len(moving), -1.0)
        np.maximum.at(highest, word_of, cosines)
        parts = np.exp((cosines - highest[word_of]) / self.temperature)
        shares[np.isin(owners, moving)] = 0
        shares[free] = parts
        shares /= np.bincount(owners, shares)[owners]

        p = shares[free]
        mixing = pair_matrix(word_of, np.arange(len(free)), (len(moving), len(free)), p)
        spreading = pair_matrix(
            np.arange(len(free)),
            word_of,
            mixing.shape[::-1],
            p / np.bincount(word_of, p**2)[word_of],
        )
        for _ in range(self.sweeps):
            means = anchors + links @ matrix
            means -= spreading @ (mixing @ means - words[moving])
            means += matrix[free]
            matrix[free] = means / 2

        matrix *= row_lengths(vectors.matrix).astype(np.float32)[owners, None]
        only = np.flatnonzero(~graph.is_ambiguous)
        matrix[only] = vectors.matrix[owners[only]]  # exactly, without rounding
        return SenseVectors(vectors.words, graph, matrix, shares)

    def graph(self, words: list[str], lexicon: Lexicon) -> SenseGraph:
        return SenseGraph.of(lexicon, words, {name: getattr(self, name) for name in self.reads})

    def neighbor_weights(self, graph: SenseGraph, vectors: Vectors) -> tuple[Sparse, Sparse]:
        """Return each sense's weights for other senses, and for the words of its definition.

        Together they sum to 1, or to 0 for a sense with no neighbor.
        """
        glosses = _gloss_words(graph, vectors) * np.float32(self.gloss)
        glosses.eliminate_zeros()
        totals = graph.links.sum(axis=1) + glosses.sum(axis=1)
        return _divided(graph.links, totals), _divided(glosses, totals)


def _divided(matrix: Sparse, totals: np.ndarray) -> Sparse:
    return with_values(matrix, matrix.data / totals[entry_rows(matrix)])


def _gloss_words(graph: SenseGraph, vectors: Vectors) -> Sparse:
    """Return the weights of the words in each sense's definition, which sum to 1 if it has any.

    Rare words count most, and the sense's own word not at all.
    """
    index, owners = vectors.index, graph.owners
    ambiguous = np.flatnonzero(graph.is_ambiguous)
    found = [
        [index[word] for word in text_words(graph.glosses[sense]) if word in index]
        for sense in ambiguous.tolist()
    ]
    rows = np.repeat(ambiguous, list(map(len, found)))
    columns = np.array([word for words in found for word in words], np.int64)
    weights = graph.rarity.of(vectors.words[column] for column in columns.tolist())
    other = (columns != owners[rows]) & (weights > _LEAST_RARITY)
    words = pair_matrix(rows[other], columns[other], (len(owners), len(vectors)), weights[other])
    return sparse.csr_array(_divided(words, words.sum(axis=1)))
