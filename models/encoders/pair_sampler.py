"""Draws a lexicon's pairs for training, those of common terms most often."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lexspec.data import Floats, Ints, Lexicon, Sparse
from lexspec.data.base.arrays import entry_rows, no_pairs, with_values, without
from lexspec.data.encoders.texts import WORD, word_counts
from lexspec.data.glossary.entries import LARGEST_ENTRY
from lexspec.data.lexicons.forms import lemmas

# A hypernym is left out: a search for one disease should not find its siblings.
SYNONYMS = {"synonym": 1.0, "similar": 0.6, "verb_group": 0.6, "paraphrase": 0.4}
ANTONYMS = {"antonym": 1.0, "indirect_antonym": 0.15, "thesaurus_antonym": 0.15}
READS = (*SYNONYMS, *ANTONYMS)

_MOST_USES = 200  # a term that is more common is drawn no more often


@dataclass(frozen=True, eq=False)
class Pairs:
    """A symmetric matrix over the terms, from which pairs are drawn in proportion to its values."""

    weights: Sparse

    def __bool__(self) -> bool:
        return bool(self.weights.nnz)

    def __len__(self) -> int:
        return int(self.weights.nnz) // 2

    @cached_property
    def _totals(self) -> Floats:
        return np.concatenate([[0], np.cumsum(self.weights.data, dtype=np.float64)])

    @cached_property
    def _rows(self) -> Ints:
        return entry_rows(self.weights)

    def _entries_at(self, amounts: Floats) -> Ints:
        return np.minimum(np.searchsorted(self._totals, amounts, "right"), self.weights.nnz) - 1

    def _pairs(self, entries: Ints) -> Ints:
        return np.column_stack([self._rows[entries], self.weights.indices[entries]])

    def draw(self, rng: np.random.Generator, count: int, run: int = 1) -> Ints:
        """At most `count` pairs as a k x 2 array. They come in runs of `run` whose first terms
        are close in the alphabet, and so are often hard to tell apart."""
        if not self:
            return np.empty((0, 2), np.int64)
        stride = 4 / self.weights.shape[0]  # about four terms
        starts = np.repeat(rng.random(-(-count // run)), run)[:count]
        shares = (starts + stride * (np.arange(count) % run + rng.random(count))) % 1
        return self._pairs(np.unique(self._entries_at(shares * self._totals[-1])))

    def draw_for(self, rng: np.random.Generator, terms: Ints) -> Ints:
        """A pair that starts with each of the `terms`, all of which must be in one."""
        low, high = (self._totals[self.weights.indptr[terms + end]] for end in (0, 1))
        return self._pairs(self._entries_at(rng.uniform(low, high)))

    def among(self, chosen: np.ndarray) -> "Pairs":
        """The pairs between two `chosen` terms."""
        weights = sparse.csr_array(self.weights * chosen * chosen[:, None])
        weights.eliminate_zeros()
        return Pairs(weights)


@dataclass(frozen=True, eq=False)
class PairSampler:
    """`terms` are in alphabetical order, and each is in some pair. `term_weights` grow with
    how common a term is. `opposites` are the direct antonyms. `one_way` is 1 at (left, right)
    where only the left term is meant to move."""

    terms: list[str]
    term_weights: Floats
    synonyms: Pairs
    antonyms: Pairs
    opposites: Pairs
    one_way: Sparse

    @classmethod
    def of(cls, lexicon: Lexicon, documents: Sequence[str] = ()) -> "PairSampler":
        """The pairs of `lexicon`. Terms that the user's `documents` hold count as common."""
        antonyms = _weighed(lexicon, ANTONYMS)
        synonyms = without(_weighed(lexicon, SYNONYMS), antonyms)
        paired = np.flatnonzero(np.diff((synonyms + antonyms).indptr)).tolist()
        rows = sorted(paired, key=lambda row: lexicon.words[row].lower())
        terms = [lexicon.words[row] for row in rows]
        counts = word_counts() + Counter(WORD.findall("\n".join(documents).lower()))
        uses = np.array([counts[term] for term in terms], np.float32)
        term_weights = np.sqrt(np.minimum(uses, _MOST_USES) + 0.25)
        kept = np.array(rows, np.int64)
        synonyms, antonyms, opposites, one_way = (
            sparse.csr_array(matrix[kept][:, kept]).sorted_indices()
            for matrix in (synonyms, antonyms, lexicon.strengths("antonym"), lexicon.one_way)
        )
        return cls(
            terms,
            term_weights,
            _by_weight(synonyms, term_weights),
            _by_weight(antonyms, term_weights),
            _by_weight(opposites, term_weights),
            one_way,
        )

    def among(self, chosen: np.ndarray) -> "PairSampler":
        """The same terms, with only the pairs between two `chosen` ones."""
        return replace(
            self, synonyms=self.synonyms.among(chosen), antonyms=self.antonyms.among(chosen)
        )

    @cached_property
    def concepts(self) -> Ints:
        """A number for each small, closed set of synonyms, as a glossary's entries are. It is -1
        for the terms of a thesaurus's web, whose synonyms' synonyms mean something else."""
        _, labels = connected_components(self.synonyms.weights, directed=False)
        sizes = np.bincount(labels)
        closed = (sizes > 1) & (sizes <= LARGEST_ENTRY)
        left, right = (labels[side] for side in self.antonyms.weights.nonzero())
        closed[left[left == right]] = False
        return np.where(closed[labels], labels, -1)

    @property
    def is_thesaurus(self) -> bool:
        """Whether most terms lie in a web, and not in a glossary's concepts."""
        return bool((self.concepts < 0).mean() > 0.5)

    def alike(self, left: Ints, right: Ints) -> np.ndarray:
        """Whether each term of `left` means what each term of `right` does, as a matrix."""
        same = (left[:, None] == right) | (self.synonyms.weights[left][:, right].toarray() > 0)
        concepts = self.concepts[left][:, None]
        return np.asarray(same | ((concepts >= 0) & (concepts == self.concepts[right])))


def with_forms(lexicon: Lexicon, documents: Sequence[str]) -> Lexicon:
    """`lexicon`, in which each inflected form in the embedded text or the user's `documents` is a
    synonym of its English lemma. Else "flow" would move, and leave "flows" behind."""
    listed = {word for word in lexicon.words if word.islower()}
    own = WORD.findall("\n".join(documents).lower())
    words = [word for word in dict.fromkeys((*word_counts(), *own)) if word.isalpha()]
    forms = [pair for pair in zip(words, lemmas(words), strict=True) if pair[1] in listed]
    return lexicon.merge(Lexicon.from_pairs(synonym=forms))


def _weighed(lexicon: Lexicon, weights: Mapping[str, float]) -> Sparse:
    total = no_pairs(len(lexicon.words))
    for relation, weight in weights.items():
        total = total + weight * lexicon.strengths(relation)
    return total


def _by_weight(strengths: Sparse, term_weights: Floats) -> Pairs:
    """A term with many partners is drawn more often, but less often with each partner."""
    shares = term_weights / np.maximum(strengths @ term_weights, 1e-6) ** 0.25
    scales = shares[entry_rows(strengths)] * shares[strengths.indices]
    return Pairs(with_values(strengths, strengths.data * scales))
