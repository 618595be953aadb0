"""From a table's first rows to a plan: where its heading is, and the role of each column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.columns import Columns, OverrideError, letter
from lexspec.data.formats.sheets.headings import (
    after_titles,
    filled,
    named_heading,
    reads_as_title,
    relation_column,
    stands_out,
    suspected_heading,
)
from lexspec.data.formats.sheets.labels import label_relation
from lexspec.data.formats.sheets.names import (
    HEAD_NAMES,
    WORD_NAMES,
    is_bookkeeping,
    mentioned_relations,
    named_relation,
    names_relation_column,
    plain_name,
    sign,
    technical_relation,
)
from lexspec.data.formats.tables import Row, margin_of, number
from lexspec.data.words.relations import RELATIONS

WORD = "word"  # the head word; in a further column, its partner under the row's or flag's relation
LABEL = "relation"
LEXICON_ROLES = (WORD, LABEL, *RELATIONS)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A column that is not in `roles` is ignored, but from `width` on each has the role `rest`."""

    first_line: int
    heading: Row | None
    roles: dict[int, str]
    width: int
    rest: str | None = None
    titles: tuple[int, ...] = ()
    weighted: bool = False  # each row ends in a number, wherever that is

    def column_of(self, role: str) -> int | None:
        """The first column that was given `role`."""
        return next((column for column, found in self.roles.items() if found == role), None)

    def describe(self, rows: Sequence[Row]) -> str:
        """The plan for these first `rows`, in a few words."""
        ignored = [
            _title(self.heading, column)
            for column in range(self.width)
            if column not in self.roles and any(row.at(column) for row in rows)
        ] + ["the closing numbers"] * self.weighted
        roles = ", ".join(self.roles[column] for column in sorted(self.roles))
        if self.heading:
            parts = [f"heading in line {self.heading.line}: {roles}"]
        else:
            first = next(row for row in rows if row.line >= self.first_line)
            shown = ", ".join(repr(cell[:30]) for cell in filled(first)[:3])
            parts = [f"no heading, so line {first.line} is words ({shown})"]
            parts += [f"columns: {roles}"] if len(self.roles) > 1 else []
        if self.titles:
            parts.append(f"title in line {', '.join(map(str, self.titles))}")
        if ignored:
            parts.append(f"ignored: {', '.join(ignored)}")
        return "; ".join(parts)


def _title(heading: Row | None, column: int) -> str:
    return (
        " ".join(heading.at(column)[:40].split() if heading else ()) or f"column {letter(column)}"
    )


def table_plan(
    path: str,
    rows: Sequence[Row],
    relation: str | None,
    *,
    columns: Columns | None = None,
    settled: bool = False,
    spaced: bool = False,
    loose: bool = False,
) -> Plan:
    """The plan for the first `rows` of the file at `path`, which was given for `relation`.

    Where two readings would give different pairs it raises, unless `columns` decides or the
    user's layout has `settled` that unknown names are words. With `spaced`, spaces separate the
    cells, so a title splits too. With `loose`, the lines are typed lists, not a sheet's rows.
    """
    if not after_titles(rows):
        raise InputError(f"{path} holds no pair of words; expected two or more words on a line")
    stated = columns is not None and (columns.heading is not None or bool(columns.roles))
    heading = columns.heading_among(path, rows) if columns else None
    if heading is None and not (columns and columns.heading == 0):
        heading = named_heading(rows)
        first, *later = after_titles(rows)
        if heading and spaced and not _fits_spaced(heading, rows):
            heading = None
        if heading is None and stated and stands_out(first, later):
            heading = first
        if heading and not stated:
            _check_titles(path, heading, rows)
    body = (
        [row for row in rows if row.line > heading.line]
        if heading
        else _untitled(path, rows, spaced)
    )
    start = heading.line if heading else body[0].line
    plan = Plan(
        first_line=start + bool(heading),
        heading=heading,
        roles={},
        width=len(heading.cells) if heading else 0,
        titles=tuple(row.line for row in rows if row.line < start),
    )
    if columns and columns.roles:
        return _chosen(path, plan, body, columns, relation)
    if heading:
        return _headed(path, plan, heading, body)
    return _headless(path, plan, body, relation, settled or stated, loose or spaced)


def _fits_spaced(heading: Row, rows: Sequence[Row]) -> bool:
    """`word synonym` is a heading, and `Shop synonyms` or `Word list with synonyms` a title."""
    names = [plain_name(cell) for cell in heading.cells]
    widest = max((len(row.cells) for row in rows if row.line > heading.line), default=0)
    known = [name in WORD_NAMES or bool(named_relation(name)) for name in names]
    if len(names) > widest and 2 * sum(known) <= len(names):
        return False
    return (
        any(name in WORD_NAMES for name in names) or len(names) > 2 or not reads_as_title(heading)
    )


