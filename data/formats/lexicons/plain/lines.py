"""A term at the start of each line, set off from the rest: `big: large, huge` or `API - ...`."""

import re

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.plain.rows import read_table
from lexspec.data.formats.sheets.cells import abbreviated_share
from lexspec.data.formats.tables import separator_of, without_comments
from lexspec.data.lexicon import Lexicon

TABULAR = True

_TERM = r'\s*(?:[-*•] )?"?(?P<term>(?:[^\t,;"(]|\([^()]*\)){1,100}?)"? *'
# A colon without a space counts if it is the only one, unlike those of `en:big en:large` or a link.
_SIGN = r"(?:::?(?= |[^:/]*$)|：|(?<![!<])=(?!>)|<?->|[→↔—]|(?<= )(?:--?|–)(?= ))"
SIGNED = re.compile(rf'{_TERM}{_SIGN}\s*(?P<quote>")?(?P<rest>.*)(?(quote)",?\s*$)')
_ALIGNED = re.compile(r"\s*(?P<term>\S+(?: \S+)*)  +(?P<rest>\S+(?: \S+)*)\s*$")
_ACRONYM = re.compile(r"\s*(?P<term>[^\s,;|]+) +(?P<rest>.*)")


def matches(file: LexiconFile) -> bool:
    """Whether most lines of `file` set off a term, and are no rules or rows of a table."""
    return _pattern(file) is not None


def read(file: LexiconFile) -> Lexicon:
    """The pairs in `file`, which is read as a table of two columns."""
    pattern = _pattern(file) or SIGNED
    pairs = Pairs(file.name)
    lines = ((line, text) for line, text in file.lines() if without_comments(text).strip())
    rows = ((line, cells_in(text, pattern)) for line, text in lines)
    return pairs.lexicon(f"a term and the rest of its line; {read_table(file, rows, pairs)}")


def cells_in(text: str, pattern: re.Pattern[str] = SIGNED) -> list[str]:
    """The line `text` as the term and the rest that `pattern` finds, or else as one cell."""
    found = pattern.match(text)
    if found and found["term"].strip():
        return [found["term"].strip(), found["rest"].strip()]
    return [text.strip()]


def _pattern(file: LexiconFile) -> re.Pattern[str] | None:
    lines = file.first_lines
    separator = separator_of("\n".join(lines))
    if separator == "\t" or file.head.startswith("sep="):
        return None
    for pattern in (SIGNED, _ALIGNED) if separator == " " else (SIGNED,):
        if 2 * sum(bool(pattern.match(line)) for line in lines) > len(lines):
            return pattern
    phrases = [found.groups() for line in lines if (found := _ACRONYM.match(line))]
    spelled = abbreviated_share([(term, rest) for term, rest in phrases if " " in rest.strip()])
    return _ACRONYM if 2 * len(phrases) > len(lines) and spelled > 0.5 else None
