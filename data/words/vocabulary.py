"""How a word from a lexicon or a benchmark finds its row."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count

import numpy as np

from lexspec.data.base.arrays import Ints, row_blocks

_BLOCK_WORDS = 4096


def loose_key(word: str) -> str:
    """Return a key that ignores case, Unicode form, and whether a space is an underscore."""
    return unicodedata.normalize("NFKC", word).casefold().replace(" ", "_")


def _loose_keys(words: Sequence[str]) -> list[str]:
    """Return each word's `loose_key`, computed on one joined string, which is faster."""
    keys = loose_key("\n".join(words)).split("\n")
    return keys if len(keys) == len(words) else list(map(loose_key, words))


def rows_among(words: Iterable[str], wanted: Container[str]) -> Iterator[int]:
    """Yield the positions of the `words` that are in `wanted`, without a loop in Python."""
    return compress(count(), map(wanted.__contains__, words))


class AnySpelling(frozenset[str]):
    """A set that contains every word that `match_words` could find for one of the given words."""

    def __new__(cls, words: Iterable[str]) -> "AnySpelling":
        return super().__new__(cls, map(loose_key, words))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and super().__contains__(loose_key(word))


def spellings(word: str) -> tuple[str, str, str]:
    """Return `word`, then `word` with underscores for its spaces, then that in lowercase."""
    joined = word.replace(" ", "_")
    return word, joined, joined.lower()


def match_words(
    queries: Sequence[str],
    words: Sequence[str],
    *,
    any_case: bool = True,
    index: Mapping[str, int] | None = None,
) -> Ints:
    """Return each query's position in `words`, or -1.

    An exact match wins, then a phrase with underscores for its spaces, then the first word that
    differs only in case. Without `any_case`, the last step tries only the query in lowercase:
    `Paris` finds `paris`, but `bible` never finds `Bible`, which may be another word.

    `index` is the position of each word, if the caller has it. Otherwise only the queries are
    indexed, so `words` may run to millions.
    """
    joined = [query.replace(" ", "_") for query in queries]
    forms = [queries, joined] if any_case else [queries, joined, list(map(str.lower, joined))]
    if index is None:
        index = {words[row]: row for row in rows_among(words, set(chain(*forms)))}
    rows = np.array([index.get(query, -1) for query in queries], np.int64)
    for form in forms[1:]:
        missing = np.flatnonzero(rows < 0).tolist()
        rows[missing] = [index.get(form[position], -1) for position in missing]
    missing = np.flatnonzero(rows < 0).tolist()
    if any_case and missing:
        keys = [loose_key(queries[position]) for position in missing]
        loose = dict.fromkeys(keys, -1)
        blocks = (_loose_keys(words[block]) for block in row_blocks(len(words), _BLOCK_WORDS))
        for row in rows_among(chain.from_iterable(blocks), loose):
            if loose[key := loose_key(words[row])] < 0:
                loose[key] = row
        rows[missing] = [loose[key] for key in keys]
    return rows
