"""A user's own benchmark: two words, phrases or sentences and a rating on each row."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexspec.data.base.arrays import Floats
from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.columns import ColumnChoice, Columns
from lexspec.data.formats.sheets.plan import WORD, Plan
from lexspec.data.formats.sheets.rated_plan import RATED_ROLES, SCORE, numeric_columns, rated_plan
from lexspec.data.formats.sheets.workbook import is_workbook, read_sheets
from lexspec.data.formats.tables import (
    EXCEL_HINT,
    SAMPLE_ROWS,
    SEPARATOR_NAMES,
    Row,
    first_lines,
    number,
    separators_of,
    stream_rows,
    trimmed,
    without_comments,
)
from lexspec.data.formats.vector_rows import few
from lexspec.data.storage.source import Source, open_source, whole_text

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass(frozen=True, eq=False)
class RatedFile:
    pairs: list[tuple[str, str]]
    ratings: Floats
    reading: str  # one line on how the file was read
    heading: tuple[str, ...] = ()


def read_rated_file(
    path: Path,
    encoding: str = "utf-8",
    *,
    layout: str | None = None,
    columns: ColumnChoice | None = None,
) -> RatedFile:
    """The table or workbook at `path`, whose text is in `encoding`.

    `columns` overrides which is what, as in `word=A,word=B,score=C`. The only `layout` is `rated`.
    """
    if layout not in (None, "rated"):
        raise InputError(f"--layout {layout} does not fit {path}, which holds rated pairs")
    chosen = None if columns is None else Columns.parse(columns, RATED_ROLES)
    with open_source(path) as source:
        kind, rows = _rows(source, encoding, chosen.sheet if chosen else None)
    plan = rated_plan(str(path), rows[:SAMPLE_ROWS], chosen)
    pairs, ratings = _rated(path, plan, rows, commas=kind.startswith("commas"))
    reading = f"{path}: {len(pairs):,} rated pairs; {kind}; {plan.describe(rows[:SAMPLE_ROWS])}"
    return RatedFile(pairs, ratings, reading, tuple(plan.heading.cells) if plan.heading else ())


def _rows(source: Source, encoding: str, sheet: str | None) -> tuple[str, list[Row]]:
    """How the file is divided, and its rows."""
    if is_workbook(source):
        sheets = {name: trimmed(rows) for name, rows in read_sheets(source, sheet).items()}
        rated = [name for name, rows in sheets.items() if numeric_columns(rows)]
        if len(rated) != 1:
            raise InputError(
                f"{source.name}: {len(rated)} of the sheets {list(sheets)} hold ratings; "
                "choose one with --columns sheet=NAME"
            )
        return f"sheet {rated[0]}", sheets[rated[0]]
    if sheet is not None:
        raise InputError(f"{source.name} is no workbook, so --columns sheet= does not apply")
    text = without_comments(whole_text(source, encoding))
    start = "\n".join(first_lines(text))
    # Sentences hold every sign, so the separator is the one that leaves a column of numbers.
    separator = max(separators_of(text), key=lambda sign: _rated_share(start, sign))
    kind = f"{SEPARATOR_NAMES.get(separator, separator)} between cells"
    return kind, _split(source.name, text, separator)


def _rated_share(text: str, separator: str) -> float:
    try:
        rows = _split("", text, separator)
    except InputError:
        return 0
    numeric = numeric_columns(rows)
    rated = sum(any(number(row.at(column)) is not None for column in numeric) for row in rows)
    return min(rated / max(len(rows), 1), 0.5)


def _split(name: str, text: str, separator: str) -> list[Row]:
    """Where every row has the same count of tabs, a quotation mark may stand anywhere."""
    lines = EXCEL_HINT.sub("", text).split("\n")
    counts = {line.count("\t") for line in lines if "\t" in line and '"' in line}
    usual = max((line.count("\t") for line in lines if '"' not in line), default=0)
    if separator != "\t" or len(counts) != 1 or min(counts) < max(usual, 2):
        return trimmed(stream_rows(name, [text], separator))
    rows = ((at, list(map(_unquoted, line.split("\t")))) for at, line in enumerate(lines, 1))
    return trimmed((at, cells) for at, cells in rows if any(cells))


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell.strip())
    return (quoted[1].replace('""', '"') if quoted else cell).strip()


def _rated(
    path: Path, plan: Plan, rows: list[Row], commas: bool
) -> tuple[list[tuple[str, str]], Floats]:
    left, right = (column for column, role in plan.roles.items() if role == WORD)
    score = plan.column_of(SCORE) or 0
    width = plan.width if plan.heading else max(plan.roles) + 1
    pairs = []
    ratings = []
    empty = []
    for row in rows:
        if row.line < plan.first_line or (plan.heading and row.cells == plan.heading.cells):
            continue
        if not row.at(left) or not row.at(right):
            empty.append(str(row.line))
            continue
        if (rating := number(row.at(score))) is None:
            raise InputError(f"{path}, line {row.line}: expected two words and a rating")
        shifted = len(row.cells) > width and (plan.heading or score == width - 1)
        if commas and shifted and row.at(score).isdigit() and row.at(score + 1).isdigit():
            raise InputError(f"{path}, line {row.line}: a decimal comma needs quotes here")
        pairs.append((row.at(left), row.at(right)))
        ratings.append(rating)
    if not pairs:
        raise InputError(f"{path}, line {plan.first_line}: expected two words and a rating")
    if empty:
        warn(f"{path}: skipped {len(empty)} lines with an empty word: {few(empty)}")
    return pairs, np.array(ratings)
