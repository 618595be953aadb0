"""`--columns`: the user's own word on which column is what."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.formats.tables import Row
from lexspec.data.words.relations import RELATIONS

ColumnChoice: TypeAlias = str | Mapping[str, str | int | Sequence[str | int]]

LEXICON_ROLES = ("word", "relation", "group", *RELATIONS)

_POSITION = re.compile(r"[A-Z]{1,2}|[a-z]|[1-9][0-9]{0,3}")


class OverrideError(InputError):
    """The `setting`, `layout` or `columns`, does not apply to this file; it may to another."""

    def __init__(self, message: str, setting: str = "columns") -> None:
        super().__init__(message)
        self.setting = setting


def letter(column: int) -> str:
    """A spreadsheet's name for the `column`, counted from 0."""
    return (letter(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def _position(name: str) -> int:
    if name.isdigit():
        return int(name) - 1
    *tens, units = (ord(character) - ord("A") for character in name.upper())
    return 26 * (tens[0] + 1) + units if tens else units


def _column_in(heading: Row, name: str) -> int | None:
    """`A` is a position unless a heading is spelled just so; other names match in any case."""
    if name in heading.cells:
        return heading.cells.index(name)
    folded = [cell.casefold() for cell in heading.cells]
    if len(name) > 1 and name.casefold() in folded:
        return folded.index(name.casefold())
    return None


@dataclass(frozen=True)
class Columns:
    """Each role with its column's heading or position."""

    roles: tuple[tuple[str, str], ...] = ()
    heading: int | None = None  # its line; 0 says that there is none
    sheet: str | None = None
    split: str | None = None  # `yes`, `no`, or the characters that part a cell's terms

    def __bool__(self) -> bool:
        return self != Columns()

    @classmethod
    def parse(cls, choice: ColumnChoice, roles: Collection[str]) -> "Columns":
        """From the `choice`, as in `word=A,synonym=B` or a mapping, which may use `roles`."""
        if isinstance(choice, str):
            parts = (part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", choice))
            given = [(role.strip(), name.strip()) for role, _, name in parts]
        else:
            given = [
                (role, str(name))
                for role, names in choice.items()
                for name in ([names] if isinstance(names, str | int) else names)
            ]
        given = [(re.sub(r"(?<=word)[12]$|(?<=nym)s$", "", role), name) for role, name in given]
        if not given or not all(name for _, name in given):
            raise InputError(f"--columns {choice}: expected ROLE=COLUMN,..., as in word=A")
        for role, _ in given:
            if role not in (
                known := (*roles, "heading", "sheet", *(["split"] if "synonym" in roles else []))
            ):
                raise unknown_name("role in --columns", role, known)
        heading = dict(given).get("heading")
        if heading is not None and not re.fullmatch(r"[0-9]{1,9}", heading):
            raise InputError(f"--columns heading={heading}: expected a line number, or 0 for none")
        split = dict(given).get("split")
        if split and split not in ("yes", "no") and any(map(str.isalnum, split)):
            raise InputError(f"--columns split={split}: expected yes, no, or signs such as ;")
        return cls(
            tuple((role, name) for role, name in given if role in roles),
            None if heading is None else int(heading),
            dict(given).get("sheet"),
            split,
        )

    def heading_among(self, path: str, rows: Sequence[Row]) -> Row | None:
        """The one of the `rows`, from the file at `path`, that these names or this line give."""
        if self.heading == 0:
            return None
        if self.heading is not None:
            if found := next((row for row in rows if row.line == self.heading), None):
                return found
            raise OverrideError(f"{path}: --columns heading={self.heading}, but no row is there")
        names = [name for _, name in self.roles]
        wanted = [name for name in names if not _POSITION.fullmatch(name)]
        for row in rows if wanted else rows[: bool(names)]:
            if all(_column_in(row, name) is not None for name in wanted or names):
                return row
        if wanted:
            widest = max(rows[:10], key=lambda row: len(row.cells), default=Row(1, []))
            raise OverrideError(
                f"{path}: --columns names {wanted}, which no one row has; "
                f"line {widest.line} has {widest.cells[:12]}"
            )
        return None

    def positions(self, path: str, heading: Row | None, width: int) -> list[tuple[str, int]]:
        """Each role's column under the `heading`, of the `width` in the file at `path`."""
        found: dict[int, str] = {}
        for role, name in self.roles:
            column = _column_in(heading, name) if heading else None
            if column is None and _POSITION.fullmatch(name):
                column = _position(name)
            if column is None or column >= width:
                raise OverrideError(f"{path}: --columns names {name!r}, and it has no such column")
            if column in found:
                raise InputError(f"--columns gives column {letter(column)} of {path} two roles")
            found[column] = role
        return [(role, column) for column, role in found.items()]
