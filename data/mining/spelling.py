"""Find the words that a short form abbreviates, by the cheapest way to spell it from them.

As in Schwartz and Hearst (PSB 2003), the short form's letters are looked for, in order, in the
words before it. They take the first match from the right. Here every match has a cost, so that
`SCS` takes all of "succinyl-CoA synthetase", and a match by chance can be refused.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from math import inf
from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = _words(
    "a an and at by for from in into of on or per the to with s "
    "d de del der des di du e et für l la le les und van von y"
)
# These belong to the sentence around a name, and seldom to the name.
_CLAUSE_WORDS = _words(
    "is are was were be been has have had that which who whose we they it its their this these "
    "those than but when while whereas if because called termed named known either both"
)
_NEVER_MOVED = FUNCTION_WORDS | _CLAUSE_WORDS
_WEAK_FIRST = FUNCTION_WORDS | {"The", "This"}
_NEVER_FIRST = _CLAUSE_WORDS | _words("a an and of or the to with using including")

# What a letter costs where it is found. The start of a word is free.
_NEXT_LETTER = 0.4  # right after the previous one: the `n` of `Ang`
_INNER_LETTER = 0.8  # later in the same word: the `C` of `ECM`, extracellular matrix
_HEADLESS_LETTER = 2.0  # inside a word whose first letter is not used
_MOVED_LETTER = 1.5  # an initial out of order
_MISSING_LETTER = 2.6
_MISSING_NUMBER = 1.2
_MOVED_NUMBER = 0.7
# What a word costs that gives no letter.
_SKIPPED_WORD = 1.1
_SKIPPED_PART = 0.4  # of a hyphenated word
_SKIPPED_SMALL = 0.2  # a function word or a number
_SKIPPED_COMMA = 0.6
_WEAK_OPENING = 1.0

# These bound the work on texts such as gene sequences.
_MOST_TOKENS = 32
_MOST_REPEATS = 4  # of one letter in one token
_MOST_LETTERS_WITH_A_MOVE = 8

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_LETTER_OR_NUMBER = re.compile(r"[^\W\d_]|\d+")
_REPEATED = re.compile(r"([A-Z])([2-4])([A-Z]*)")  # `W3C` is `WWWC`
_WORD = re.compile(r"[^\s/—]+")
_GREEK_NAMES = {chr(c): unicodedata.name(chr(c)).split()[-1].lower() for c in range(0x3B1, 0x3CA)}
# Words that give a character other than their first.
_SYMBOLS = {
    word: symbol
    for symbol, words in {
        "1": "one first single i",
        "2": "two second double ii to",
        "3": "three third triple iii",
        "4": "four fourth iv for",
        "5": "five fifth v",
        "x": "cross",
        "k": "potassium",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True)
class Spelling:
    """The long form begins at `start` and runs to the end of the text that was searched."""

    start: int
    cost: float


class _Token(NamedTuple):
    """A run of letters or of digits. `anti-CD4` is a word of three."""

    text: str  # as `plain` gives it
    written: str
    start: int  # of a long form that opens with this token
    commas: int  # how many come before it
    skipping_cost: float
    is_word: bool

    def symbols(self) -> tuple[str, ...]:
        """What it can give as its initial."""
        if self.text.startswith(("ex", "trans")):
            return self.text[0], "x"
        first = self.text if self.text.isdigit() else self.text[:1]
        return first, _SYMBOLS.get(self.text, "")

    def opening_cost(self) -> float:
        """No name opens with `and` or `is`, and few with `in` or `The`."""
        if not self.is_word:
            return 0.0
        if self.written in _NEVER_FIRST:
            return inf
        return _WEAK_OPENING if self.written in _WEAK_FIRST else 0.0


class _Place(NamedTuple):
    """A character that a short form may use: which token holds it, and where."""

    token: int
    offset: int
    is_initial: bool


def plain(text: str) -> str:
    """`text` in lower case, without accents, and with Greek letters by their names."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).lower()
    return "".join(_GREEK_NAMES.get(c, c) for c in letters if not unicodedata.combining(c))


def best_spelling(short: str, text: str, *, whole: bool = False) -> Spelling | None:
    """The ending of `text` that spells `short` most cheaply; with `whole`, all of `text` must."""
    tokens = _tokens(text)
    if whole and len(tokens) > _MOST_TOKENS:
        return None
    tokens = tokens[-_MOST_TOKENS:]
    letters = _letters(short)
    found = _spellings(letters, tokens, whole)
    if repeated := _REPEATED.fullmatch(short):
        spelled_out = repeated[1] * int(repeated[2]) + repeated[3]
        found += _spellings(_letters(spelled_out), tokens, whole)
    is_settled = any(cost <= _MOVED_NUMBER for cost, _ in found)
    if not is_settled and 1 < len(letters) <= _MOST_LETTERS_WITH_A_MOVE:
        found += _with_one_moved(letters, tokens, whole)
    if not found:
        return None
    cost, start = min(found, key=lambda spelling: (spelling[0], -spelling[1]))
    return Spelling(0 if whole else start, cost)


