"""From a table's first rows to a plan: its heading, each column's role, and how its cells split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.cells import (
    ONE_TERM,
    Expansions,
    Lists,
    abbreviated_share,
    are_sentences,
)
from lexspec.data.formats.sheets.columns import Columns, letter
from lexspec.data.formats.sheets.heading import after_titles, find_heading, pairs_of
from lexspec.data.formats.sheets.names import (
    DEFINITION,
    EXPANSION,
    GROUP,
    LABEL,
    SHORT,
    WORD,
    role_of,
)
from lexspec.data.formats.sheets.roles import chosen_roles, headed_roles, headless_roles
from lexspec.data.formats.tables import Row, number

_RELATION_OF_ROLE = {WORD: None, SHORT: "synonym", EXPANSION: "synonym", DEFINITION: "synonym"}
_TITLE = re.compile(r"\b(synonyms|antonyms|words|glossary|thesaurus|lexicon|exported)\b|:$", re.I)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A column that is not in `roles` is ignored. The first with the role `word` holds each row's
    term, and `cells` says how to read those that hold its partners."""

    first_line: int
    heading: Row | None
    roles: dict[int, str]
    width: int
    cells: dict[int, Lists | Expansions] = field(default_factory=dict)
    relations: dict[int, str | None] = field(default_factory=dict)  # as those columns name them
    titles: tuple[int, ...] = ()
    grouped: bool = False  # every two terms of a row, or of the rows of one id, are synonyms
    continues: bool = False  # cells past `width` belong to the last column
    weighted: bool = False  # each row ends in a number, wherever that is

    @property
    def head(self) -> int:
        """The column of each row's own term."""
        return self.column_of(WORD) or 0

    def column_of(self, role: str) -> int | None:
        """The first column that was given `role`."""
        return next((column for column, found in self.roles.items() if found == role), None)

    def ignored(self, rows: Sequence[Row]) -> list[str]:
        """The names of the columns that hold something in these first `rows`, and are not read."""
        unread = (c for c in range(self.width) if c not in self.roles)
        return [
            " ".join(self.heading.at(c)[:40].split() if self.heading else ())
            or f"column {letter(c)}"
            for c in unread
            if any(row.at(c) for row in rows)
        ] + ["the closing numbers"] * self.weighted

    def describe(self, rows: Sequence[Row]) -> str:
        """The plan for these first `rows`, in a few words."""
        roles = ", ".join(self.roles[column] for column in sorted(self.roles))
        if self.heading:
            parts = [f"heading in line {self.heading.line}: {roles}"]
        else:
            first = next(row for row in rows if row.line >= self.first_line)
            shown = ", ".join(
                repr(cell[:30].replace("\0", " ").strip()) for cell in first.filled[:3]
            )
            parts = [f"no heading, so line {first.line} is words ({shown})"]
            parts += [f"columns: {roles}"] if set(self.roles.values()) != {WORD} else []
        if self.grouped:
            parts.append("all terms of a row or id are synonyms")
        if self.titles:
            parts.append(f"title in line {', '.join(map(str, self.titles))}")
        if ignored := self.ignored(rows):
            parts.append(f"ignored: {', '.join(ignored)}")
        return "; ".join(parts)


def table_plan(
    path: str,
    rows: Sequence[Row],
    columns: Columns,
    layout: str | None = None,
    *,
    spaced: bool = False,
) -> Plan:
    """The plan for the first `rows` of the file at `path`.

    Where two readings would give different pairs it raises, unless `columns` decides, or the user's
    `layout` says that cells are words. With `spaced`, spaces separate the cells.
    """
    heading = columns.heading_among(path, rows)
    if heading is None and columns.heading != 0:
        heading = find_heading(rows, spaced=spaced)
        if heading and not columns.roles:
            _check_titles(path, heading, rows)
    body = [row for row in rows if row.line > heading.line] if heading else after_titles(rows)
    if spaced and not heading and len(body) > 1 and _TITLE.search(" ".join(body[0].cells)):
        body = after_titles(body[1:])
    if not body:
        raise InputError(f"{path} holds no pair of words; expected two or more words on a line")
    titles = tuple(row.line for row in rows if row.line < (heading or body[0]).line)
    for line in () if heading else titles:
        warn(f"{path}, line {line}: skipped as a title")
    weighted = False
    if columns.roles:
        width = max(len(row.cells) for row in [*body, heading or body[0]])
        roles = chosen_roles(path, columns, heading, width)
    elif heading:
        width = len(heading.cells)
        roles = headed_roles(path, heading, body)
    else:
        full = [row for row in body if len(row.filled) > 1]
        weighted = all(len(row.filled) > 2 and number(row.cells[-1]) is not None for row in full)
        roles, width = headless_roles(path, full, layout is not None, weighted)
    plan = Plan(first_line=body[0].line, heading=heading, roles=roles, width=width, titles=titles)
    head = plan.head
    partners = [c for c, role in roles.items() if c != head and role not in (LABEL, GROUP)]
    cells = {column: _cells(plan, body, head, column) for column in sorted(partners or [head])}
    if columns.split or (layout == "groups" and not heading):
        cells = dict.fromkeys(cells, Lists.chosen(columns.split or "no"))
    continues = width - 1 in partners and not columns.roles
    return replace(
        plan,
        cells=cells,
        relations={c: _RELATION_OF_ROLE.get(roles[c], roles[c]) for c in cells},
        grouped=layout == "groups" or not partners,
        continues=continues,
        weighted=weighted and continues,
    )


def _check_titles(path: str, heading: Row, rows: Sequence[Row]) -> None:
    for row in rows[: rows.index(heading)]:
        text = " ".join(row.cells)
        if (
            len(row.filled) >= len(heading.filled)
            and not _TITLE.search(text)
            and not re.search(r"[\d:]", text)
        ):
            raise InputError(
                f"{path}: line {heading.line} reads as a heading, but line {row.line} above it as "
                f"words. Say --columns heading={heading.line}, or heading=0 if there is none"
            )


def _cells(plan: Plan, body: Sequence[Row], head: int, column: int) -> Lists | Expansions:
    """How to read the cells of `column`, beside the terms in the column `head`."""
    name = plan.heading.at(column) if plan.heading else ""
    pairs = pairs_of(body, head, column)
    role = plan.roles[column]
    if column == head:  # the only column of terms: a row, or the rows of one id, are a group
        ids = plan.column_of(GROUP)
        return Lists() if ids is None else Lists.judged(name, pairs_of(body, ids, head))
    if role == EXPANSION:
        return Expansions(longest=14)
    if role == DEFINITION:
        if plan.heading and role_of(plan.heading.at(head)) == SHORT:
            return Expansions(longest=8)
        return Expansions(longest=3 if abbreviated_share(pairs) > 0.5 else 0)
    if role == WORD and role_of(name) == WORD:
        return ONE_TERM
    if role == WORD and abbreviated_share(pairs) > 0.5 and are_sentences(pairs, 0.1):
        return Expansions(longest=3)
    return Lists() if role == SHORT else Lists.judged(name, pairs)
