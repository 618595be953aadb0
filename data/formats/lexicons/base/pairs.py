"""Collects a file's pairs as word numbers while it streams, and makes the lexicon."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, combinations, product
from math import comb
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import Ints, Sparse, pair_matrix
from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.tree import is_words
from lexspec.data.lexicon import Lexicon, relation_matrix, unanswered

MOST_PAIRS = 20_000_000
MOST_GROUP_WORDS = 1000  # a group of k words is k^2 / 2 pairs
# A usage label, as in `Hund (derb)`, marks a side sense of the word. Like a rare sense in WordNet
# it weakens the pair: by this factor for each of the two words.
LABELED_STRENGTH = 0.5

_PREFIX = re.compile(r"[a-z]{2,3}_(?=.)")


class Pairs:
    """`ends` holds each relation's word numbers, two for a pair. Whoever appends to it directly
    adds to `count` and calls `check`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.count = 0
        self.index: dict[str, int] = {}
        self.ends: defaultdict[str, list[int]] = defaultdict(list)
        self._weak: defaultdict[str, dict[int, float]] = defaultdict(dict)  # by place in `ends`
        self._one_way: list[int] = []  # places among the synonyms
        self._siblings: list[slice] = []  # places of a group's pairs that lack its first word

    def number(self, word: str) -> int:
        """The number of `word`, which is new if the word is."""
        return self.index.setdefault(word, len(self.index))

    def check(self) -> None:
        """Refuse a file as soon as it passes the limit."""
        if self.count > MOST_PAIRS:
            raise InputError(f"{self.name} has over {MOST_PAIRS:,} pairs, which is the limit")

    def add(
        self, relation: str, left: str, right: str, *, labels: int = 0, one_way: bool = False
    ) -> None:
        """Put `left` and `right` in `relation`. `labels` counts those with a usage label, and
        `one_way` says that only the left may be replaced by the right."""
        ends = self.ends[relation]
        if labels:
            self._weak[relation][len(ends) // 2] = LABELED_STRENGTH**labels
        if one_way and relation == "synonym":
            self._one_way.append(len(ends) // 2)
        ends += self.number(left), self.number(right)
        self.count += 1
        self.check()

    def add_group(
        self, relation: str, words: Sequence[str], where: str, labeled: Sequence[bool] = ()
    ) -> None:
        """Put every two of the `words`, found at `where`, in `relation`. `labeled` says which of
        them have a usage label."""
        if len(words) > MOST_GROUP_WORDS:
            raise InputError(f"{self.name}, {where}: a group may hold {MOST_GROUP_WORDS:,} words")
        if relation == "synonym" and len(words) > 2:
            start = len(self.ends[relation]) // 2
            self._siblings.append(slice(start + len(words) - 1, start + comb(len(words), 2)))
        if any(labeled):
            for (left, a), (right, b) in combinations(zip(words, labeled, strict=True), 2):
                self.add(relation, left, right, labels=a + b)
        elif len(words) > 1:
            self.count += comb(len(words), 2)
            self.check()
            self.ends[relation] += chain.from_iterable(combinations(map(self.number, words), 2))

    def add_rule(self, left: Any, right: Any, where: str, relation: str = "synonym") -> None:
        """Let each term of `left` stand for each of `right`, one way, in `relation`. If `left` is
        None, the terms of `right` are a group. Both are lists as the file has them at `where`."""
        if not is_words(right) or not is_words(left or []):
            raise InputError(f"{self.name}, {where}: expected a term and a list of terms")
        terms = [term.strip() for term in right if term.strip()]
        if left is None:
            self.add_group(relation, terms, where)
        elif max(len(left), len(terms)) > MOST_GROUP_WORDS:
            raise InputError(f"{self.name}, {where}: a group may hold {MOST_GROUP_WORDS:,} words")
        else:
            for pair in product(filter(None, map(str.strip, left)), terms):
                self.add(relation, *pair, one_way=True)

    def lexicon(self, reading: str) -> Lexicon:
        """The lexicon, whose `reading` says how the file was read."""
        words, prefix, ends = self._numbered()
        rules = None
        if self._one_way:
            both_ways = np.delete(ends["synonym"], self._one_way, axis=0)
            left, right = np.vstack([ends["synonym"], both_ways[:, ::-1]]).T
            rules = unanswered(pair_matrix(left, right, (len(words), len(words))))
        dropped = f"; dropped the prefix {prefix}" if prefix else ""
        return Lexicon(
            words,
            {name: self._matrix(name, found, len(words)) for name, found in ends.items()},
            pairs_read=self.count,
            reading=f"{self.name}: {reading}{dropped}",
            rules=rules,
            listed=self._listed(ends.get("synonym", np.empty((0, 2), np.int32))),
        )

    def _listed(self, synonyms: Ints) -> Ints:
        """Each synonym with the term that the file prefers to it, one-way rules first."""
        after_head = np.ones(len(synonyms), bool)
        after_head[self._one_way] = False
        for places in self._siblings:
            after_head[places] = False
        return np.vstack([synonyms[self._one_way], synonyms[after_head, ::-1]])

    def _matrix(self, relation: str, ends: Ints, size: int) -> Sparse:
        """A pair that is listed several times has its greatest strength."""
        weak = self._weak[relation]
        strengths = np.ones(len(ends), np.float32)
        strengths[list(weak)] = list(weak.values())

        def of_strength(strength: float) -> Sparse:
            left, right = ends[strengths == strength].T
            return relation_matrix(relation, left, right, size)

        matrix = of_strength(1)
        for strength in set(weak.values()):
            matrix = sparse.csr_array(matrix.maximum(of_strength(strength) * np.float32(strength)))
        return matrix

    def _numbered(self) -> tuple[list[str], str, dict[str, Ints]]:
        """The words, the prefix dropped from them, and each relation's k x 2 array.

        Words are in the order of `Lexicon.from_pairs`, on which fingerprints depend.
        """
        if not self.count:
            raise InputError(
                f"{self.name} holds no pair of words; expected two or more words on a line"
            )
        ends = {name: np.array(found, np.int32) for name, found in self.ends.items() if found}
        flat = np.concatenate(list(ends.values()))
        first = np.full(len(self.index), len(flat))
        np.minimum.at(first, flat, np.arange(len(flat)))
        order = np.argsort(first, kind="stable")[: np.count_nonzero(first < len(flat))]
        numbers = np.zeros(len(first), np.int32)
        numbers[order] = np.arange(len(order))
        words = list(map(list(self.index).__getitem__, order.tolist()))
        prefix = found[0] if (found := _PREFIX.match(words[0])) else ""
        if prefix and all(word.startswith(prefix) and word != prefix for word in words):
            words = [word.removeprefix(prefix) for word in words]
        else:
            prefix = ""
        return words, prefix, {name: numbers[e].reshape(-1, 2) for name, e in ends.items()}
