"""A user's own benchmark: two words and a rating on each row."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexspec.data.base.arrays import Floats
from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.source import read_text
from lexspec.data.formats.tables import (
    Row,
    column_name,
    number,
    separator_of,
    split_rows,
    without_comments,
)

_RATING_NAMES = ("score", "rating", "similarity", "sim", "simlex999", "mean", "human_(mean", "gold")
_WORD_NAMES = ("word", "w", "term", "left", "right")
_MOST_HEADING_ROWS = 3


@dataclass(frozen=True, eq=False)
class RatedFile:
    pairs: list[tuple[str, str]]
    ratings: Floats
    reading: str  # one line on how the file was read


def read_rated_file(
    path: Path,
    encoding: str = "utf-8",
    *,
    layout: str | None = None,
    columns: str | Mapping[str, str] | None = None,
) -> RatedFile:
    pairs, ratings = read_rated_pairs(path, encoding, layout=layout, columns=columns)
    return RatedFile(pairs, ratings, f"{path}: rated pairs")


def read_rated_pairs(
    path: Path,
    encoding: str = "utf-8",
    *,
    layout: str | None = None,
    columns: str | Mapping[str, str] | None = None,
) -> tuple[list[tuple[str, str]], Floats]:
    text = without_comments(read_text(path, encoding)[0])
    separator = separator_of(text)
    rows = split_rows(path, text, separator)
    heading, rows = _split_heading(path, rows)
    *words, column = _columns(path, heading, rows[0])
    pairs, ratings = [], []
    for row in rows:
        cells = row.cells + [""] * (max(*words, column) + 1 - len(row.cells))
        left, right, rating = cells[words[0]], cells[words[1]], number(cells[column])
        if rating is None or not left or not right:
            raise InputError(f"{path}, line {row.line}: expected two words and a rating")
        extra = cells[max(len(heading), *words, column + 1) :]
        if separator == "," and extra and extra[0].isdigit():
            raise InputError(f"{path}, line {row.line}: a decimal comma needs quotes here")
        pairs.append((left, right))
        ratings.append(rating)
    return pairs, np.array(ratings)


def _numeric(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if number(cell) is not None]


def _split_heading(path: Path, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The column names, if there are any, and the rows of data."""
    for position, row in enumerate(rows[:_MOST_HEADING_ROWS]):
        names = [column_name(cell) for cell in row.cells]
        named = set(names) & {*_RATING_NAMES, *_WORD_NAMES}
        if len(names) > 2 and named and not _numeric(row) and rows[position + 1 :]:
            return names, rows[position + 1 :]
    # A title such as `Ratings from May 2024` can end in a number too, but in another column.
    usual = [column for column in _numeric(rows[-1]) if column > 1][:1] if rows else []
    for position, row in enumerate(rows[: _MOST_HEADING_ROWS + 1]):
        if any(column > 1 for column in _numeric(row)) and set(usual) <= set(_numeric(row)):
            for skipped in rows[:position]:
                warn(f"{path}, line {skipped.line}: no rating, so skipped as a title or heading")
            return [], rows[position:]
    raise InputError(f"{path}, line {rows[0].line if rows else 1}: expected two words and a rating")


def _columns(path: Path, heading: list[str], first: Row) -> tuple[int, int, int]:
    """Of the two words and the rating: by name, or else by position."""
    words = [column for column, name in enumerate(heading) if name in _WORD_NAMES]
    if len(words) != 2:
        numbered = _numeric(first)[:1] == [0] and len(first.cells) > 3  # a column of row numbers
        words = [1, 2] if numbered else [0, 1]
    named = [column for column, name in enumerate(heading) if name in _RATING_NAMES]
    numeric = [column for column in _numeric(first) if column > words[1]]
    if not named and len(numeric) != 1:
        raise InputError(
            f"{path}, line {first.line}: cannot tell which column is the rating; head it "
            "`score`, and put decimal commas in quotes if commas also separate the columns"
        )
    return words[0], words[1], (named or numeric)[0]
