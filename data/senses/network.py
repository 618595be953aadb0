"""A lexicon as a network of senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lexspec.data.base.arrays import (
    Floats,
    Ints,
    Sparse,
    entry_rows,
    no_pairs,
    pair_matrix,
    row_blocks,
    with_values,
    without,
)
from lexspec.data.lexicon import Lexicon
from lexspec.data.senses.context import Rarity

_BLOCK_PATHS = 1 << 22


@dataclass(frozen=True, eq=False)
class SenseGraph:
    """Word i has the senses from `starts[i]` up to `starts[i + 1]`, and at least one.

    A word that the lexicon lacks has one sense, with an empty name. `links` is symmetric.
    """

    starts: Ints
    synsets: list[str]
    glosses: list[str]
    links: Sparse

    @cached_property
    def owners(self) -> Ints:
        """The word of each sense."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @cached_property
    def rarity(self) -> Rarity:
        return Rarity(self.glosses)

    @property
    def equal_shares(self) -> Floats:
        return np.asarray(1 / np.diff(self.starts)[self.owners])

    @property
    def is_ambiguous(self) -> np.ndarray:
        """For each sense, whether its word has another."""
        return np.asarray(np.diff(self.starts)[self.owners] > 1)

    @classmethod
    def of(
        cls, lexicon: Lexicon, words: Sequence[str], weights: Mapping[str, float]
    ) -> "SenseGraph":
        """Find the senses of `words`, and link them by the relations that have `weights`.

        Each of a word's synsets is a sense. Pairs that no synset explains, such as all those of a
        plain list, give further senses named `s1`, `s2` and so on.
        """
        aligned = lexicon.align(words)
        listed = {
            relation: without(aligned.union([relation]), aligned.antonyms)
            for relation, weight in weights.items()
            if weight
        }
        named, rest = _from_synsets(aligned, listed, weights)
        parts = [named, _from_pairs(rest)]
        bare = np.setdiff1d(np.arange(len(words)), np.r_[parts[0].owners, parts[1].owners])
        parts.append(_Part(bare, [""] * len(bare), [""] * len(bare), no_pairs(len(bare))))
        owners = np.concatenate([part.owners for part in parts])
        order = np.argsort(owners, kind="stable")
        synsets = [name for part in parts for name in part.synsets]
        glosses = [gloss for part in parts for gloss in part.glosses]
        links = sparse.csr_array(sparse.block_diag([part.links for part in parts], "csr"))
        return cls(
            np.r_[0, np.cumsum(np.bincount(owners, minlength=len(words)))],
            [synsets[sense] for sense in order.tolist()],
            [glosses[sense] for sense in order.tolist()],
            sparse.csr_array(links[order][:, order]),
        )


@dataclass(frozen=True, eq=False)
class _Part:
    owners: Ints
    synsets: list[str]
    glosses: list[str]
    links: Sparse


def _from_synsets(
    aligned: Lexicon, listed: Mapping[str, Sparse], weights: Mapping[str, float]
) -> tuple[_Part, Sparse]:
    """Return the wordnet's senses, and the weighted word pairs that their links do not explain."""
    size, wordnet = len(aligned.words), aligned.synsets
    rest = no_pairs(size)
    if wordnet is None:
        for relation, pairs in listed.items():
            rest = rest + pairs * np.float32(weights[relation])
        return _Part(np.empty(0, np.int64), [], [], no_pairs(0)), rest
    members = aligned.groups["synset"]
    owners, synsets = entry_rows(members), members.indices
    in_synset = pair_matrix(np.arange(members.nnz), synsets, (members.nnz, members.shape[1]))
    links = no_pairs(members.nnz)
    for relation, pairs in listed.items():
        pointers = wordnet.synset_links(relation)
        left, right = (in_synset @ (pointers + pointers.T) @ in_synset.T).nonzero()
        if len(left):  # a pair that was taken out of the lexicon, or flipped, links no senses
            kept = pairs[owners[left], owners[right]] > 0
            left, right = left[kept], right[kept]
        weight = np.float32(weights[relation])
        links = links + weight * pair_matrix(left, right, links.shape)
        rest = rest + weight * without(pairs, pair_matrix(owners[left], owners[right], pairs.shape))
    return _Part(owners, wordnet.names_of(synsets), wordnet.glosses_of(synsets), links), rest


def _from_pairs(pairs: Sparse) -> _Part:
    """Group each word's partners into senses.

    Two partners share a sense if they are paired with each other, directly or through the word's
    other partners. So each line of a thesaurus becomes a sense.
    """
    pairs = pairs.sorted_indices()
    sources, targets = entry_rows(pairs), pairs.indices
    if not pairs.nnz:
        return _Part(sources, [], [], no_pairs(0))
    numbered = sparse.csr_array((np.arange(1, pairs.nnz + 1), targets, pairs.indptr), pairs.shape)
    present = with_values(pairs, np.ones(pairs.nnz)).astype(np.int8)
    joined = []
    for block in row_blocks(pairs.nnz, max(_BLOCK_PATHS // np.diff(pairs.indptr).max(), 1)):
        shared = (numbered[sources[block]] * present[targets[block]]).tocoo()
        joined.append(np.array([shared.row + block.start, shared.data - 1], np.int32))
    first, second = np.hstack(joined)
    count, senses = connected_components(
        pair_matrix(first, second, (pairs.nnz, pairs.nnz)), directed=False
    )
    owners = np.empty(count, np.int64)
    owners[senses] = sources
    answers = senses[numbered[targets, sources] - 1]
    order = np.argsort(owners, kind="stable")
    numbers = np.empty(count, np.int64)
    numbers[order] = np.arange(count) - np.searchsorted(owners[order], owners[order]) + 1
    links = pair_matrix(senses, answers, (count, count), pairs.data)
    return _Part(owners, [f"s{number}" for number in numbers.tolist()], [""] * count, links)
