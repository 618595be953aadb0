"""From a table's first rows to a plan: its heading, each column's role, and how its cells split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.cells import Expansions, Lists, abbreviated_share, are_sentences
from lexspec.data.formats.sheets.columns import LEXICON_ROLES, Columns, letter
from lexspec.data.formats.sheets.heading import find_heading
from lexspec.data.formats.sheets.kinds import Column, columns_of
from lexspec.data.formats.sheets.roles import AmbiguityError, headed_roles, headless_roles
from lexspec.data.formats.tables import Row, margin_of, number

WORD = "word"  # the row's term; in a further column, its partner under the row's or flag's relation

_MOST_JUDGED = 30  # columns of a table without a heading
_TITLE = re.compile(r"\b(synonyms|antonyms|words|glossary|thesaurus|lexicon|exported)\b|:$", re.I)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A column that is not in `roles` is ignored. The first with the role `word` holds each row's
    term, and `cells` says how to read those that hold its partners."""

    first_line: int
    heading: Row | None
    roles: dict[int, str]
    width: int
    titles: tuple[int, ...] = ()
    cells: dict[int, Lists | Expansions] = field(default_factory=dict)
    grouped: bool = False  # every two terms of a row, or of the rows of one id, are synonyms
    weighted: bool = False  # each row ends in a number, wherever that is

    def column_of(self, role: str) -> int | None:
        """The first column that was given `role`."""
        return next((column for column, found in self.roles.items() if found == role), None)

    def describe(self, rows: Sequence[Row]) -> str:
        """The plan for these first `rows`, in a few words."""
        roles = ", ".join(self.roles[column] for column in sorted(self.roles))
        if self.heading:
            parts = [f"heading in line {self.heading.line}: {roles}"]
        else:
            first = next(row for row in rows if row.line >= self.first_line)
            shown = ", ".join(repr(c[:30].replace("\0", " ").strip()) for c in first.filled[:3])
            parts = [f"no heading, so line {first.line} is words ({shown})"]
            parts += [f"columns: {roles}"] if set(self.roles.values()) != {WORD} else []
        ignored = [
            " ".join(column.name[:40].split()) or f"column {letter(column.position)}"
            for column in columns_of(rows, self.width, self.heading)
            if column.position not in self.roles and column.cells
        ] or ["the closing numbers"] * self.weighted
        parts += ["all terms of a row or id are synonyms"] * self.grouped
        parts += [f"title in line {', '.join(map(str, self.titles))}"] * bool(self.titles)
        return "; ".join(parts + [f"ignored: {', '.join(ignored)}"] * bool(ignored))


def table_plan(
    path: str, rows: Sequence[Row], chosen: Columns, layout: str | None = None, spaced: bool = False
) -> Plan:
    """The plan for the first `rows` of the file at `path`, whose cells may be `spaced`.

    Where two readings would give different pairs it raises, unless the columns are `chosen`, or the
    user's `layout` says that cells are words.
    """
    heading = chosen.heading_among(path, rows)
    if heading is None and chosen.heading != 0:
        heading = find_heading(rows, spaced=spaced)
        for row in rows[: rows.index(heading)] if heading and not chosen.roles else ():
            text = " ".join(row.cells)
            is_title = _TITLE.search(text) or re.search(r"[\d:]", text)
            if heading and len(row.filled) >= len(heading.filled) and not is_title:
                raise InputError(
                    f"{path}: line {heading.line} reads as a heading, but line {row.line} as "
                    f"words. Say --columns heading={heading.line}, or heading=0 if there is none"
                )
    body = [row for row in rows if (row.line > heading.line if heading else len(row.filled) > 1)]
    if spaced and not heading and body[1:] and _TITLE.search(" ".join(body[0].cells)):
        body = body[1:]
    if not body:
        raise InputError(f"{path} holds no pair of words; expected two or more words on a line")
    titles = tuple(row.line for row in rows if row.line < (heading or body[0]).line)
    for line in () if heading else titles:
        warn(f"{path}, line {line}: skipped as a title")
    width, roles = _roles(path, heading, body, chosen, layout is not None)
    head = next(column for column, role in roles.items() if role == WORD)
    partners = [
        c for c, role in roles.items() if c is not head and role not in ("relation", "group")
    ]
    split = chosen.split or ("no" if layout == "groups" and not heading else None)
    ends_in_number = (len(row.filled) > 2 and number(row.cells[-1]) is not None for row in body)
    return Plan(
        first_line=body[0].line,
        heading=heading,
        roles={column.position: role for column, role in roles.items()},
        width=width,
        titles=titles,
        cells={
            column.position: Lists.chosen(split) if split else _cells(column, head, roles)
            for column in sorted(partners or [head], key=lambda column: column.position)
        },
        grouped=layout == "groups" or not partners,
        weighted=not (heading or chosen.roles) and all(ends_in_number),
    )


def _roles(
    path: str, heading: Row | None, body: Sequence[Row], chosen: Columns, settled: bool
) -> tuple[int, dict[Column, str]]:
    """The table's width, and the role of each column that is read."""
    if chosen.roles:
        width = max(len(row.cells) for row in [*body, heading or body[0]])
        columns = columns_of(body, width, heading)
        return width, {columns[at]: role for role, at in chosen.positions(path, heading, width)}
    try:
        if heading:
            return len(heading.cells), headed_roles(columns_of(body, len(heading.cells), heading))
        margin = margin_of(body)
        width = min(median_low(len(row.cells) for row in body), margin + _MOST_JUDGED)
        return width, headless_roles(columns_of(body, width)[margin:], settled)
    except AmbiguityError as doubt:
        roles = {c: r if r in LEXICON_ROLES else "synonym" for c, r in doubt.roles.items()}
        known = ",".join(f"{role}={letter(column.position)}" for column, role in roles.items())
        raise InputError(
            f"{path}, line {(heading or body[0]).line}: {doubt}. Name the columns to read, as in "
            f"--columns {known if len(roles) > 1 else 'word=A,synonym=B'}; add synonym=, antonym= "
            "or relation= for any other. If all cells are words, say "
            + ("--columns heading=0" if heading else "--layout lists")
        ) from None


def _cells(column: Column, head: Column, roles: dict[Column, str]) -> Lists | Expansions:
    """How to read the cells of `column`, beside the terms in `head`."""
    role = roles[column]
    if column is head:  # the only column of terms
        ids = [other for other in roles if roles[other] == "group"]
        return Lists.judged(column.name, column.beside(ids[0])) if ids else Lists()
    pairs = column.beside(head)
    acronyms = abbreviated_share(pairs) > 0.5
    if role == "expansion" or (role == "definition" and head.role == "short"):
        return Expansions(longest=14 if role == "expansion" else 8)
    if role == "definition" or (role == WORD and acronyms and are_sentences(pairs, 0.1)):
        return Expansions(longest=3 if acronyms else 0)
    if role == column.role == WORD:  # `Word 1,Word 2`
        return Lists.chosen("no")
    return Lists() if role == "short" else Lists.judged(column.name, pairs)
