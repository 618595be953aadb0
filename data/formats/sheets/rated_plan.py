"""The plan for a table of rated pairs: its heading, its two texts and its rating."""

import re
from collections.abc import Sequence

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.columns import Columns, letter
from lexspec.data.formats.sheets.names import plain_name
from lexspec.data.formats.sheets.plan import WORD, Plan
from lexspec.data.formats.tables import Row, number

SCORE = "score"
RATED_ROLES = (WORD, SCORE)

_RATING_NAMES = ("score", "rating", "similarity", "sim", "simlex", "mean", "human_mean", "gold")
_TEXT_NAMES = ("word", "w", "term", "left", "right", "sentence", "text", "phrase")
_MOST_TITLE_ROWS = 10


def rated_plan(path: str, rows: Sequence[Row], columns: Columns | None = None) -> Plan:
    """The plan for the first `rows` of the file at `path`, unless `columns` decides it."""
    numeric = numeric_columns(rows)
    heading = columns.heading_among(path, rows) if columns else None
    if heading is None and not (columns and columns.heading == 0):
        heading = _heading(rows, numeric)
    if heading:
        body = [row for row in rows if row.line > heading.line]
    else:
        body = list(rows[_first_rated(rows, numeric) or 0 :])
    if not body or not (heading or numeric):
        line = rows[0].line if rows else 1
        raise InputError(f"{path}, line {line}: expected two words and a rating")
    titles = tuple(row.line for row in rows if row.line < (heading or body[0]).line)
    for line in () if heading else titles:
        warn(f"{path}, line {line}: no rating, so skipped as a title or heading")
    width = len(heading.cells) if heading else max(len(row.cells) for row in body)
    if columns and columns.roles:
        roles = {column: role for role, column in columns.positions(path, heading, width)}
        if sorted(roles.values()) != [SCORE, WORD, WORD]:
            raise InputError("for rated pairs, --columns is as in word=A,word=B,score=C")
    else:
        roles = _roles(path, heading, body, width)
    return Plan(first_line=body[0].line, heading=heading, roles=roles, width=width, titles=titles)


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that hold a number in most of the `rows` that have one beside two cells."""
    found = [_numbers(row) for row in rows[-50:] if len(row.cells) > 2]
    found = [columns for columns in found if columns]
    # A title such as `Ratings from May 2024` has a number too, so the last row breaks a tie.
    votes = [*found, *found[-1:]]
    return sorted(c for c in set().union(*votes) if 2 * sum(c in v for v in votes) > len(votes))


def _numbers(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells[:100]) if number(cell) is not None}


def _first_rated(rows: Sequence[Row], numeric: list[int]) -> int | None:
    for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(row.cells) > 2 and set(numeric[-1:]) & _numbers(row):
            return position
    return None


def _heading(rows: Sequence[Row], numeric: list[int]) -> Row | None:
    """A row with known names, or else the full row of text right above the ratings."""
    first = _first_rated(rows, numeric)
    above = rows[: _MOST_TITLE_ROWS if first is None else first]
    known = {*_RATING_NAMES, *_TEXT_NAMES}
    named = [row for row in above if len(row.cells) > 2 and not _numbers(row)]
    if counted := [(sum(plain_name(cell) in known for cell in row.cells), row) for row in named]:
        count, row = max(reversed(counted), key=lambda found: found[0])
        if count > 1 or (count and (first is None or len(row.cells) == len(rows[first].cells))):
            return row
    if first and len(above[-1].cells) == len(rows[first].cells) and above[-1] in named:
        unrated = re.fullmatch(r"(?i)#?n/?a|nan|null|none|\W*|.*\d", above[-1].at(numeric[-1]))
        return None if unrated else above[-1]
    return None


def _roles(path: str, heading: Row | None, body: Sequence[Row], width: int) -> dict[int, str]:
    """By name, or else the first two columns of text and the only one of numbers."""
    names = [plain_name(cell) for cell in heading.cells] if heading else []
    numeric = [column for column in numeric_columns(body) if column < width]
    scores = [column for column, name in enumerate(names) if name in _RATING_NAMES]
    words = [column for column, name in enumerate(names) if name in _TEXT_NAMES]
    if heading and len(words) == 2 and names[words[0]] == names[words[1]]:
        words.sort(key=heading.at)  # `word2,word1`
    if len(words) != 2:
        held = [c for c in range(width) if c not in scores and any(row.at(c) for row in body)]
        texts = [column for column in held if column not in numeric]
        words = texts[:2] if len(texts) > 1 else held[:2]
        if len(words) < 2:
            raise InputError(f"{path}, line {body[0].line}: expected two words and a rating")
        if len(texts) > 2 and _in_doubt(texts, body):
            raise InputError(
                f"{path}, line {body[0].line}: columns {', '.join(map(letter, texts))} hold text, "
                "so say which are the pair, as in --columns word=B,word=C,score=D"
            )
    numeric = [column for column in numeric if column not in words]
    if len(numeric) > 1 and numeric[0] < min(words) and _counts_rows(numeric[0], body):
        numeric = numeric[1:]
    if not scores and len(numeric) != 1:
        raise InputError(
            f"{path}, line {body[0].line}: cannot tell which column is the rating; head it "
            "`score` or say --columns word=A,word=B,score=C, and put decimal commas in quotes if "
            "commas also separate the columns"
        )
    return {words[0]: WORD, words[1]: WORD, (scores or numeric)[0]: SCORE}


def _counts_rows(column: int, body: Sequence[Row]) -> bool:
    cells = [row.at(column) for row in body]
    return all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)


def _in_doubt(texts: list[int], body: Sequence[Row]) -> bool:
    """Whether one of the first two columns of text is like an identifier or a category."""
    values = [{row.at(column) for row in body} for column in texts]
    numbered = [all(re.search(r"\d", cell) for cell in cells) for cells in values]
    if numbered[0] != numbered[1]:
        return True
    return min(map(len, values[:2])) < max(map(len, values[2:]))
