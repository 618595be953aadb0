"""How a word from a lexicon or a benchmark finds its row."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, compress, count

import numpy as np

from lexspec.data.base.arrays import Ints, row_blocks

_BLOCK_WORDS = 4096


def loose_key(word: str) -> str:
    """What spellings share that differ only in case, Unicode form, or space against underscore."""
    return unicodedata.normalize("NFKC", word).casefold().replace(" ", "_")


def _loose_keys(words: Sequence[str]) -> list[str]:
    """Three calls for all of the `words`. Nothing combines with a line feed."""
    keys = loose_key("\n".join(words)).split("\n")
    return keys if len(keys) == len(words) else list(map(loose_key, words))


def rows_among(words: Iterable[str], wanted: Container[str]) -> Iterator[int]:
    """The positions of the `words` that are in `wanted`, without a loop in Python."""
    return compress(count(), map(wanted.__contains__, words))


class AnySpelling(frozenset[str]):
    """Holds every word that `match_words` could find for one of the given words."""

    def __new__(cls, words: Iterable[str]) -> "AnySpelling":
        return super().__new__(cls, map(loose_key, words))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and super().__contains__(loose_key(word))


def match_words(queries: Sequence[str], words: Sequence[str]) -> Ints:
    """Each query's position in `words`, or -1.

    An exact match wins, then a phrase with its spaces as underscores, then the first word that
    differs only in case. Only the queries are indexed, so `words` may run to millions.
    """
    exact = dict.fromkeys([*queries, *(query.replace(" ", "_") for query in queries)], -1)
    for row in rows_among(words, exact):
        exact[words[row]] = row
    rows = np.array(
        [exact[q] if exact[q] >= 0 else exact[q.replace(" ", "_")] for q in queries], np.int64
    )
    missing = np.flatnonzero(rows < 0).tolist()
    if missing:
        keys = [loose_key(queries[position]) for position in missing]
        loose = dict.fromkeys(keys, -1)
        blocks = (_loose_keys(words[block]) for block in row_blocks(len(words), _BLOCK_WORDS))
        for row in rows_among(chain.from_iterable(blocks), loose):
            if loose[key := loose_key(words[row])] < 0:
                loose[key] = row
        rows[missing] = [loose[key] for key in keys]
    return rows
