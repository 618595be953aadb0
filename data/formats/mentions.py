"""A user's own linking test: a table with the headings `mention` and `term`."""

from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.workbook import is_workbook, read_sheets
from lexspec.data.formats.tables import (
    Cells,
    Row,
    first_lines,
    separators_of,
    stream_rows,
    trimmed,
    without_comments,
)
from lexspec.data.formats.vector_rows import few
from lexspec.data.storage.source import open_source, whole_text

_HEADINGS = ("mention", "term")
_TITLE_LINES = 10  # the headings must be among so many first lines


def _columns(heading: Row) -> list[int]:
    cells = [cell.lower().removesuffix("s") for cell in heading.cells]
    return [cells.index(name) for name in _HEADINGS] if set(cells) >= {*_HEADINGS} else []


def _from_heading(rows: Iterable[Cells]) -> list[Row]:
    return list(dropwhile(lambda row: not _columns(row), trimmed(rows)))


def _rows(path: Path, encoding: str) -> list[Row]:
    """Return the rows of the table at `path` from its headings on, or none if it lacks them."""
    with open_source(path) as source:
        if is_workbook(source):
            return next(filter(None, map(_from_heading, read_sheets(source).values())), [])
        text = without_comments(whole_text(source, encoding))
    for line in first_lines(text)[:_TITLE_LINES]:
        for separator in separators_of(line) if "mention" in line.lower() else ():
            if _columns(Row(0, [cell.strip(' "') for cell in line.split(separator)])):
                return _from_heading(stream_rows(path, [text], separator))
    return []


def read_mentions(path: Path, encoding: str = "utf-8") -> list[tuple[str, str]] | None:
    """Return each mention in the file at `path` with its term, or None if it is another table."""
    if not (rows := _rows(path, encoding)):
        return None
    heading, *rows = rows
    mention, term = _columns(heading)
    for row in rows:
        if len(row.cells) > heading.width:
            raise InputError(f"{path}, line {row.line}: more cells than headings; add quotes")
    rows = [row for row in rows if row.cells != heading.cells]
    if empty := [str(row.line) for row in rows if not (row.at(mention) and row.at(term))]:
        warn(f"{path}: skipped {len(empty)} lines without a mention or a term: {few(empty)}")
    pairs = [(" ".join(row.at(mention).split()), " ".join(row.at(term).split())) for row in rows]
    if not (pairs := list(filter(all, pairs))):
        raise InputError(f"{path}, line {heading.line + 1}: expected a mention and its term")
    return pairs
