"""The other cases and the plurals of a term."""

import re
import unicodedata
from collections.abc import Mapping

from lexspec.data.mining.common_words import is_common

_WORD = re.compile(r"\w+")
# These look like the plural of a short form, or of a word, and mean something else.
_NOT_PLURALS = re.compile(
    "aws|bios|cms|cors|css|cups|dns|dos|gis|gps|https|iis|ios|macos|mrs|nfs|rss|sas|sms|sos|tls|ups"
    "|vcs|arms|customs|goods|its|means|news|physics|yes"
)
_IRREGULAR = {"child": "children", "foot": "feet", "man": "men", "mouse": "mice", "woman": "women"}
_SHORT_FORM = 3  # letters at most, where lower case hides that a term is one


def other_spellings(term: str, capitals: Mapping[str, str] | None = None) -> dict[str, bool]:
    """The other cases and plurals of `term`, each with whether it is a plural.

    Only a word in lower case gives one that is common in running text: `car` gives `cars`, but
    `IT` gives no `it`, and `ha` no `has`.
    `capitals` gives other spellings of single words, such as `JSON` for `json web token`.
    """
    cases = _cases(term)
    if capitals and not _WORD.fullmatch(term):
        recased = _WORD.sub(lambda word: capitals.get(word[0].lower(), word[0]), term)
        cases += _cases(recased) if recased != term else []
    cases += [case.replace(old, new) for case in cases for old, new in ("'’", "’'") if old in case]
    is_word = term.islower() and (len(term) > _SHORT_FORM or is_common(term))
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
        if spelling != term and (is_word or not _is_ordinary(spelling))
    }


def plural(term: str) -> str:
    """The regular English plural of `term`, or `term` itself if it has none or is one already."""
    head, of, rest = term.partition(" of ")
    last = head.rpartition(" ")[2]
    if not re.search(r"[A-Za-z][A-Za-z0-9]$", last):
        return term
    if last in _IRREGULAR:
        head = head.removesuffix(last) + _IRREGULAR[last]
    elif re.search(r"(ss|us|x|z|ch|sh)$", last):
        head += "es"
    elif re.search(r"[^aeiou]y$", last):
        head = head[:-1] + "ies"
    elif last.endswith("sis"):
        head = head[:-2] + "es"
    elif not last.endswith(("s", "S")):
        head += "s"
    return head + of + rest


def _cases(term: str) -> list[str]:
    words = term.split(" ")
    # As in a sentence, where only abbreviations keep their capitals.
    running = " ".join(word if has_capitals(word) else word.lower() for word in words)
    titled = " ".join(map(_capitalized, words))
    cases = [term, running, term.lower(), _capitalized(running), titled, term.upper()]
    cases += [_capitalized(term.lower()), unicodedata.normalize("NFC", term)]
    cases += ["-".join(map(_capitalized, titled.split("-")))]
    return list(dict.fromkeys(cases))


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_ordinary(spelling: str) -> bool:
    """Whether `spelling` is a single letter, or a common word as running text has it."""
    return len(spelling) == 1 or (spelling[1:].islower() and is_common(spelling))


def has_capitals(term: str) -> bool:
    """Whether `term` has a capital after its first letter, as `JSON` and `iOS` do."""
    return term[1:] != term[1:].lower()
