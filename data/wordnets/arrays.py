"""WordNet as arrays of senses and pointers, and the word relations that follow from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import Ints, Sparse, indicator, pair_matrix, without
from lexspec.data.lexicon import Lexicon, relation_matrix
from lexspec.data.words.relations import LazyMatrices

PARTS_OF_SPEECH = "nvasr"  # noun, verb, adjective, satellite adjective, adverb

_REVERSED = {
    "hyponym": "hypernym",
    "member_meronym": "member_holonym",
    "part_meronym": "part_holonym",
}
_RELATIONS = (
    *("synonym", "similar", "verb_group", "hypernym", "antonym", "indirect_antonym"),
    *("transitive_hypernym", "member_holonym", "part_holonym", "derivation", *_REVERSED),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class WordNet:
    """A sense is one word in one synset. Pointers are k x 2 arrays of (source, target)."""

    words: list[str]
    sense_word: Ints
    sense_synset: Ints
    sense_rank: Ints  # 0 for the word's most common sense in that part of speech
    sense_count: Ints  # occurrences in WordNet's sense-tagged texts
    synset_pos: Ints  # position in PARTS_OF_SPEECH
    synset_offset: Ints  # WordNet 3.0's identifier, with the part of speech
    synset_category: Ints  # position in `categories`
    categories: list[str]  # the lexicographer files
    synset_pointers: Mapping[str, Ints]
    sense_pointers: Mapping[str, Ints]
    exceptions: list[str]  # irregular forms, as "pos inflected base [base ...]"
    synset_names: list[str] | None = None  # a file's own identifiers, in place of the offsets
    glosses: Callable[[], list[str]] | None = None  # reads each synset's definition

    def lexicon(self) -> Lexicon:
        return Lexicon(
            self.words,
            LazyMatrices(_RELATIONS, self._relation),
            LazyMatrices(("synset", "category"), self._groups),
            "wordnet",
            synsets=self,
        )

    def synset_links(self, relation: str) -> Sparse:
        lifted = self._sense_synsets.T @ self._sense_links(relation) @ self._sense_synsets
        return sparse.csr_array(self._between_synsets(relation) + lifted)

    def names_of(self, synsets: Ints) -> list[str]:
        """Return names such as `09213565-n`. As in the Open Multilingual WordNet, a satellite
        counts as an adjective."""
        if self.synset_names is not None:
            return [self.synset_names[synset] for synset in synsets.tolist()]
        letters = PARTS_OF_SPEECH.replace("s", "a")
        parts = self.synset_offset[synsets].tolist(), self.synset_pos[synsets].tolist()
        return [f"{offset:08d}-{letters[pos]}" for offset, pos in zip(*parts, strict=True)]

    def glosses_of(self, synsets: Ints) -> list[str]:
        glosses = self.glosses() if self.glosses else [""] * len(self.synset_pos)
        return [glosses[synset] for synset in synsets.tolist()]

    @cached_property
    def _senses(self) -> Sparse:
        """Words x senses: a smoothed estimate of how often the word has that sense."""
        weights = self.sense_count + 1 / (1 + self.sense_rank)
        weights = weights / np.bincount(self.sense_word, weights)[self.sense_word]
        shape = (len(self.words), len(weights))
        return pair_matrix(self.sense_word, np.arange(len(weights)), shape, weights)

    @cached_property
    def _sense_synsets(self) -> Sparse:
        shape = (len(self.sense_synset), len(self.synset_pos))
        return pair_matrix(np.arange(shape[0]), self.sense_synset, shape)

    @cached_property
    def _members(self) -> Sparse:
        return sparse.csr_array(self._senses @ self._sense_synsets)

    def _synset_links(self, name: str) -> Sparse:
        return _links(self.synset_pointers, name, len(self.synset_pos))

    def _sense_links(self, name: str) -> Sparse:
        return _links(self.sense_pointers, name, len(self.sense_word))

    def _between_synsets(self, relation: str) -> Sparse:
        identity = sparse.csr_array(sparse.identity(len(self.synset_pos), dtype=np.float32))
        if relation == "synonym":
            return identity + self._synset_links("synonym")  # WN-LMF's `eq_synonym`
        if relation == "similar":
            return self._synset_links("similar_to") + self._synset_links("also_see")
        if relation == "indirect_antonym":
            widened = identity + self._synset_links("similar_to")
            return sparse.csr_array(widened.T @ self._synset_links("opposite") @ widened)
        if relation == "transitive_hypernym":
            reached = step = parents = self._synset_links("hypernym")
            while step.nnz:
                step = indicator(without(step @ parents, reached))
                reached = reached + step
            return reached
        return self._synset_links(relation)

    def _relation(self, relation: str) -> Sparse:
        """A pair's strength is the root of the chance that both words carry related senses."""
        forward = _REVERSED.get(relation, relation)
        chance = self._members @ indicator(self._between_synsets(forward)) @ self._members.T
        chance = chance + self._senses @ self._sense_links(forward) @ self._senses.T
        entries = (chance if forward == relation else chance.T).tocoo()
        return relation_matrix(
            relation, entries.row, entries.col, len(self.words), np.sqrt(entries.data)
        )

    def _groups(self, kind: str) -> Sparse:
        if kind == "synset":
            return indicator(self._members)
        shape = (len(self.words), len(self.categories))
        return indicator(
            pair_matrix(self.sense_word, self.synset_category[self.sense_synset], shape)
        )


def _links(pointers: Mapping[str, Ints], name: str, size: int) -> Sparse:
    ends = pointers.get(name, np.empty((0, 2), np.int32))
    return pair_matrix(ends[:, 0], ends[:, 1], (size, size))
