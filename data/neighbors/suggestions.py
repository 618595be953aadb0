"""Synonym candidates for a person to review: the nearest words that would tell them something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lexspec.data.base.arrays import Ints, Sparse, no_pairs, pair_matrix, row_blocks
from lexspec.data.formats.solr_rules import has_tokens
from lexspec.data.lexicon import Lexicon
from lexspec.data.lexicons.forms import language_of, stems
from lexspec.data.neighbors.exact import Search, exact_search
from lexspec.data.neighbors.whole_words import are_whole
from lexspec.data.vectors import Vectors
from lexspec.data.words.vocabulary import loose_key

Candidates: TypeAlias = list[tuple[str, float]]

# Parts of words, as BERT and BPE mark them and as lexspec's readers name them.
_PIECE = re.compile(r"##.*|.*@@|<piece \d+: .*>", re.DOTALL)
_SPECIAL_TOKEN = re.compile(r"\[([A-Z]+|unused.*)\]|</?(s|unk|pad|mask|key \d+|\w+_\d+)>|<\|.*\|>")
_BLOCK_WORDS = 4096


def is_term(word: str) -> bool:
    """Whether `word` is more than punctuation, a marked piece of a word or a special token."""
    return has_tokens(word) and not (_PIECE.fullmatch(word) or _SPECIAL_TOKEN.fullmatch(word))


def first_depth(count: int) -> int:
    """How many of the nearest words usually hold `count` candidates."""
    return 4 * count + 16


@dataclass(frozen=True, eq=False)
class Suggester:
    """`families` numbers each word by its lemma, and is -1 for what is no term. `listed` holds the
    pairs of families that need no suggesting. `heads` are the rows that stand for the families."""

    vectors: Vectors
    families: Ints
    listed: Sparse
    heads: Ints

    @classmethod
    def of(
        cls, vectors: Vectors, lexicon: Lexicon | None = None, language: str | None = None
    ) -> "Suggester":
        """For `vectors`, less the pairs that `lexicon` lists with either sign. `language` is the
        lemmatizer's code; by default the words tell it."""
        words = vectors.words
        language = language or language_of(words)
        usable = np.fromiter(map(is_term, words), bool, len(words)) & vectors.matrix.any(axis=1)
        if any(word.startswith("<piece ") for word in words):
            usable &= are_whole(words, language)
        numbers: dict[str, int] = {}
        keys = _family_keys(words, language)
        families = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        families[~usable] = -1

        # The lemma itself stands for its family, or else the first form.
        inflected = [
            word != lemma for word, lemma in zip(words, stems(words, language), strict=True)
        ]
        rows = np.flatnonzero(usable)
        rows = rows[np.argsort(np.array(inflected)[rows], kind="stable")]
        heads = np.sort(rows[np.unique(families[rows], return_index=True)[1]])

        listed = no_pairs(len(numbers))
        if lexicon is not None and lexicon.words:
            own = np.array([numbers.get(key, -1) for key in _family_keys(lexicon.words, language)])
            ends = own[np.array((lexicon.synonyms + lexicon.antonyms).nonzero())]
            left, right = ends[:, (ends >= 0).all(axis=0)]
            listed = pair_matrix(left, right, listed.shape)
        return cls(vectors, families, listed, heads)

    def suggest(
        self, rows: Ints, count: int, least_cosine: float = -1.0, search: Search | None = None
    ) -> Iterator[tuple[str, Candidates]]:
        """Each word of `rows` with up to `count` candidates of at least `least_cosine`, best first.
        Of a lemma's forms only the nearest is listed, and none of the word's own. `search` finds
        the nearest words; by default, exactly."""
        search = search or exact_search(self.vectors.matrix)
        for block in row_blocks(len(rows), _BLOCK_WORDS):
            found: dict[int, Candidates] = {}
            waiting = rows[block][self.vectors.matrix[rows[block]].any(axis=1)]
            depth = first_depth(count)
            while len(waiting):
                waiting = self._search(search, waiting, depth, count, least_cosine, found)
                depth *= 8
            yield from (
                (self.vectors.words[row], found.get(row, [])) for row in rows[block].tolist()
            )

    def _search(
        self,
        search: Search,
        rows: Ints,
        depth: int,
        count: int,
        least: float,
        found: dict[int, Candidates],
    ) -> Ints:
        """Fill `found` from each row's `depth` nearest. Returns those that need a deeper look."""
        short = []
        for asked, nearest, cosines in search(rows, depth):
            for row, others, values in zip(asked.tolist(), nearest, cosines, strict=True):
                found[row] = self._new(row, others[values >= least], values.tolist(), count)
                if (
                    len(found[row]) < count
                    and depth < len(self.vectors) - 1
                    and values[-1] >= least
                ):
                    short.append(row)
        return np.array(short, np.int64)

    def _new(self, row: int, others: Ints, cosines: list[float], count: int) -> Candidates:
        own = int(self.families[row])
        seen = {-1, own}
        if own >= 0:
            seen.update(self.listed.indices[slice(*self.listed.indptr[own : own + 2])].tolist())
        new: Candidates = []
        for other, family, cosine in zip(
            others, self.families[others].tolist(), cosines, strict=False
        ):
            if family not in seen and len(new) < count:
                seen.add(family)
                new.append((self.vectors.words[other], cosine))
        return new


def _family_keys(words: list[str], language: str) -> list[str]:
    # A lemma can be a form in turn: buildings, building, build.
    lemmas = stems([word.lower() for word in words], language)
    return list(map(loose_key, stems(lemmas, language)))
