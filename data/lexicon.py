"""A lexicon: named relations between words, each a sparse matrix."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import (
    Floats,
    Ints,
    Sparse,
    indicator,
    no_pairs,
    pair_matrix,
    upper_pairs,
    without,
)
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.words.relations import (
    ANTONYM_LIKE,
    DIRECTED,
    RELATIONS,
    SYNONYM_LIKE,
    LazyMatrices,
)
from lexspec.data.words.synsets import Synsets
from lexspec.data.words.vocabulary import match_words

_DERIVED = ("hyponym", "transitive_hypernym", "member_meronym", "part_meronym")  # in a wordnet
_MUTUAL = tuple(relation for relation in SYNONYM_LIKE if relation not in DIRECTED)


def relation_matrix(
    relation: str, left: Ints, right: Ints, n_words: int, strengths: Floats | None = None
) -> Sparse:
    """A relation as a lexicon stores it: at most 1, no self pair, mirrored unless directed.

    Pairs with a negative index are dropped.
    """
    kept = (left != right) & (left >= 0) & (right >= 0)
    values = None if strengths is None else strengths[kept]
    matrix = pair_matrix(left[kept], right[kept], (n_words, n_words), values)
    if relation not in DIRECTED:
        matrix = sparse.csr_array(matrix.maximum(matrix.T))
    np.minimum(matrix.data, 1, out=matrix.data)
    return matrix


def unanswered(directions: Sparse) -> Sparse:
    """1 at each (a, b) of `directions` that has no (b, a)."""
    return indicator(without(directions, sparse.csr_array(directions.T)))


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Named `relations` over `words`. Treat every matrix as read-only: they are shared.

    A stored value is the pair's strength in (0, 1]: 1 for a listed pair, and less where WordNet
    relates only rare senses of the two words. `groups` holds words x groups matrices, WordNet's
    `synset` and `category` (its lexicographer files), and `synsets` says how those synsets are
    linked and defined. `name` is a label.

    For a file, `pairs_read` counts its pairs with their repeats, `reading` says in one line how it
    was read, and `rules` holds its one-way pairs, which `one_way` gives. `listed` holds the word
    positions (synonym, its head) in the order of their listing, which `preferred` gives.
    """

    words: list[str]
    relations: Mapping[str, Sparse]
    groups: Mapping[str, Sparse] = field(default_factory=dict)
    name: str = "custom"
    pairs_read: int = 0
    reading: str = ""
    rules: "Sparse | None" = None
    synsets: Synsets | None = None
    listed: Ints = field(default_factory=lambda: np.empty((0, 2), np.int32))

    @classmethod
    def from_pairs(cls, **relations: Iterable[Sequence[str]]) -> "Lexicon":
        """Build from the word pairs of each of the `relations`: `synonym=[("big", "large")]`.

        The first word of a synonym pair is the preferred one.
        """
        index: dict[str, int] = {}
        ends: dict[str, Ints] = {}
        for relation, pairs in relations.items():
            if relation not in RELATIONS:
                raise unknown_name("relation", relation, RELATIONS)
            flat: list[int] = []
            for pair in pairs:
                if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
                    raise InputError(f"{relation}: expected a pair of words, found {pair!r}")
                for word in pair:
                    flat.append(index.setdefault(word, len(index)))
            ends[relation] = np.array(flat, np.int64)
        for word in index:
            if not isinstance(word, str):
                raise InputError(f"expected a word, found {word!r}")
        return cls(
            list(index),
            {name: relation_matrix(name, e[::2], e[1::2], len(index)) for name, e in ends.items()},
            listed=ends.get("synonym", np.empty(0, np.int64)).reshape(-1, 2)[:, ::-1],
        )

    def __repr__(self) -> str:
        return f"Lexicon({self.name}: {len(self.words):,} words; {', '.join(self.relations)})"

    def strengths(self, relation: str) -> Sparse:
        """The `relation`'s stored values; all zero if this lexicon lacks it."""
        if relation not in RELATIONS:
            raise unknown_name("relation", relation, RELATIONS)
        if relation in self.relations:
            return self.relations[relation]
        return no_pairs(len(self.words))

    def matrix(self, relation: str) -> Sparse:
        """The `relation` as a 0/1 matrix."""
        return indicator(self.strengths(relation))

    def index_pairs(self, relation: str) -> Ints:
        """The `relation` as a k x 2 array of word positions, each pair once."""
        matrix = self.strengths(relation)
        return np.column_stack(matrix.nonzero()) if relation in DIRECTED else upper_pairs(matrix)

    def pairs(self, relation: str) -> list[tuple[str, str]]:
        """The `relation`'s word pairs, each once."""
        return [(self.words[a], self.words[b]) for a, b in self.index_pairs(relation).tolist()]

    def union(self, relations: Iterable[str]) -> Sparse:
        """The symmetric 0/1 matrix of pairs in any of the `relations`."""
        total = no_pairs(len(self.words))
        for relation in relations:
            stored = self.strengths(relation)
            total = total + (stored + stored.T if relation in DIRECTED else stored)
        return indicator(total)

    @cached_property
    def antonyms(self) -> Sparse:
        """Every antonym-like pair, symmetric and 0/1."""
        return self.union(ANTONYM_LIKE)

    @cached_property
    def synonyms(self) -> Sparse:
        """Every synonym-like pair, symmetric and 0/1. A pair listed as both is an antonym."""
        return without(self.union(SYNONYM_LIKE), self.antonyms)

    @cached_property
    def one_way(self) -> Sparse:
        """1 at (left, right) for synonyms given only by a one-way rule, such as Solr's `a => b`.

        Such a pair is in the symmetric `synonym` relation too, and no part of the fingerprint.
        """
        if self.rules is None:
            return no_pairs(len(self.words))
        return indicator(self.rules * self.strengths("synonym"))

    @cached_property
    def preferred(self) -> Sparse:
        """1 at (synonym, term) where the source prefers `term`: the right side of `=>`, the head or
        first term of a row, or a concept's name.

        A pair that is listed in both directions keeps the first. Two synonyms of one term have no
        entry, and neither has a wordnet. This is no part of the fingerprint.
        """
        size = len(self.words)
        listed = np.vstack([np.column_stack(self.one_way.nonzero()), self.listed]).astype(np.int64)
        _, first = np.unique(listed.min(axis=1) * size + listed.max(axis=1), return_index=True)
        synonyms, terms = listed[first].T
        return indicator(pair_matrix(synonyms, terms, (size, size)) * self.strengths("synonym"))

    def _directions(self) -> Sparse:
        """1 at (a, b) wherever b may stand for a."""
        return without(self.union(_MUTUAL), sparse.csr_array(self.one_way.T))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and of each relation, less those that follow from the others."""
        digest = hashlib.sha256(repr(self.words).encode())
        for relation in sorted(set(self.relations) - set(_DERIVED if self.groups else ())):
            matrix = self.relations[relation].sorted_indices()
            digest.update(relation.encode())
            for array in (matrix.indptr, matrix.indices, np.rint(matrix.data * 100)):
                digest.update(array.astype(np.int64).data)
        return digest.hexdigest()[:20]

    def entailments(self) -> Sparse:
        """1 at (word, hypernym), for the transitive hypernyms too where the lexicon has them."""
        return indicator(self.strengths("hypernym") + self.strengths("transitive_hypernym"))

    def signs(self, pairs: Sequence[tuple[str, str]]) -> Ints:
        """For each of the `pairs` of words: 1 if listed as synonyms, -1 as antonyms, else 0."""
        left, right = match_words([w for pair in pairs for w in pair], self.words).reshape(-1, 2).T
        known = (left >= 0) & (right >= 0)
        signs = np.zeros(len(pairs), np.int8)
        if known.any():
            at = (left[known], right[known])
            signs[known] = self.synonyms[at] - self.antonyms[at]
        return signs

    def align(self, words: Sequence[str], *, keep_outside: bool = False) -> "Lexicon":
        """The same pairs, indexed by `words`; see `match_words` for how spellings match.

        With `keep_outside`, words that match nothing follow `words` instead of being dropped, so
        that paths through them survive. Aligning that result again costs almost nothing.
        """
        words = list(words)
        if self.words[: len(words)] == words:
            if keep_outside or len(self.words) == len(words):
                return self
            positions = np.arange(len(self.words))
            return self.reindex(np.where(positions < len(words), positions, -1), words)
        rows = match_words(self.words, words)
        if keep_outside:
            outside = np.flatnonzero(rows < 0)
            rows[outside] = len(words) + np.arange(len(outside))
            words += [self.words[position] for position in outside.tolist()]
        return self.reindex(rows, words)

    def reindex(self, rows: Ints, words: list[str]) -> "Lexicon":
        """Move word i to position `rows[i]` of `words`, or drop it where that is -1."""

        def move_relation(relation: str) -> Sparse:
            entries = self.relations[relation].tocoo()
            left, right = rows[entries.row], rows[entries.col]
            return relation_matrix(relation, left, right, len(words), entries.data)

        def move_groups(kind: str) -> Sparse:
            entries = self.groups[kind].tocoo()
            kept = rows[entries.row] >= 0
            shape = (len(words), entries.shape[1])
            return indicator(pair_matrix(rows[entries.row[kept]], entries.col[kept], shape))

        rules = None
        if self.rules is not None:
            left, right = (rows[ends] for ends in self._directions().nonzero())
            kept = (left >= 0) & (right >= 0)
            rules = unanswered(pair_matrix(left[kept], right[kept], (len(words), len(words))))
        listed = rows[self.listed]
        return Lexicon(
            words,
            LazyMatrices(tuple(self.relations), move_relation),
            LazyMatrices(tuple(self.groups), move_groups),
            self.name,
            reading=self.reading,
            rules=rules,
            synsets=self.synsets,
            listed=listed[(listed >= 0).all(axis=1)],
        )

    def flattened(self) -> "Lexicon":
        """Plain synonym and antonym lists, as a user's own files would give."""
        relations = {"synonym": self.synonyms, "antonym": self.antonyms}
        return Lexicon(self.words, relations, rules=self.rules, listed=self.listed)

    def without_rows(self, removed: Ints) -> "Lexicon":
        """The same words, with no pair left that touches one of the `removed` positions."""
        rows = np.arange(len(self.words))
        rows[removed] = -1
        return self.reindex(rows, self.words)

    def merge(self, other: "Lexicon") -> "Lexicon":
        """These pairs and the `other` lexicon's, under this one's name and with its groups."""
        words = list(dict.fromkeys(self.words + other.words))
        index = {word: row for row, word in enumerate(words)}
        first = self.reindex(np.arange(len(self.words)), words)
        second = other.reindex(np.array([index[word] for word in other.words], np.int64), words)
        relations = LazyMatrices(
            tuple(dict.fromkeys((*self.relations, *other.relations))),
            lambda name: sparse.csr_array(first.strengths(name).maximum(second.strengths(name))),
        )
        rules = None
        if self.rules is not None or other.rules is not None:
            rules = unanswered(first._directions() + second._directions())
        reading = "\n".join(filter(None, (self.reading, other.reading)))
        listed = np.vstack([first.listed, second.listed])
        return replace(first, relations=relations, reading=reading, rules=rules, listed=listed)