def _letters(short: str) -> list[str]:
    """The letters and numbers that `short` must find, which the `s` of a plural is not."""
    letters = [c if c.isdigit() else plain(c)[:1] for c in _LETTER_OR_NUMBER.findall(short)]
    is_plural = len(letters) > 2 and short.endswith("s") and not short[-2:].islower()
    return letters[:-1] if is_plural else letters


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for word in _WORD.finditer(text):
        parts = list(_TOKEN.finditer(text, *word.span()))
        start = word.start()
        for part in parts:
            token = plain(part[0])
            cost = _skipping_cost(part[0], is_part=len(parts) > 1)
            clause = text.count(", ", 0, start)
            tokens.append(_Token(token, part[0], start, clause, cost, len(parts) == 1))
            # `anti-` or `non-` changes the meaning, where `alpha-` or `2-` belongs to the name.
            is_prefix = len(token) > 2 and token.isalpha() and token not in _GREEK_NAMES.values()
            if is_prefix and text[part.end() : part.end() + 1] == "-":
                start = part.end() + 1
    return tokens


def _skipping_cost(token: str, is_part: bool) -> float:
    if token in _CLAUSE_WORDS:
        return _MISSING_LETTER
    if token in FUNCTION_WORDS or token.isdigit():
        return _SKIPPED_SMALL
    return _SKIPPED_PART if is_part else _SKIPPED_WORD


def _places(letter: str, tokens: list[_Token]) -> Iterator[_Place]:
    """Where `letter` can be taken from."""
    for number, token in enumerate(tokens):
        if letter in token.symbols():
            yield _Place(number, 0, True)
        if letter not in token.text:
            continue
        offsets = [offset for offset, own in enumerate(token.text) if offset and own == letter]
        for offset in offsets[:_MOST_REPEATS]:
            yield _Place(number, offset, not token.written[offset : offset + 1].islower())


def _spellings(letters: list[str], tokens: list[_Token], whole: bool) -> list[tuple[float, int]]:
    """The cost and the start of each long form from which `letters` can be spelled in order."""
    skipped = [0.0, *accumulate(token.skipping_cost for token in tokens)]

    def between(left: int, right: int) -> float:
        commas = tokens[min(right, len(tokens) - 1)].commas - tokens[left].commas
        return skipped[right] - skipped[left + 1] + _SKIPPED_COMMA * commas

    def step(before: _Place, place: _Place) -> float:
        if place[:2] <= before[:2]:
            return inf
        if place.token > before.token:
            return between(before.token, place.token) + _HEADLESS_LETTER * (not place.is_initial)
        if place.is_initial:
            return 0.0
        return _NEXT_LETTER if place.offset == before.offset + 1 else _INNER_LETTER

    missing = [_MISSING_NUMBER if letter.isdigit() else _MISSING_LETTER for letter in letters]
    # rest[i][place] is the least cost of all that follows letter i, if it is taken from there.
    rest: list[dict[_Place, float]] = [{} for _ in letters]
    for i in reversed(range(len(letters))):
        for place in _places(letters[i], tokens):
            costs = [sum(missing[i + 1 :]) + between(place.token, len(tokens))]
            for j in range(i + 1, min(i + 3, len(letters))):
                lost = sum(missing[i + 1 : j])
                costs += [lost + step(place, to) + cost for to, cost in rest[j].items()]
            rest[i][place] = min(costs)

    starts = [token.start for token in tokens]
    found = []
    for place, cost in rest[0].items():
        first = 0 if whole else starts.index(starts[place.token])
        cost += skipped[place.token] - skipped[first] + tokens[first].opening_cost()
        if place.offset > 0:
            cost += _INNER_LETTER if place.is_initial else _HEADLESS_LETTER
        found.append((cost, starts[first]))
    return found


def _with_one_moved(
    letters: list[str], tokens: list[_Token], whole: bool
) -> Iterator[tuple[float, int]]:
    """As `_spellings`, where one word's initial stands elsewhere: `DM`, myotonic dystrophy."""
    for (i, letter), (number, moved) in product(enumerate(letters), enumerate(tokens)):
        if letter not in moved.symbols() or moved.text in _NEVER_MOVED:
            continue
        others = [*letters[:i], *letters[i + 1 :]]
        blank = moved._replace(text="", skipping_cost=0.0)
        remaining = [*tokens[:number], blank, *tokens[number + 1 :]]
        for cost, start in _spellings(others, remaining, whole):
            taken_in = sum(t.skipping_cost for t in remaining if moved.start <= t.start < start)
            moving = _MOVED_NUMBER if letter.isdigit() else _MOVED_LETTER
            yield cost + taken_in + moving, min(start, moved.start)