def _check_titles(path: str, heading: Row, rows: Sequence[Row]) -> None:
    for row in rows[: rows.index(heading)]:
        cells = filled(row)
        like_words = not cells[0][0].isupper() and not reads_as_title(row)
        if like_words and len(cells) == len(filled(heading)):
            raise InputError(
                f"{path}: line {heading.line} reads as a heading, but line {row.line} above it as "
                f"words. Say --columns heading={heading.line}, or heading=0 if there is none"
            )


def _untitled(path: str, rows: Sequence[Row], spaced: bool) -> Sequence[Row]:
    body = after_titles(rows)
    # Unless spaces split it, a row such as `Word,Not synonyms` is rather a heading.
    _, second, *more = filled(body[0])
    may_head = not spaced and (more or mentioned_relations(second))
    if reads_as_title(body[0]) and not may_head and after_titles(body[1:]):
        body = after_titles(body[1:])
    for row in rows[: len(rows) - len(body)]:
        title = "".join(row.cells)
        for other in ";|,\t":
            if title.count(other) > 1 and title.count(other) == "".join(body[0].cells).count(other):
                raise InputError(
                    f"{path}, line {row.line}: cannot tell whether this is a title, or a heading "
                    f"with {other!r} between its cells. Put `# ` before a title, or name the "
                    "heading's columns with --columns word=NAME,synonym=NAME"
                )
        warn(f"{path}, line {row.line}: skipped as a title")
    return body


def _chosen(
    path: str, plan: Plan, body: Sequence[Row], columns: Columns, relation: str | None
) -> Plan:
    width = max([plan.width, *(len(row.cells) for row in body)])
    roles = {column: role for role, column in columns.positions(path, plan.heading, width)}
    if WORD not in roles.values() or sum(role != LABEL for role in roles.values()) < 2:
        raise InputError("--columns needs the word's column and another: word=A,synonym=B")
    signs = {sign(role) for role in roles.values() if role in RELATIONS}
    if relation and signs == {-sign(relation)} and LABEL not in roles.values():
        raise OverrideError(f"{path} is given for its {relation}s, and --columns names none")
    for column, role in roles.items():
        taken = relation if role == WORD else role
        if plan.heading and sign(named_relation(plan.heading.at(column))) * sign(taken) < 0:
            warn(f"{path}: --columns reads {plan.heading.at(column)!r} as {taken}s")
    return replace(plan, roles=roles, width=width)


def _headed(path: str, plan: Plan, heading: Row, body: Sequence[Row]) -> Plan:
    values = [[row.at(c) for row in body if row.at(c)] for c in range(plan.width)]
    roles = {c: found for c, cell in enumerate(heading.cells) if (found := named_relation(cell))}
    words = [c for c, cell in enumerate(heading.cells) if plain_name(cell) in WORD_NAMES]
    others = [c for c in range(plan.width) if c not in roles and c not in words]
    labels = [c for c in others if _are_labels(values[c])]
    if not roles:
        labels = labels or [c for c in others if names_relation_column(heading.cells[c])]
    others = [c for c in others if c not in labels[:1] and values[c]]
    if roles:  # beside a `Synonyms` column, `Source` is where they came from
        words.sort(key=lambda c: plain_name(heading.cells[c]) not in HEAD_NAMES)
        others += [c for c in words[1:] if values[c]]
        words = words[:1]
    # Any name will do for the words, where the others leave no doubt.
    unnamed = [c for c in others if not is_bookkeeping(heading.cells[c]) and _are_text(values[c])]
    words = sorted(words + unnamed[: max((1 if roles else 2) - len(words), 0)])
    if not words and len(roles) > 1 and len(set(roles.values())) == 1:  # `Synonym 1,Synonym 2`
        words = [min(roles)]
    roles = {**roles, **dict.fromkeys(words, WORD), **dict.fromkeys(labels[:1], LABEL)}
    if not words or len(roles) - len(labels[:1]) < 2:
        raise _undecided(path, heading, roles, "cannot tell which columns hold the words")
    if labels and len({role for role in roles.values() if role in RELATIONS}) > 1:
        raise _undecided(path, heading, roles, "both the headings and a column name relations")
    unstated = len(words) > 1 and not labels  # only the flag says what these pairs are
    for column in sorted(set(others) - set(roles)):
        name = heading.cells[column]
        opposes = any(label_relation(cell) == "antonym" for cell in values[column])
        typed = names_relation_column(name)
        if (unstated and (opposes or _may_be_labels(name, values[column]))) or (typed and opposes):
            doubt = f"{_title(heading, column)!r} may say how the two words are related"
            raise _undecided(path, heading, roles, doubt)
        if not (typed or is_bookkeeping(name)) and _may_be_words(name, column, words[0], body):
            doubt = f"{_title(heading, column)!r} may hold synonyms, antonyms or neither"
            raise _undecided(path, heading, roles, doubt)
    last = roles.get(plan.width - 1)
    lists = last if last != LABEL and words[0] != plan.width - 1 else None
    return replace(plan, roles=dict(sorted(roles.items())), rest=lists)


