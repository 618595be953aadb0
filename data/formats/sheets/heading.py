"""Which of a table's first rows is its heading."""

import re
from collections.abc import Sequence

from lexspec.data.formats.sheets.cells import are_sentences
from lexspec.data.formats.sheets.kinds import columns_of
from lexspec.data.formats.sheets.names import column_name, named_relation
from lexspec.data.formats.tables import Row
from lexspec.data.words.abbreviations import is_written_short

_MOST_TITLE_ROWS = 10


def find_heading(rows: Sequence[Row], *, spaced: bool = False) -> Row | None:
    """Of the first `rows` that may be the heading, the one with the most known names.

    With `spaced`, a title splits into cells too, so a heading must have known names only.
    """
    rows = [row for row in rows if len(row.filled) > 1]
    labels = [column.position for column in columns_of(rows, 12) if column.has_relations]
    found = []
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        names = [name for cell in row.filled if (name := column_name(cell))]
        roles = [name.role for name in names]
        is_pair = len(row.cells) > 2 and any(named_relation(row.at(label)) for label in labels)
        is_pair = is_pair and (len(rows) > 1 or len(names) < len(row.filled))  # not a heading alone
        if is_pair or "=>" in "".join(row.cells) or roles == ["short", "short"]:
            continue
        later = rows[at + 1 :]
        share = len(names) / len(row.filled)
        sure = any(name.sure for name in names)
        telling = bool(set(roles) - {None, "notes", "group"})
        widest = all(len(title.filled) < len(row.filled) for title in rows[:at])
        even = widest and {other.width for other in later} == {row.width}
        heads = even and (sure or ("word" in roles and len(row.filled) > 2))
        if at == 0:
            mostly_known = share >= 0.5 if sure else share > 0.5 and telling
            heads = heads or mostly_known or _breaks_pattern(row, later, telling)
        if (sure and share == 1) or (heads and not spaced):
            found.append((len(names), -at))
    return rows[-max(found)[1]] if found else None


def _breaks_pattern(row: Row, later: Sequence[Row], named: bool) -> bool:
    """Whether `row` has a name above numbers or sentences, or plain words above acronyms."""
    columns = columns_of(later, min(len(row.cells), 30), row)
    for column in columns:
        numbers = len(column.cells) > 2 and not re.search(r"[^\d.,-]", "".join(column.cells))
        defines = column.role == "definition" and are_sentences(column.beside(columns[0]))
        if defines or (numbers and re.fullmatch(r"\D+", column.name)):
            return True
    left, right = columns_of([row], 2)
    if left.spells(right) or not (named or len(later) > 4):
        return False
    plain = named or not any(map(is_written_short, row.cells))
    return plain and columns[0].spells(columns[1], 0.5 if named else 0.8)
