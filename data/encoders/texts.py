"""The text whose vectors should stay: its held-out part, and the embedded English."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np

from lexspec.data.starter import starter_text, starter_wordnet

WORD = re.compile(r"\w+(?:['’-]\w+)*")

_HELD_OUT_EVERY = 10
_FEWEST_DOCUMENTS = 30  # for a search among them
_MOST_DOCUMENTS = 2000
_SYNSET_TYPES = {"verb": (1,), "adjective": (2, 3)}


def trained_part(texts: Sequence[str]) -> list[str]:
    """The `texts` that training may see: all but every tenth."""
    held_out = set(held_out_part(texts))
    return [text for text in texts if text not in held_out]


def held_out_part(texts: Sequence[str]) -> list[str]:
    """The `texts` that no training sees, on which drift is measured."""
    return list(texts[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY])


def drift_sample(documents: Sequence[str], characters: int) -> tuple[bool, list[str]]:
    """Whether the user has enough `documents` to measure drift on, and about that many `characters`
    of held-out texts: theirs, or else the embedded ones."""
    texts = [text for text in dict.fromkeys(held_out_part(documents)) if text.strip()]
    if not (are_own := len(texts) >= _FEWEST_DOCUMENTS):
        texts = [text for part in starter_text() for text in held_out_part(part)]
    order = np.random.default_rng(0).permutation(len(texts))[:_MOST_DOCUMENTS]
    fitting = np.searchsorted(np.cumsum([len(texts[at]) for at in order]), characters)
    return are_own, [texts[at] for at in order[: max(int(fitting), _FEWEST_DOCUMENTS)]]


@cache
def word_counts() -> Counter[str]:
    """How often each lowercased word occurs in the embedded text. Treat it as read-only."""
    examples, definitions = starter_text()
    return Counter(WORD.findall("\n".join(examples + definitions).lower()))


@cache
def words_mostly(part_of_speech: Literal["adjective", "verb"]) -> frozenset[str]:
    """The English words that are that `part_of_speech` in at least a third of their uses."""
    wordnet = starter_wordnet()
    uses = wordnet.sense_count + 1 / (1 + wordnet.sense_rank)
    is_chosen = np.isin(wordnet.synset_pos[wordnet.sense_synset], _SYNSET_TYPES[part_of_speech])
    totals = np.bincount(wordnet.sense_word, uses)
    shares = np.bincount(wordnet.sense_word, uses * is_chosen) / totals
    return frozenset(wordnet.words[word] for word in np.flatnonzero(shares >= 1 / 3))


def shorter_spans(words: Sequence[str], longest: int) -> Iterator[tuple[str, ...]]:
    """Yield each run of up to `longest` of the `words`, but not all of them together."""
    for size in range(1, min(len(words), longest + 1)):
        for start in range(len(words) - size + 1):
            yield tuple(words[start : start + size])


def swapped(sentence: str, old: str, new: str) -> str:
    """`sentence` with `new` for the first whole `old`, and the article before it made to fit."""

    def fitted(match: re.Match[str]) -> str:
        article = match[1] and match[1][0] + ("n " if new[:1].lower() in "aeiou" else " ")
        return (article or "") + new

    pattern = rf"(?<![\w'’-])([Aa]n? )?{re.escape(old)}(?![\w'’-])"
    return re.sub(pattern, fitted, sentence, count=1)
