"""Whether a row is a title, a heading or words. In any language, its shape tells most."""

import re
from collections.abc import Sequence
from functools import cache
from os.path import commonprefix

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.formats.sheets.names import (
    HEAD_NAMES,
    WORD_NAMES,
    mentioned_relations,
    named_relation,
    names_relation_column,
    plain_name,
    sign,
    technical_relation,
)
from lexspec.data.formats.tables import Row, number
from lexspec.data.lexicon import Lexicon
from lexspec.data.starter import starter_wordnet

_MOST_TITLE_ROWS = 10
_TITLE = re.compile(r"\b(synonyms|antonyms|thesaurus|lexicon|exported)\b|:$", re.IGNORECASE)


def filled(row: Row) -> list[str]:
    """The cells of `row` that hold something."""
    return [cell for cell in row.cells if cell]


def after_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The `rows` from the first that has two cells."""
    return rows[next((at for at, row in enumerate(rows) if len(filled(row)) > 1), len(rows)) :]


def reads_as_title(row: Row) -> bool:
    """Whether `row` is like `Shop synonyms`, though it splits into cells."""
    return bool(_TITLE.search(" ".join(row.cells)))


def capitalized(cells: Sequence[str]) -> bool:
    """Whether the `cells` are all like `Word`, or all like `WORD`; `NYC,New York` are not."""
    cells = [cell for cell in cells if cell]
    return all(cell[0].isupper() for cell in cells) and len({c.isupper() for c in cells}) == 1


def _numbered(cells: Sequence[str]) -> bool:
    ends = [end for cell in cells if (end := re.fullmatch(r"(\D*)([012]|\b[AB])", cell))]
    return len({end[1] for end in ends}) < len({end[2] for end in ends})


def _alphabet(cell: str) -> tuple[bool, bool]:
    """Whether it is beyond the Latin script, and whether it has digits."""
    return max(cell) >= "\u0370", any(map(str.isdigit, cell))


def stands_out(row: Row, later: Sequence[Row]) -> bool:
    """Whether `row` is capitalized or numbered, as a heading is, and the `later` rows are not;
    or they are all in another alphabet."""
    if not later or _same_prefix(row, later):
        return False
    alphabets = {_alphabet(cell) for other in later for cell in filled(other)}
    if len(later) > 1 and alphabets.isdisjoint(map(_alphabet, filled(row))):
        return True
    return any(
        style(row.cells) and 20 * sum(style(other.cells) for other in later) < len(later)
        for style in (capitalized, _numbered)
    )


def _same_prefix(row: Row, later: Sequence[Row]) -> bool:
    """`w1 w2` above `w3 w4`, or `en_big` above `en_cheap`."""
    cells = [cell for other in (row, *later[:3]) for cell in filled(other) if number(cell) is None]
    prefix = commonprefix(cells)  # noqa: RUF071 (these are no paths)
    if not prefix:
        return False
    return not prefix[-1].isalpha() or all(cell[len(prefix) :].isdigit() for cell in cells)


def relation_column(rows: Sequence[Row]) -> int | None:
    """The column, if any, in which most of the `rows` name a relation."""
    rows = [row for row in rows if len(filled(row)) > 1]
    wide = [row for row in rows if len(row.cells) > 2]
    for column in reversed(range(min(max((len(row.cells) for row in wide), default=0), 12))):
        if sum(bool(named_relation(row.at(column))) for row in wide) > 0.6 * len(rows):
            return column
    return None


def named_heading(rows: Sequence[Row]) -> Row | None:
    """The one of the first `rows` whose names show it to be the heading."""
    rows = after_titles(rows)
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(filled(row)) > 1 and _is_named(row, rows[at + 1 :], first=at == 0):
            return row
    return None


def _is_named(row: Row, later: Sequence[Row], first: bool) -> bool:
    cells = filled(row)
    words = [name for name in map(plain_name, cells) if name in WORD_NAMES]
    related = any(named_relation(cell) for cell in cells)
    labeled = any(map(names_relation_column, cells))
    technical = any(map(technical_relation, cells[0 if words else 1 :]))
    if not (words or related or labeled) or "=>" in "".join(cells) or _same_prefix(row, later):
        return False
    column = relation_column(later)
    if column is not None:
        label = row.at(column)
        if named_relation(label) or len(cells) < 3:
            return False
        return len(words) > 1 or names_relation_column(label) or stands_out(row, later)
    if len(words) > 1 and len(cells) > 2 and related and relation_column([row, *later]) is not None:
        return False
    paired = len(words) > 1 and (words[0] == words[1] or words[:2] == ["source", "target"])
    if words and (technical or paired or (len(words) > 1 and labeled)):
        return True
    if not first:
        return bool(words) and related and stands_out(row, later)
    if technical:  # `Wort,Synonym`, but not a title such as `Shop synonyms` above the heading
        return named_heading(later[:_MOST_TITLE_ROWS]) is None
    return bool(words) and (related or (len(words) > 1 and stands_out(row, later)))


def suspected_heading(rows: Sequence[Row], relation: str | None, *, loose: bool) -> Row | None:
    """A row that may as well be a heading in unknown words, among `rows` that have no known one.

    The file was given for `relation`. With `loose`, its lines are typed lists, not a sheet's rows.
    """
    rows = [row for row in rows if len(filled(row)) > 1]
    if len(rows) < 2:
        return None
    width = max(len(row.cells) for row in rows)
    at = next(at for at, row in enumerate(rows) if len(row.cells) == width)
    suspects = [0] if _looks_like_heading(rows[0], rows[1:]) else []
    technical = any(map(technical_relation, rows[at].cells))
    if 0 < at < _MOST_TITLE_ROWS and (technical or stands_out(rows[at], rows[at + 1 :])):
        suspects.append(at)
    # The rows above it are titles if they start with a capital and the last has plain words.
    first = all(
        _has_capital(row) and not all(map(str.istitle, filled(rows[-1]))) for row in rows[:at]
    )
    if at < _MOST_TITLE_ROWS and not loose and _has_columns(rows[at], rows[at + 1 :], first):
        suspects.append(at)
    for at in suspects:
        # Where WordNet lists a pair of the row and bears out each column, there is no heading.
        signs = _wordnet_signs(rows[at:], relation)
        if signs[0].sum() <= 0 or (signs.sum(axis=0) <= 0).any():
            return rows[at]
    if loose and width > 2 and all(len(row.cells) == width for row in rows):
        labels = any(2 * len({row.cells[c] for row in rows}) <= len(rows) for c in range(1, width))
        if labels or (_wordnet_signs(rows, relation).sum(axis=0) < 0).any():
            return rows[0]
    return None


def _has_capital(row: Row) -> bool:
    return filled(row)[0][0].isupper()


def _looks_like_heading(row: Row, later: Sequence[Row]) -> bool:
    head, *others = filled(row)
    if _same_prefix(row, later):
        return False
    named = plain_name(head) in HEAD_NAMES or any(map(mentioned_relations, others))
    sentence = (head.istitle() and len(later) > 1) and all(
        len(other.cells) < len(row.cells) and filled(other)[0].islower() for other in later
    )
    return named or sentence or stands_out(row, later)


def _has_columns(row: Row, later: Sequence[Row], first: bool) -> bool:
    """Whether the rows have three or more columns, each of which may mean something else.

    Lists differ in length from line to line, and have no gaps.
    """
    widths = {len(other.cells) + other.padding for other in (row, *later)}
    if len(filled(row)) < 3 or not later or _same_prefix(row, later):
        return False
    if not first:
        return len(later) > 1 and all(len(other.cells) == len(row.cells) for other in later)
    return len(widths) == 1 or (len(widths) < 4 and any(len(filled(o)) > 2 for o in later))


def _wordnet_signs(rows: Sequence[Row], relation: str | None) -> Ints:
    """For each row and each column after the first: 1 if WordNet lists the pair with the sign of
    `relation`, -1 if with the other, else 0."""
    head = next(column for column, cell in enumerate(rows[0].cells) if cell)
    columns = range(head + 1, min(len(rows[0].cells), head + 12))
    pairs = [(row.at(head), row.at(column)) for row in rows for column in columns]
    signs = _wordnet().signs(pairs).astype(np.int64)
    return signs.reshape(len(rows), -1) * sign(relation)


@cache
def _wordnet() -> Lexicon:
    return starter_wordnet().lexicon()
