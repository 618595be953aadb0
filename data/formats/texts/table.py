"""Documents in CSV or TSV, one in each row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts import fields
from lexspec.data.formats.texts.file import TextFile, whole_lines
from lexspec.data.storage.source import LONGEST_LINE

SUFFIXES = (".csv", ".tsv")

_ONE_COLUMN = "\x1f"  # a separator that no text has
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_DIGIT = re.compile(r"\d")
_MOST_TITLE_ROWS = 10


def matches(file: TextFile, head: str) -> bool:
    """Under another suffix, such as Excel's `.txt`, the first line must be a table's heading."""
    if file.suffix in SUFFIXES:
        return True
    first = head.partition("\n")[0].split("\t")
    return len(first) > 1 and _is_heading(file, first) and not any(map(fields.is_prose, first))


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    return fields.documents(file, _records(file))


def _is_heading(file: TextFile, row: list[str]) -> bool:
    wanted = (file.options.text_field or "").split(",")
    names = {*fields.TEXT_NAMES, *(fields.plain_name(n) for n in wanted if n and not n.isdigit())}
    return any(fields.plain_name(cell) in names for cell in row if len(cell) < 40)


def _separator(file: TextFile, head: str) -> str:
    """Return the separator that gives a known heading, or else the same width to the most rows."""
    ranks = {}
    for separator in "\t,;|":
        rows = [row for row in csv.reader(io.StringIO(head), delimiter=separator) if any(row)]
        rows = rows[:-1] if len(rows) > 2 else rows  # the last may be cut off
        width, count = max(Counter(map(len, rows)).items(), key=lambda p: p[::-1], default=(0, 0))
        if any(len(row) > 1 and _is_heading(file, row) for row in rows[:_MOST_TITLE_ROWS]):
            ranks[separator] = len(rows) + 1
        elif width > 1 and count >= 0.8 * len(rows):
            ranks[separator] = count
    lines = whole_lines(head)
    if not ranks or (not re.search("[\t,;|]", lines[0]) and _is_heading(file, lines[:1])):
        return _ONE_COLUMN
    return max(ranks, key=ranks.__getitem__)


def _is_unquoted(head: str) -> bool:
    """Many TSV files are written with no quoting, so that a quotation mark is only text."""
    rows = [line.split("\t") for line in whole_lines(head)]
    quoted = [cell for row in rows for cell in row if '"' in cell]
    is_even = len(set(map(len, rows))) == 1
    return is_even and not (quoted and all(map(_QUOTED_CELL.fullmatch, quoted)))


def _rows(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    head = file.head
    separator = _separator(file, head)
    is_raw = separator == "\t" and _is_unquoted(head)
    reader = csv.reader(
        file.lines(),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if is_raw else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{file.path}, line {line}: a quoted cell is broken ({error})") from None


def _records(file: TextFile) -> Iterator[tuple[int, fields.Record]]:
    rows = _rows(file)
    first = list(islice(rows, _MOST_TITLE_ROWS))
    if not first:
        return
    heading, skipped = _heading(file, [row for _, row in first])
    for line, row in chain(first[skipped:], rows):
        if any(row[len(heading) :]):
            raise InputError(
                f"{file.path}, line {line}: {len(row)} cells, but the table has {len(heading)} "
                "columns. A text that holds the separator must be in quotes"
            )
        yield line, dict(zip(heading, row, strict=False))


def _differs_from_data(row: list[str], below: list[list[str]]) -> bool:
    """Say whether `row` is a heading: it has no digits above a column of ids or dates.

    In a table with no such column, a heading is a row without running text.
    """
    for cell, *cells in zip(row, *below, strict=False):
        if cells and all(_DIGIT.search(each) and not fields.is_prose(each) for each in cells):
            return not _DIGIT.search(cell)
    return not any(map(fields.is_prose, row))


def _heading(file: TextFile, rows: list[list[str]]) -> tuple[list[str], int]:
    """Return the columns' names, and how many of the first `rows` are no documents.

    A column without a name goes by its position, from 1.
    """
    widths = [sum(map(bool, row)) for row in rows]
    start = next((at for at, width in enumerate(widths) if width > 1), 0)  # below any title
    row = rows[start]
    positions = [str(position) for position in range(1, len(row) + 1)]
    if _is_heading(file, row) or _differs_from_data(row, rows[start + 1 :]):
        names = [cell.strip() for cell in row]
        unique = [name if name and name not in names[:at] else "" for at, name in enumerate(names)]
        return [name or at for name, at in zip(unique, positions, strict=True)], start + 1
    is_given = file.options.id_field or file.options.text_field
    firsts = {each[0] for each in rows if " " not in each[0]}
    if len(row) == 2 and len(firsts) == len(rows) and not is_given:  # as in MS MARCO
        return ["id", "text"], start
    return positions, start
