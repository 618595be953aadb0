"""Whether a cell holds one term, a list, a definition or nothing, and the terms in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from lexspec.data.formats.sheets.labels import split_labels
from lexspec.data.words.abbreviations import (
    abbreviates,
    is_written_short,
    spells_initials,
    words_of,
)

ITEM = "\0"  # starts each item of a list from JSON or YAML; typed text never holds it
PLACEHOLDER = re.compile(
    r"(?i)[-–—?.…_/ {}]+|#?n/a|n\.a\.|tb[dac]\.?|to ?do|\(?none\)?|null|nan|<na>|无|なし"
)

# A cell without any of these is one term, if it is brief.
MARK = re.compile(r"[\0\n,;|/:(\[{，、،；：（。—]|[-–.\u4e00-\u9fff] |\.$|^'")

_BRACKETS = r"\([^()\n]*\)|\[[^\[\]\n]*\]|（[^（）\n]*）"
_HAN = "[\u4e00-\u9fff]"
_STRONG = r"[;；|\n]"  # these always part a list
_WEAK = rf"[,，、،]| / |(?<={_HAN}) (?={_HAN})"  # these may also stand within a term
# `1,000`, `2,4-D`, `N,N-dimethyl` and `Acme, Inc.`
_INNER_COMMA = r"(?<=[\d'′]),(?=\d)|(?<=\b\w),(?=\w['′]?[-,])|, (?=(?:Inc|Ltd|LLC|Jr)\b)"
_SIMPLE_LIST = re.compile(r"[a-zA-Z]+(?:(?: |, (?!Inc|Ltd|LLC|Jr))[a-zA-Z]+)*")
_INDEX_NAME = re.compile(r", \S*[\w)]-(?:,|$)")  # of a chemical: `Benzene, 1,2-dichloro-`
_LITERAL = re.compile(r"""\[[^\[\]]*\]|\{[^{}]*\}|[\[(]\s*['"].*['"],?\s*[\])]""", re.DOTALL)
_QUOTED = re.compile(r"""(?<![^\s,\[({])(['"])((?:\\.|(?!\1)[^\\])*)\1""")
_CLAUSE_END = re.compile(r"[.:;,](?:\s|$)|\s[-–—]\s|\s\(|[。，：（\n—]|$")
_SENTENCE_END = re.compile(r"\w{4}[.!?](?:\s|$)|。")


def _parts(cell: str, marks: str) -> list[str]:
    """The `cell` cut at the `marks`, a pattern, outside brackets."""
    if marks in (_STRONG, _WEAK) and _SIMPLE_LIST.fullmatch(cell):  # the usual case, made quick
        return cell.split(", ") if marks == _WEAK else [cell]
    found = re.finditer(f"{_BRACKETS}|{_INNER_COMMA}|(?P<mark>{marks})", cell)
    cuts = [0, *(at for mark in found if mark["mark"] for at in mark.span()), len(cell)]
    parts = (cell[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]


def written_list(cell: str) -> list[str] | None:
    """The items of a list that a program wrote, such as `['couch', 'settee']`."""
    if cell.startswith(ITEM):
        return [item for item in cell.split(ITEM) if item]
    if not _LITERAL.fullmatch(cell):
        return None
    quoted = [re.sub(r"\\(['\"\\])", r"\1", item).strip() for _, item in _QUOTED.findall(cell)]
    return list(filter(None, quoted)) if quoted else _parts(cell[1:-1], ",")


def listed(cell: str) -> list[str]:
    """The parts of `cell`, if every mark in it parts a list."""
    return written_list(cell) or _parts(cell, f"{_STRONG}|{_WEAK}") or [cell]


def length(text: str) -> int:
    """The number of words in `text`, outside brackets. Three Chinese characters count as one."""
    text = re.sub(_BRACKETS, "", text)
    return max(len(text.split()), len(re.findall("[\u3040-\u9fff]", text)) // 3)


def expansion_in(short: str, text: str) -> str | None:
    """The start of `text` that spells out `short`, as in `Purchase order. Sent by a buyer.`"""
    text = text.lstrip(ITEM).partition(ITEM)[0]
    starts = [text[: end.start()] for end in _CLAUSE_END.finditer(text[:200])][:8]
    starts = [start for start in starts if start.count("(") == start.count(")")]
    spelled = (start for start in starts if spells_initials(short, start))
    brief = (start for start in starts if length(start) <= len(short) <= 8)
    shortened = (s for s in brief if abbreviates(short, s) and short not in s.split())
    return next(spelled, None) or next(shortened, None)


def abbreviated_share(pairs: Sequence[tuple[str, str]]) -> float:
    """The share of the `pairs` in which the second cell spells out the first."""
    return fmean([bool(expansion_in(*pair)) for pair in pairs] or [0])


def are_sentences(pairs: Sequence[tuple[str, str]], share: float = 0.4) -> bool:
    """Whether more than that `share` of the second cells of `pairs` are too long for terms."""

    def is_sentence(term: str, cell: str) -> bool:
        words = max(map(length, listed(cell)))
        if words > 2 and _SENTENCE_END.search(cell):
            return True
        return words > length(term) + 3 and expansion_in(term, cell) != cell

    return sum(is_sentence(*pair) for pair in pairs) > share * len(pairs)


@dataclass(frozen=True)
class Lists:
    """Cells that list terms. The `strong` marks always part them, and the `weak` ones unless the
    text between is one name. In a list of `acronyms` that is assumed unless a part is spelled."""

    strong: str | None = _STRONG
    weak: str | None = _WEAK
    acronyms: bool = False

    @classmethod
    def chosen(cls, split: str) -> "Lists":
        """As `--columns split=` says: `yes`, `no`, or the characters to split at."""
        marks = {"yes": f"{_STRONG}|{_WEAK}", "no": None}
        return cls(marks.get(split, f"[{re.escape(split)}]"), None)

    @classmethod
    def judged(cls, heading: str, pairs: Sequence[tuple[str, str]]) -> "Lists":
        """For the column under `heading`, from `pairs` of a row's term and its cell."""
        plural = heading.lower().endswith(("s", "(s)"))
        strong = [len(_parts(cell, _STRONG)) - 1 for _, cell in pairs]
        weak = [len(_parts(cell, _WEAK)) - 1 for _, cell in pairs]
        repeated = sum(count for count in Counter(term for term, _ in pairs).values() if count > 1)
        slashed = sum(bool(re.search(r"\w\w/\w\w", cell)) and "/" not in t for t, cell in pairs)
        marks: str | None = _WEAK
        if any(map(min, strong, weak)) and sum(strong) >= sum(weak):
            marks = None  # `Leukemia, Myeloid; AML`
        elif repeated > len(pairs) / 5 and fmean(weak) <= (0.5 if plural else 1):
            marks = None  # one synonym a row
        elif 2 * slashed >= len(pairs) and (plural or slashed > 1) and not any(strong + weak):
            marks = f"{_WEAK}|/"
        return cls(weak=marks, acronyms=not plural and abbreviated_share(pairs) > 0.5)

    def terms(self, head: str, cell: str) -> list[str]:
        """The terms in the `cell` of the row of `head`."""
        if (items := written_list(cell)) is not None:
            return items
        if self.acronyms and _SENTENCE_END.search(cell) and (start := expansion_in(head, cell)):
            return [start]
        pieces = _parts(cell, self.strong) if self.strong else [cell]
        return [term for piece in pieces for term in self._unless_one_name(head, piece)]

    def _unless_one_name(self, head: str, text: str) -> list[str]:
        parts = _parts(text, self.weak) if self.weak else [text]
        if len(parts) < 2 or _INDEX_NAME.search(text):
            return parts if len(parts) < 2 else [text]
        if abs(len(text) - len(head)) < 3 and sorted(words_of(text)) == sorted(words_of(head)):
            return [text]  # `Leukemia, Myeloid` beside `myeloid leukemia`
        short = is_written_short(head)
        # `big` is no acronym of `bulky, immense, giant`.
        may_spell = short or self.acronyms or " " in "".join(parts)
        if may_spell and spells_initials(head, split_labels(text)[0]):
            is_one = min(map(len, parts)) > 4 or not any(abbreviates(head, part) for part in parts)
        else:
            is_one = self.acronyms and (short or abbreviates(head.upper(), text))
            is_one = is_one and not any(abbreviates(head, part) for part in parts)
        return [text] if is_one else parts


@dataclass(frozen=True)
class Expansions:
    """Cells that spell out their row's term, or define it. One that does not start with the term's
    letters is a definition if it is a sentence, or has more words than `longest`."""

    longest: int

    def terms(self, head: str, cell: str) -> list[str]:
        """The expansions of `head` in its `cell`."""
        if not MARK.search(cell) and cell.count(" ") < self.limit(head):
            return [cell]
        pieces = written_list(cell)
        if pieces is None:
            pieces = listed(cell)
            if spells_initials(head, cell) or not all(expansion_in(head, p) for p in pieces):
                pieces = _parts(cell, _STRONG) if length(cell) <= self.longest else [cell]
        return [found for piece in pieces if (found := self._expansion(head, piece))]

    def limit(self, head: str) -> int:
        """The most words in an expansion that `head` does not spell."""
        return 8 if 0 < self.longest < 8 and is_written_short(head) else self.longest

    def _expansion(self, head: str, text: str) -> str | None:
        start = expansion_in(head, text)
        bare = split_labels(text)[0].removesuffix(".")
        whole = length(bare) <= self.limit(head) and not _SENTENCE_END.search(bare)
        if start and not (whole and re.match(r",| \([^()]*\) \w", text[len(start) :])):
            return start
        return re.sub(r"(?<=\w{4})\.$", "", text) if whole else None