def _undecided(path: str, heading: Row, roles: dict[int, str], doubt: str) -> InputError:
    known = ",".join(f"{role}={letter(column)}" for column, role in sorted(roles.items()))
    return InputError(
        f"{path}, line {heading.line}: {doubt}. Name the columns to read, as in --columns "
        f"{known if len(roles) > 1 else 'word=A,synonym=B'}; add synonym=, antonym= or relation= "
        "with a heading or letter for any other"
    )


def _are_labels(cells: list[str]) -> bool:
    return 2 * sum(bool(named_relation(cell)) for cell in cells) > len(cells)


def _are_text(cells: list[str]) -> bool:
    return 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells)


def _are_signs(cells: list[str]) -> bool:
    """Numbers that may tell synonyms from antonyms, where others would only weigh the pairs."""
    found = {number(cell) for cell in cells}
    return found == {0, 1} or any(value is not None and value < 0 for value in found)


def _may_be_labels(name: str, cells: list[str]) -> bool:
    if all(number(cell) is not None for cell in cells):
        return _are_signs(cells) and plain_name(name) not in ("", "id")
    return (not is_bookkeeping(name) and _are_text(cells)) or plain_name(name) == "category"


def _may_be_words(name: str, column: int, head: int, body: Sequence[Row]) -> bool:
    """Whether the column is unlike numbers, sentences, names or a few categories."""
    rows = [row for row in body if row.at(column)]
    cells = [row.at(column) for row in rows]
    heads = {row.at(head) for row in body if row.at(head)} or {""}
    if mentioned_relations(name):
        return True
    if not _are_text(cells) or 2 * len(set(cells)) < len({row.at(head) for row in rows}) - 1:
        return False
    if all(cell[0].isupper() for cell in cells) and not any(word[:1].isupper() for word in heads):
        return False
    lengths = [len(part.split()) for cell in cells for part in re.split("[,;|\n]", cell)]
    return fmean(lengths) < fmean(len(word.split()) for word in heads) + 2


def _headless(
    path: str, plan: Plan, body: Sequence[Row], relation: str | None, settled: bool, loose: bool
) -> Plan:
    body = [row for row in body if len(row.cells) > 1]
    margin = margin_of(body)
    weighted = all(
        len(row.cells) > margin + 2 and number(row.cells[-1]) is not None for row in body
    )
    label = relation_column(body)
    if weighted and label is None and not settled and _are_signs([row.cells[-1] for row in body]):
        raise InputError(
            f"{path}: the last column's numbers may tell synonyms from antonyms. If every row is "
            "a pair all the same, say --layout lists"
        )
    if weighted:
        warn(f"{path}: the last column holds numbers, which are ignored; every row is a pair")
        body = [Row(row.line, row.cells[:-1]) for row in body]
    if label is not None:
        head = margin + (label == margin)
        roles = {**dict.fromkeys(range(head, max(label, head + 1)), WORD), label: LABEL}
        rest = None if label > head + 1 else WORD
        width = max(roles) + 1 if rest else max(len(row.cells) for row in body)
        return replace(plan, roles=roles, width=width, rest=rest, weighted=weighted)
    if not settled:
        refuse_unknown_heading(path, body, relation, loose=loose)
    return replace(plan, roles={margin: WORD}, width=margin + 1, rest=WORD, weighted=weighted)


def refuse_unknown_heading(
    path: str, rows: Sequence[Row], relation: str | None, *, loose: bool = False
) -> None:
    """Raise unless every cell of `rows` is surely a word; see `table_plan` for `path`,
    `relation` and `loose`."""
    hint = "--layout lists (a word, then its partners) or groups (all alike)"
    rows = [row for row in rows if len(row.cells) > 1]
    for row in rows:
        if len(filled(row)) == 3 and technical_relation(filled(row)[2]):
            raise InputError(
                f"{path}, line {row.line}: {filled(row)[2]!r} may be a word or the pair's "
                f"relation. Say {hint}, or --columns word=A,word=B,relation=C"
            )
    if rows and (suspect := suspected_heading(rows, relation, loose=loose) or _with_gaps(rows)):
        raise InputError(
            f"{path}, line {suspect.line}: cannot tell whether {filled(suspect)[:6]} are words, "
            f"a heading or a title (put `# ` before one). If all cells are words, say {hint}. "
            "If not, name the columns, as in "
            f"--columns word=A,synonym=B{',antonym=C' * (len(filled(suspect)) > 2)},"
            f"heading={suspect.line} (heading=0 for none)"
        )


def _with_gaps(body: Sequence[Row]) -> Row | None:
    """The first row, if it is full and a later one skips a cell: lists have no such gaps."""
    margin = margin_of(body)
    gaps = any("" in row.cells[margin + 1 :] for row in body[1:])
    full = len(filled(body[0])) == max(len(row.cells) for row in body) - margin
    return body[0] if gaps and full else None
