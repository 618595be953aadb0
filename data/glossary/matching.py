"""Finds terms in a text: whole, from left to right, and the longest where several start."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

# Python's `regex` and the tokenizers library read these patterns alike.
_KATAKANA = r"[\p{Katakana}ーｰ]"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}_]&&[^{_UNSPACED[1:]}]"  # of a script that has spaces
_INSIDE = rf"(?<={_KATAKANA}){_KATAKANA}|\p{{M}}"

# No term starts inside a word, after the dot of `node.js`, or in the ending of `we've`. Korean
# attaches particles to the end of a word, so only its start counts. Chinese, Japanese and Thai
# need no space at all.
START = (
    rf"(?!(?<={_LETTER})(?!{_UNSPACED})|(?<={_LETTER}\.){_LETTER}"
    rf"|(?<=[a-zA-Z]['’])(?:[dmstDMST]|ll|re|ve|LL|RE|VE)(?![a-zA-Z])"
    rf"|(?<=\p{{Hangul}})\p{{Hangul}}|{_INSIDE})"
)
# No term ends inside a word, or before the rest of `C++`, `C#`, `k8s.io` or `don't`.
END = rf"(?!(?<!{_UNSPACED}){_LETTER}|(?<={_LETTER})(?:\+\+|#|\.{_LETTER}|['’]t\b)|{_INSIDE})"

_STARTS = regex.compile(START + r"\S", regex.VERSION1)
_ENDS = regex.compile(END, regex.VERSION1)
_KEY_LENGTH = 3


def is_unspaced(term: str) -> bool:
    """Whether `term` is in a script whose words stand next to each other without a space."""
    return bool(regex.search(_UNSPACED, term))


class Matcher:
    """Finds `terms`, exactly as they are spelled. Its speed hardly depends on their number."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = set(terms)
        lengths = defaultdict(set)
        for term in self._terms:
            lengths[term[:_KEY_LENGTH]].add(len(term))
        self._lengths = {key: sorted(found, reverse=True) for key, found in lengths.items()}

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """The position and spelling of each term in `text`. No two of them overlap."""
        done = 0
        for match in _STARTS.finditer(text):
            start = match.start()
            if start >= done and (term := self._longest_at(text, start)):
                yield start, term
                done = start + len(term)

    def _longest_at(self, text: str, start: int) -> str | None:
        for key_length in range(_KEY_LENGTH, 0, -1):
            for length in self._lengths.get(text[start : start + key_length], ()):
                term = text[start : start + length]
                if term in self._terms and _ENDS.match(text, start + len(term)):
                    return term
        return None
