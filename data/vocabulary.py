"""How a word from a lexicon or a benchmark finds its row."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from lexspec.data.base.arrays import Ints


def loose_key(word: str) -> str:
    """What spellings share that differ only in case, Unicode form, or space against underscore."""
    return unicodedata.normalize("NFKC", word).casefold().replace(" ", "_")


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
    for row, word in enumerate(words):
        if word in exact:
            exact[word] = row
    rows = np.array(
        [exact[q] if exact[q] >= 0 else exact[q.replace(" ", "_")] for q in queries], np.int64
    )
    missing = np.flatnonzero(rows < 0).tolist()
    if missing:
        keys = [loose_key(queries[position]) for position in missing]
        loose = dict.fromkeys(keys, -1)
        for row, key in enumerate(map(loose_key, words)):
            if loose.get(key) == -1:
                loose[key] = row
        rows[missing] = [loose[key] for key in keys]
    return rows
