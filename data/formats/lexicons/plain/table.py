"""Typed tables: whatever has no signature of its own."""

import re
from contextlib import suppress
from itertools import islice

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.plain.rows import read_table
from lexspec.data.formats.sheets.heading import find_heading
from lexspec.data.formats.sheets.names import column_name
from lexspec.data.formats.tables import (
    SAMPLE_ROWS,
    SEPARATOR_NAMES,
    Cells,
    Row,
    separators_of,
    stream_rows,
    trimmed,
    without_comments,
)
from lexspec.data.lexicon import Lexicon

TABULAR = True

_QUOTED_ROW = re.compile(r'^"(?=.*,)((?:[^"\n]|"")*)"$', re.MULTILINE)


def matches(file: LexiconFile) -> bool:
    """Any `file` may be a table."""
    return True


def read(file: LexiconFile) -> Lexicon:
    """The pairs in `file`."""
    pairs = Pairs(file.name)
    separator = separator_in(file)
    blocks = (without_comments(block) for block in file.blocks())
    if separator == " " and 2 * sum(map(bool, map(_QUOTED_ROW.match, file.first_lines))) > len(
        file.first_lines
    ):
        separator = ","  # a spreadsheet has saved each whole row as one cell
        blocks = (_QUOTED_ROW.sub(lambda row: row[1].replace('""', '"'), block) for block in blocks)
    rows = stream_rows(file.name, blocks, separator)
    reading = read_table(file, rows, pairs, separator)
    return pairs.lexicon(f"{SEPARATOR_NAMES.get(separator, separator)} between cells; {reading}")


def sample(file: LexiconFile, separator: str) -> list[Row]:
    """The first rows of `file` as `separator` would split them, up to any that it cannot."""
    rows: list[Cells] = []
    with suppress(InputError):  # the reading itself reports it, if this is the file's separator
        text = without_comments(file.head)
        rows += islice(stream_rows(file.name, [text], separator), SAMPLE_ROWS)
    return trimmed(rows)


def separator_in(file: LexiconFile) -> str:
    """One sign may stand between the cells of `file` and another inside them. The heading tells
    which is which, or else the sign that follows each line's first term."""
    candidates = separators_of(without_comments(file.head))
    if len(candidates) == 1:
        return candidates[0]
    known = {}
    for separator in candidates:
        rows = sample(file, separator)
        with suppress(InputError):
            heading = file.columns.heading_among(file.name, rows)
            heading = heading or find_heading(rows, spaced=separator == " ")
            if heading and len(heading.filled) > 1 and rows[-1].width > 1:
                names = sum(bool(column_name(cell)) for cell in heading.filled)
                known[separator] = (names, separator != " ")
    if known:
        return max(known, key=known.__getitem__)
    lines = [line for line in file.first_lines if re.search("[,;|]", line)]
    inner = candidates[0] in ";|" and all(re.match(r'[^,;|("]+,[^\s\d]', line) for line in lines)
    return "," if inner else candidates[0]
