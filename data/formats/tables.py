"""Typed tables: rows of cells, split by whichever separator the file uses."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexspec.data.base.errors import InputError

_SEPARATORS = "\t;,|"
_COMMENT = re.compile(r"^[ \t]*#(?:[ #\t].*)?$", re.MULTILINE)  # `#hashtag` is a word
_EXCEL_HINT = re.compile(r"\Asep=(.)$", re.MULTILINE)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def separator_of(text: str) -> str:
    """The first of tab, semicolon, comma and bar that most lines hold; else a space."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = [re.sub(r'"[^"]*"', "", line).strip(" ") for line in text.split("\n", 200)[:200]]
    lines = [line for line in lines if line.strip()]
    for separator in _SEPARATORS:
        holding = [line for line in lines if separator in line.strip("\t")]
        # In `big large 7,5` the comma is a decimal one.
        decimal = separator == "," and all(re.fullmatch(r"[^,]* \d+,\d+", line) for line in holding)
        if 2 * len(holding) >= len(lines) and not decimal:
            return separator
    return " "


def split_rows(path: str | Path, text: str, separator: str) -> list[Row]:
    """Rows that hold something, with trimmed cells and no empty ones at the end."""
    text = _EXCEL_HINT.sub("", text)
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if reader.line_num > line and any(
                "\n" in cell and (separator in cell or separator == " ") for cell in cells
            ):
                raise InputError(f"{path}, line {line}: a quotation mark is not closed on its line")
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}") from error
    if not rows or any(row.cells[0] for row in rows):
        return rows
    # A table that starts in a spreadsheet's second column.
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def column_name(cell: str) -> str:
    """`Word 1`, `word_1` and `WORDS` are all `word`."""
    return (
        re.sub(r"[\s_#-]*[12]$|[\s_-]+[ab]$|[\s)]+$|^#\s*", "", cell.casefold())
        .removesuffix("s")
        .replace(" ", "_")
    )


def number(cell: str) -> float | None:
    """The cell's value, with a decimal point or comma."""
    matched = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", cell, re.ASCII)
    return float(cell.replace(",", ".")) if matched and len(cell) < 100 else None


def as_text(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([as_text(cell) for cell in row] for row in rows)
    return out.getvalue()
