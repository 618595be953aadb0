"""The words around a word, and how they choose among its senses."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from lexspec.data.base.arrays import Floats, centered, unit_rows
from lexspec.data.words.vocabulary import loose_key

# A sense's chance is proportional to (share + SHARE_FLOOR) exp(cosine / TEMPERATURE).
TEMPERATURE = 0.05
SHARE_FLOOR = 0.05
# The weight of the context in a similarity. It is low because a wrongly chosen sense costs much.
CONTEXT_PART = 0.2
WINDOW = 10  # words on each side

_COMMON = 0.002  # a word in this share of the definitions counts half
_TOKEN = re.compile(r"\w+(?:['’.-]\w+)*")
_MARKED = re.compile(r"<b>.*?</b>", re.DOTALL)


def text_words(text: str) -> list[str]:
    return _TOKEN.findall(text)


class Rarity:
    """A weight for each word, from 1 down to nearly 0 for a word that is in most `definitions`."""

    def __init__(self, definitions: Iterable[str]) -> None:
        texts = list(filter(None, definitions))
        self._counts = Counter(text_words(" ".join(texts).lower()))
        self._common = _COMMON * max(len(texts), 1)

    def of(self, words: Iterable[str]) -> Floats:
        counts = np.array([self._counts[word.lower()] for word in words], np.float32)
        return np.asarray(1 / (1 + counts / self._common))


def words_around(word: str, context: str) -> list[str]:
    """Return the words in the window around `word` in `context`.

    `<b>` and `</b>` may mark its place; otherwise its first occurrence is used. If the word does
    not occur, the whole context is used.
    """
    key = loose_key(word)
    if marked := _MARKED.search(context):
        before, after = text_words(context[: marked.start()]), text_words(context[marked.end() :])
        found = before[-WINDOW:] + after[:WINDOW]
    else:
        found = text_words(context)
        if key in (keys := list(map(loose_key, found))):
            at = keys.index(key)
            found = found[max(at - WINDOW, 0) : at + WINDOW + 1]
    return [other for other in found if loose_key(other) != key]


def direction(matrix: Floats, weights: Floats, center: Floats) -> Floats:
    """Return the direction of a context whose words are the rows of `matrix`, or zero if it has
    none."""
    return np.asarray(unit_rows(weights[None] @ centered(matrix, center))[0])


def log_priors(shares: Floats) -> Floats:
    """Return the logarithms of the smoothed shares, scaled so that they can be added to cosines."""
    return np.asarray(TEMPERATURE * np.log(shares + SHARE_FLOOR))
