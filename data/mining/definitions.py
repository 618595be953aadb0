"""The places where a text defines an abbreviation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexspec.data.mining.common_words import is_common
from lexspec.data.mining.spelling import best_spelling

_MOST_SHORT_CHARACTERS = 14
_MOST_LONG_CHARACTERS = 160
_MOST_SPARE_WORDS = 6  # beyond one for each letter

# Brackets may hold one more pair, as in `(poly(A) polymerase)`. The lookahead finds both.
_INSIDE = r"(?:[^()\[\]（）]|[(\[][^()\[\]]{0,40}[)\]]){2,200}"
_BRACKETS = re.compile(rf"(?=[(\[（]({_INSIDE})[)\]）]([A-Za-z\d]?))")
_EARLIER_ASIDE = re.compile(rf"(?<!\S)[(\[]{_INSIDE}[)\]](?![\w-]\w)")
_PARTS = re.compile(r"[;,:]\s|[;，；]")
_LEAD_IN = re.compile(
    r"^(?:(?:or|i\.e\.|aka|hereafter|abbreviated|also|termed|called|known|referred to|as|short for"
    r"|the),? )+"
)
_STANDS_FOR = re.compile(
    r"\s(?:stands for|is short for|is an (?:acronym|abbreviation) (?:for|of)):?\s+[\"“'‘]?"
    r"([\w\s'’/&-]{4,160})"
)
_CLAUSE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bSt)[.!?]\s|[;:]\s|[\t|=<>]|--|[\"“]\b"  # not the period of `E. coli`
    r"|\n\s*\n|\s[-–*•]+\s"  # a new paragraph, or an item of a list
    r"|[。，、；：\u3040-\u9fff]"  # Chinese or Japanese before a Latin term
)
_CUT_WORD = re.compile(r"^[A-Za-z\d-]+")
_MARKUP = ' *_`"“”‘’«»'

_SHORT_FORM = re.compile(r"[^\W_][\w.&/+'’′,()\-‐‑–]*( [\w\-]+)?")
# An amount, a remark, or the number of an item.
_NOT_SHORT = re.compile(r"[\d.,]+ |(?:i\.e|e\.g|TM|tm|and|see)\b|(?:i{2,3}|vi{1,3}|ix)$")
_NOT_LONG = re.compile(r"://|www\.|[@_*]|^e\.g\.| (?:and|or|of|the)$")  # an address, code, a scrap
_NAME_AND_MORE = re.compile(r"(.+ [A-Z][a-z]+)(?: [a-z]+)+")


class Definition(NamedTuple):
    """A text defines `short` as `long`, around the character at `position`."""

    short: str
    long: str
    position: int


def find_definitions(text: str) -> Iterator[Definition]:
    """Each "long form (SHORT)", "SHORT (long form)", "(long form, SHORT)" and "SHORT stands for
    long form" in `text`."""
    for brackets in _BRACKETS.finditer(text):
        before = _before(text, brackets.start())
        inside, after = brackets.groups()
        # A call or a formula, such as `poly(ethylene)` or `25(OH)D`, defines nothing.
        is_attached = re.search(r"[A-Za-z\d]\Z", before) and (after or inside[:2].islower())
        if not is_attached and (found := _in_brackets(before, inside)):
            yield Definition(*found, brackets.start())
    for phrase in _STANDS_FOR.finditer(text):
        short = _tidy(_tidy(_before(text, phrase.start())).rpartition(" ")[2])
        if long := _long_form(short, _tidy(phrase[1]).removeprefix("the "), whole=True):
            yield Definition(short, long, phrase.start(1))


def _before(text: str, position: int) -> str:
    """The whole words that lead up to `position`, as far back as a long form can reach."""
    start = position - _MOST_LONG_CHARACTERS
    return text[:position] if start <= 0 else _CUT_WORD.sub("", text[start:position])


def _in_brackets(before: str, inside: str) -> tuple[str, str] | None:
    """The short and long form, if brackets with `inside` them and the text `before` give both."""
    first, second, *_ = (*map(_tidy, _PARTS.split(inside)), "")
    first = _LEAD_IN.sub("", first)
    clause = _tidy(_last_clause(before))
    last_word = _tidy(clause.rpartition(" ")[2])
    for short, words, whole in (
        (first, clause, False),
        (last_word, first, True),
        (second, first, True),
        (first, second, True),
    ):
        if long := _long_form(short, words, whole):
            both_open = short.endswith("-") and long.endswith("-")  # interleukin- (IL-) 6
            return (short[:-1], long[:-1]) if both_open else (short, long)
    return None


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip(_MARKUP)


def _last_clause(text: str) -> str:
    """What follows the last end of a clause, unclosed bracket or aside in brackets."""
    text = _CLAUSE_END.split(text)[-1]
    depth = 0
    for position in reversed(range(len(text))):
        depth += (text[position] in ")]）") - (text[position] in "([（")
        if depth < 0:
            text = text[position + 1 :]
            break
    return _EARLIER_ASIDE.sub("", text)


def _is_short_form(text: str) -> bool:
    """One letter is none, nor is a word like `it`: as rules for a search, they do only harm."""
    if len(text) > _MOST_SHORT_CHARACTERS or _NOT_SHORT.match(text):
        return False
    if text.islower() and is_common(text):
        return False
    letters = sum(map(str.isalpha, text))
    is_code = letters == 1 and not text.islower() and any(map(str.isdigit, text))  # `E2`, `3D`
    return bool(_SHORT_FORM.fullmatch(text)) and (letters > 1 or is_code)


def _long_form(short: str, text: str, whole: bool) -> str | None:
    """The ending of `text` that `short` abbreviates; with `whole`, all of it or nothing."""
    if not _is_short_form(short):
        return None
    size = sum(map(str.isalnum, short))
    if not whole:
        text = " ".join(text.split(" ")[-size - _MOST_SPARE_WORDS :])
    spelling = best_spelling(short, text, whole=whole)
    if spelling is None or spelling.cost > _most_cost(short, whole):
        return None
    long = _tidy(text[spelling.start :]).strip("',")
    # A name in capitals ends with them: "Scalable Vector Graphics format (SVG)".
    if name := _NAME_AND_MORE.fullmatch(long):
        shorter = best_spelling(short, name[1], whole=True)
        long = name[1] if shorter and shorter.cost < spelling.cost else long
    is_longer = sum(map(str.isalnum, long)) > size + 1
    return long if is_longer and not _repeats(short, long) and not _NOT_LONG.search(long) else None


def _repeats(short: str, long: str) -> bool:
    """Whether `long` holds `short` itself, as `LaTeX` holds `TeX`."""
    if short.lower() in re.split(r"[\s/.-]", long.lower()):
        return True
    return not short[1:].islower() and short.removesuffix("s") in long


def _most_cost(short: str, whole: bool) -> float:
    """Many letters seldom match by chance, and what is written like a word must match well.

    Brackets after a short form hold many things other than its meaning, so those must too.
    """
    if short[1:].islower():
        return 0.9 if whole else 1.7
    most = min(1.0 + 0.6 * sum(map(str.isalpha, short)), 2.9)
    return 0.7 * most if whole else most
