"""Typed tables: rows of cells, split by whichever separator the file uses."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

from lexspec.data.base.errors import InputError

Cells: TypeAlias = tuple[int, list[str]]  # a line's number and its cells; cheaper than a `Row`

SAMPLE_ROWS = 200
SEPARATOR_NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

_SEPARATORS = "\t;,|"
_COMMENT = re.compile(r"^[ \t]*#(?:[ #\t].*)?$", re.MULTILINE)  # `#hashtag` is a word
EXCEL_HINT = re.compile(r"\Asep=(.)$", re.MULTILINE)
_OPEN_QUOTE = re.compile(r'(?<!\S)(?:("(?:[^"\n]|"")+")(?!\S)|"\S*)')
_ENCLOSED = re.compile(r'"[^"]*"| \([^()\t]*\)')
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    padding: int = 0  # empty cells that followed, as spreadsheets write them

    @property
    def filled(self) -> list[str]:
        """The cells that hold something."""
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """How many cells were written, empty ones too."""
        return len(self.cells) + self.padding

    def at(self, column: int) -> str:
        """The cell in `column`, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text else text


def separator_of(text: str) -> str:
    """A tab if most lines of `text` hold one. Else, of semicolon, comma and bar, the one that most
    lines hold, and most evenly; else a space."""
    if hint := EXCEL_HINT.match(text):
        return hint[1]
    lines = [_ENCLOSED.sub("", line).strip(" ") for line in first_lines(text)]
    lines = [line for line in lines if line.strip()]
    merits = {}
    for separator in _SEPARATORS:
        holding = [line for line in lines if separator in line.strip("\t")]
        # In `big large 7,5` the comma is a decimal one.
        decimal = separator == "," and all(re.fullmatch(r"[^,]* \d+,\d+", line) for line in holding)
        after_titles = len(holding) > 1 and len(lines) < 10 and holding == lines[-len(holding) :]
        if holding and (2 * len(holding) >= len(lines) or after_titles) and not decimal:
            even = len({line.count(separator) for line in holding}) == 1
            # One tab among lines that have none is a stray one.
            tabbed = separator == "\t" and len(holding) >= min(len(lines), 2)
            merits[separator] = (tabbed, len(holding) + even, even)
    return max(merits, key=merits.__getitem__, default=" ")


def separators_of(text: str) -> list[str]:
    """Every separator that `text` may use, the likeliest first."""
    if hint := EXCEL_HINT.match(text):
        return [hint[1]]
    present = (separator for separator in _SEPARATORS if separator in text)
    return list(dict.fromkeys((separator_of(text), *present)))


def first_lines(text: str) -> list[str]:
    """The lines of `text` from which its layout is judged."""
    return [line[0] for line in islice(re.finditer(r".+", text), SAMPLE_ROWS)]


def stream_rows(path: str | Path, blocks: Iterable[str], separator: str) -> Iterator[Cells]:
    """The rows that hold something, with trimmed cells; empty ones at the end are kept.

    `blocks` are runs of whole lines from the file at `path`, with `separator` between cells.
    """
    if separator == " ":
        blocks = (_literal_quotes(block.replace("\t", " ")) for block in blocks)
    lines = chain.from_iterable(map(io.StringIO, blocks))
    first = EXCEL_HINT.sub("", next(lines, ""))
    reader = csv.reader(chain([first], lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            end = reader.line_num
            if end > line and any(_is_runaway(cell, separator) for cell in cells):
                raise InputError(f"{path}, line {line}: a quotation mark is not closed on its line")
            cells = list(map(str.strip, cells))
            if any(cells):
                yield line, cells
            line = end + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}") from error


def _is_runaway(cell: str, separator: str) -> bool:
    """Whether a stray quotation mark has drawn later rows into the cell.

    A spreadsheet's cell of several lines is closed before the file's end and the next mark.
    """
    holds_rows = "\n" in cell.strip() and (separator in cell or separator == " ")
    return holds_rows and (separator not in ",;" or cell.endswith("\n") or '"' in cell)


def _literal_quotes(text: str) -> str:
    """Between spaces, a quotation mark that its line does not close is part of a word."""

    def escaped(token: re.Match[str]) -> str:
        return token[1] or '"{}"'.format(token[0].replace('"', '""'))

    return _OPEN_QUOTE.sub(escaped, text) if '"' in text else text


def trimmed(rows: Iterable[Cells]) -> list[Row]:
    """The `rows` without the empty cells at their ends."""
    found = []
    for line, cells in rows:
        width = len(cells)
        while not cells[width - 1]:
            width -= 1
        found.append(Row(line, cells[:width], len(cells) - width))
    return found


def margin_of(rows: Iterable[Row]) -> int:
    """The first column that any of the `rows` fills: a table may start in a sheet's second."""
    return min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)


def number(cell: str) -> float | None:
    """The cell's value, with a decimal point or comma."""
    if not cell.isascii():  # full-width digits, or a typographer's minus
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    matched = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", cell, re.ASCII)
    return float(cell.replace(",", ".")) if matched and len(cell) < 100 else None


def as_text(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def as_typed(cell: str) -> str:
    """The `cell` without the apostrophe of `as_text`."""
    return cell[1:] if cell.startswith("'") and cell.startswith(_FORMULA_STARTS, 1) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([as_text(cell) for cell in row] for row in rows)
    return out.getvalue()
