"""The other cases and the plurals of a term."""

import re
import unicodedata
from collections import Counter
from functools import cache

from lexspec.data.starter import starter_text

_COMMON_FROM = 3  # uses in lower case, in the embedded English
# These look like the plural of a short form, or of a word, and mean something else.
_NOT_PLURALS = re.compile(
    "aws|bios|cms|cors|css|cups|dns|dos|gis|gps|https|iis|ios|macos|mrs|nfs|rss|sas|sms|sos|tls|ups"
    "|vcs|arms|customs|goods|means|news|physics"
)


def other_spellings(term: str) -> dict[str, bool]:
    """The other cases and plurals of `term`, each with whether it is a plural.

    A term with capitals never gives a word that is common in running text: `IT` gives no `it`.
    """
    cases = _cases(term)
    spellings = dict.fromkeys(cases, False)
    for case in cases:
        if case.isupper() and case != term and " " in case:
            continue
        many = plural(case)  # `VMs`, for `VMS` is another abbreviation
        if not _NOT_PLURALS.fullmatch(many.lower()) or many[:-1].isupper():
            spellings.setdefault(many, True)
    return {
        spelling: is_plural
        for spelling, is_plural in spellings.items()
        if spelling != term and (term.islower() or not _is_ordinary(spelling))
    }


def plural(term: str) -> str:
    """The regular English plural of `term`, or `term` itself if it has none or is one already."""
    head, of, rest = term.partition(" of ")
    last = head.rpartition(" ")[2]
    if not re.search(r"[A-Za-z][A-Za-z0-9]$", last):
        return term
    if re.search(r"(ss|us|x|z|ch|sh)$", last):
        head += "es"
    elif re.search(r"[^aeiou]y$", last):
        head = head[:-1] + "ies"
    elif last.endswith("sis"):
        head = head[:-2] + "es"
    elif not last.endswith(("s", "S")):
        head += "s"
    return head + of + rest


def is_common(word: str) -> bool:
    """Whether `word`, in lower case, is common in running English."""
    return word.lower() in _common_words()


def _cases(term: str) -> list[str]:
    words = term.split(" ")
    # As in a sentence, where only abbreviations keep their capitals.
    running = " ".join(word if word[1:] != word[1:].lower() else word.lower() for word in words)
    titled = " ".join(map(_capitalized, words))
    cases = [term, running, term.lower(), _capitalized(running), titled, term.upper()]
    cases += [_capitalized(term.lower()), unicodedata.normalize("NFC", term)]
    return list(dict.fromkeys(cases))


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_ordinary(spelling: str) -> bool:
    """Whether `spelling` is a single letter, or a common word as running text has it."""
    return len(spelling) == 1 or (spelling[1:].islower() and is_common(spelling))


@cache
def _common_words() -> frozenset[str]:
    examples, definitions = starter_text()
    counts = Counter(re.findall(r"\w+", "\n".join(examples + definitions)))
    return frozenset(word for word, n in counts.items() if n >= _COMMON_FROM and word.islower())
