"""Which of a table's first rows is its heading, and what kind of cells a column holds."""

import re
from collections.abc import Sequence

from lexspec.data.formats.sheets.cells import abbreviated_share, are_sentences
from lexspec.data.formats.sheets.names import (
    DEFINITION,
    GROUP,
    NOTES,
    SHORT,
    WORD,
    column_name,
    named_relation,
    role_of,
)
from lexspec.data.formats.tables import Row
from lexspec.data.words.abbreviations import is_written_short

MOST_TITLE_ROWS = 10

# No letter, a label alone, a truth value, an address, a count, or three digits in one word.
_CODE = re.compile(r"(?is)[\W\d_]*|\(.*\)|true|false|\w+://.*|.*[:_]\d.*|(?=(?:\D*\d){3})\S+")


def after_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The `rows` from the first that has two cells."""
    return rows[next((at for at, row in enumerate(rows) if len(row.filled) > 1), len(rows)) :]


def cells_of(rows: Sequence[Row], column: int) -> list[str]:
    """What the `rows` hold in `column`."""
    return [row.at(column) for row in rows if row.at(column)]


def pairs_of(rows: Sequence[Row], left: int, right: int) -> list[tuple[str, str]]:
    """The cells of the columns `left` and `right`, in the `rows` that fill the right one."""
    pairs = []
    term = ""
    for row in rows:
        term = row.at(left) or term
        if row.at(right):
            pairs.append((term, row.at(right)))
    return pairs


def are_codes(cells: Sequence[str]) -> bool:
    """Whether nearly all the `cells` are numbers, dates, ids or links, and not words."""
    return sum(bool(_CODE.fullmatch(cell[:200])) for cell in cells) >= 0.8 * len(cells)


def are_categories(cells: Sequence[str]) -> bool:
    """Whether the `cells` take a few values again and again."""
    return len(cells) > 5 and 3 * len(set(cells)) <= len(cells)


def spell_each_other(rows: Sequence[Row], left: int, right: int, share: float = 0.5) -> bool:
    """Whether in over that `share` of the `rows`, one of the two columns abbreviates the other."""
    both = [row for row in rows if row.at(left) and row.at(right)]
    orders = ((left, right), (right, left))
    return any(abbreviated_share(pairs_of(both, *order)) > share for order in orders)


def relation_column(rows: Sequence[Row]) -> int | None:
    """The column, if any, in which most of the `rows` name a relation."""
    rows = [row for row in rows if len(row.filled) > 1]
    wide = [row for row in rows if len(row.cells) > 2]
    for column in reversed(range(min(max((len(row.cells) for row in wide), default=0), 12))):
        if sum(bool(named_relation(row.at(column))) for row in wide) > 0.6 * len(rows):
            return column
    return None


def find_heading(rows: Sequence[Row], *, spaced: bool = False) -> Row | None:
    """The one of the first `rows` that is the heading. With `spaced`, titles have cells too."""
    rows = after_titles(rows)
    label = relation_column(rows)
    found = []
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if len(row.filled) < 2 or "=>" in "".join(row.cells):
            continue
        if label is not None and named_relation(row.at(label)):
            continue
        names = [name for cell in row.filled if (name := column_name(cell))]
        share = len(names) / len(row.filled)
        sure = any(name.sure for name in names)
        telling = any(name.role not in (None, NOTES, GROUP) for name in names)
        later = [other for other in rows[at + 1 :] if len(other.filled) > 1]
        on_top = all(len(other.filled) < len(row.filled) for other in rows[:at])
        boxed = on_top and bool(later) and all(other.width == row.width for other in later)
        names_terms = len(row.filled) > 2 and any(name.role == WORD for name in names)
        heads = sure and share == 1
        if not spaced:
            heads |= boxed and (sure or names_terms)
        if not spaced and at == 0:
            heads |= share >= 0.5 if sure else share > 0.5 and telling
            heads |= _breaks_pattern(row, later, telling)
        if heads and [name.role for name in names] != [SHORT, SHORT]:  # `abbrev,abbreviation`
            found.append((len(names), -at))
    return rows[-max(found)[1]] if found else None


def _breaks_pattern(row: Row, later: Sequence[Row], named: bool) -> bool:
    """Whether `row` has a name above numbers or sentences, or plain words above acronyms."""
    for column, cell in enumerate(row.cells[:100]):
        below = cells_of(later, column)
        numbers = len(below) == len(later) > 2 and not any(re.search(r"[^\d.,-]", c) for c in below)
        defines = role_of(cell) == DEFINITION and are_sentences(pairs_of(later, 0, column))
        if defines or (numbers and not re.search(r"\d", cell)):
            return True
    if spell_each_other([row], 0, 1) or (not named and any(map(is_written_short, row.cells))):
        return False
    return (named or len(later) > 4) and spell_each_other(later, 0, 1, 0.5 if named else 0.8)
