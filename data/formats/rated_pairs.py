"""A user's own benchmark: two words and a rating on each row."""

from pathlib import Path

import numpy as np

from lexspec.data.base.arrays import Floats
from lexspec.data.base.errors import InputError
from lexspec.data.formats.source import read_text
from lexspec.data.formats.tables import (
    Row,
    column_name,
    number,
    separator_of,
    split_rows,
    without_comments,
)

_RATING_NAMES = ("score", "rating", "similarity", "sim", "simlex99", "mean", "human_(mean", "gold")
_MOST_HEADING_ROWS = 3


def read_rated_pairs(path: Path, encoding: str = "utf-8") -> tuple[list[tuple[str, str]], Floats]:
    text = without_comments(read_text(path, encoding)[0])
    separator = separator_of(text)
    rows = split_rows(path, text, separator)
    first = next((i for i, row in enumerate(rows) if _is_data(row, rows[-1])), None)
    if first is None or first > _MOST_HEADING_ROWS:
        line = rows[0].line if rows else 1
        raise InputError(f"{path}, line {line}: expected two words and a rating on each row")
    heading = [column_name(cell) for cell in rows[first - 1].cells] if first else []
    cells = rows[first].cells
    numeric = [column for column, cell in enumerate(cells) if number(cell) is not None]
    offset = int(numeric[0] == 0 and len(cells) > 3)  # a column of row numbers
    numeric = [column for column in numeric if column >= offset + 2]
    named = [c for c in numeric if c < len(heading) and heading[c] in _RATING_NAMES]
    if not numeric or (len(numeric) > 1 and not named):
        raise InputError(
            f"{path}, line {rows[first].line}: cannot tell which column is the rating; head it "
            "`score`, and put decimal commas in quotes if commas also separate the columns"
        )
    column = (named or numeric)[0]
    pairs, ratings = [], []
    for row in rows[first:]:
        rating = number(row.cells[column]) if column < len(row.cells) else None
        if rating is None or not all(row.cells[offset : offset + 2]):
            raise InputError(f"{path}, line {row.line}: expected two words and a rating")
        extra = row.cells[max(len(heading), column + 1) :]
        if separator == "," and extra and extra[0].isdigit():
            raise InputError(f"{path}, line {row.line}: a decimal comma needs quotes here")
        pairs.append((row.cells[offset], row.cells[offset + 1]))
        ratings.append(rating)
    return pairs, np.array(ratings)


def _is_data(row: Row, last: Row) -> bool:
    """A title such as `Ratings from May 2024` can end in a number too, but in another column."""
    found = [c for c, cell in enumerate(row.cells) if c > 1 and number(cell) is not None]
    usual = [c for c, cell in enumerate(last.cells) if c > 1 and number(cell) is not None]
    return bool(found) and (not usual or found[0] == usual[0])
