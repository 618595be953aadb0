"""The pairs in a table's rows, by its plan."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.sheets.cells import ITEM, MARK, PLACEHOLDER, Expansions, Lists, listed
from lexspec.data.formats.sheets.labels import label_relation, marks_side_sense, split_labels
from lexspec.data.formats.sheets.names import named_relation, relation_names, role_of, sign
from lexspec.data.formats.sheets.plan import WORD, Plan, table_plan
from lexspec.data.formats.tables import SAMPLE_ROWS, Cells, as_typed, number, trimmed
from lexspec.data.words.abbreviations import abbreviates, is_written_short
from lexspec.data.words.relations import RELATIONS

_DEFINITIONS = "definitions left out"
_LONELY = "skipped lines with no pair"
_PLACEHOLDERS = "placeholders left out"


def read_table(file: LexiconFile, rows: Iterable[Cells], pairs: Pairs, separator: str = "") -> str:
    """Add the `rows` of `file`, which `separator` parted into cells, to `pairs`, and say how."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE_ROWS))
    sample = trimmed(first)
    plan = table_plan(file.name, sample, file.columns, file.layout, spaced=separator == " ")
    before = pairs.count
    # In a plain list of words whose first rows have no placeholder, `none` and `null` are words.
    has_gaps = any(PLACEHOLDER.fullmatch(cell) for row in sample for cell in row.cells)
    is_sheet = separator != " " and (has_gaps or plan.heading is not None)
    notes = _Reader(file, plan, pairs, separator, is_sheet).read(chain(first, rows))
    if pairs.count == before and _DEFINITIONS in notes:
        raise InputError(
            f"{file.name} holds definitions, such as {next(iter(notes[_DEFINITIONS]))[:60]!r}, and "
            "no synonyms. If they are terms after all, say --columns word=A,synonym=B"
        )
    parts = [plan.describe(sample)]
    for what, found in notes.items():
        examples = ", ".join(repr(text[:40]) for text, _ in found.most_common(2))
        parts.append(f"{what}: {found.total():,} ({examples})")
        if what in (_LONELY, _PLACEHOLDERS):
            warn(f"{file.name}: {parts[-1]}")
    return "; ".join(parts)


class _Reader:
    def __init__(
        self, file: LexiconFile, plan: Plan, pairs: Pairs, separator: str, is_sheet: bool
    ) -> None:
        self._file = file
        self._plan = plan
        self._pairs = pairs
        self._separator = separator
        self._is_sheet = is_sheet
        self._head = plan.column_of(WORD) or 0
        self._label = plan.column_of("relation")
        self._ids = plan.column_of("group")
        self._spelled = {c for c, cells in plan.cells.items() if isinstance(cells, Expansions)}
        self._groups: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        self._notes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._line = 0

    def read(self, rows: Iterable[Cells]) -> dict[str, Counter[str]]:
        """Add the pairs of the `rows`, and return examples of each thing that was done to them.

        A million pairs go through this loop, so a plain term seen before costs one look-up.
        """
        plan = self._plan
        pairs = self._pairs
        relation_of = cache(self._relation)
        number_of = cache(self._number)
        columns = {at: at for at in plan.cells}
        careful = plan.grouped or self._file.columns.split
        for cells in self._body(rows):
            term = cells[self._head]
            left = None if careful else number_of(term)
            label = "" if self._label is None else cells[self._label]
            wide = len(cells) > plan.width
            for at in [*columns, *range(plan.width, len(cells))] if wide else columns:
                if not (cell := cells[at]):
                    continue
                column = columns.get(at, plan.width - 1)
                relation = relation_of(label, column)
                if left is None or "(" in cell:
                    self._add(relation, cells, cell, column)
                elif column not in self._spelled and (right := number_of(cell)) is not None:
                    pairs.ends[relation] += left, right
                    pairs.count += 1
                else:
                    for right in map(pairs.number, self._parts(term, cell, column)):
                        pairs.ends[relation] += (
                            (right, left) if column in self._spelled else (left, right)
                        )
                        pairs.count += 1
            pairs.check()
        for where, group in self._groups.items():
            pairs.add_group("synonym", list(group), where, list(group.values()))
        return self._notes

    def _number(self, cell: str) -> int | None:
        """The number of the term that `cell` is, if it needs no splitting or cleaning."""
        needs_care = MARK.search(cell) or PLACEHOLDER.fullmatch(cell)
        return None if needs_care else self._pairs.number(cell)

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._file.name}, line {self._line}: {cause}")

    def _relation(self, label: str, column: int) -> str:
        """The relation that a row's `label` names, or else the heading of `column`, or the flag."""
        role = self._plan.roles[column]
        named = None if role == WORD else role if role in RELATIONS else "synonym"
        if relation := named_relation(label) or named:
            return relation
        if self._label is None:
            return self._file.flag_relation()
        raise self._error(
            f"unknown relation {label!r}. Choices: {', '.join(RELATIONS)}. If the line is a "
            f"heading, say --columns heading={self._line}"
        )

    def _body(self, rows: Iterable[Cells]) -> Iterator[list[str]]:
        """The rows of terms, each with its own term and at least as wide as the plan."""
        plan = self._plan
        merged = [column for column in (self._ids, self._head, self._label) if column is not None]
        markers = set(plan.heading.filled if plan.heading else ())
        markers |= relation_names() if self._label is None else set()
        merges = self._separator != " " and not self._file.syntax  # only sheets merge cells
        above = [""] * plan.width
        for self._line, cells in rows:
            if self._line < plan.first_line or (
                not markers.isdisjoint(cells) and self._heads(cells)
            ):
                continue
            if len(cells) != plan.width or plan.weighted:
                cells = self._fitted(cells)
            # An empty first cell is a merged one, unless it is an acronym that the row lacks.
            term = "" if cells[merged[0]] or not merges else above[self._head]
            if term and all(abbreviates(term, cells[column]) for column in self._spelled):
                self._notes["rows that continue the one above"][term] += 1
                for column in merged:
                    cells[column] = cells[column] or above[column]
            if cells[self._head]:
                above = cells
                yield cells
            else:
                self._notes[_LONELY][str(self._line)] += 1

    def _heads(self, cells: list[str]) -> bool:
        """Whether the row is the heading again. One that starts another table is refused."""
        first, *others = filled = list(filter(None, cells))
        if self._plan.heading and filled == self._plan.heading.filled:
            return True
        if others:  # far down a plain list, `word synonym` is a pair
            names = role_of(first) == WORD and any(named_relation(c, sure=True) for c in others)
            starts = names and (self._plan.heading is not None or self._line < SAMPLE_ROWS)
        else:
            named = None if self._plan.heading else named_relation(first, sure=first.islower())
            starts = sign(named) * sign(self._file.relation) < 0
        if starts and self._label is None and not (self._file.layout or self._file.columns.roles):
            raise self._error(
                f"{filled[:4]} seems to head other pairs. Give each table a file of its own; or, "
                "if these are words, say --layout lists"
            )
        return False

    def _fitted(self, cells: list[str]) -> list[str]:
        """A short row is padded. A long one continues its last column, as a list or as one term."""
        plan = self._plan
        last = plan.width - 1
        end = max(at for at, cell in enumerate(cells) if cell)
        if not plan.heading and not any(cells[:end]):
            self._notes[_LONELY][str(self._line)] += 1
        if plan.weighted and number(cells[end]) is not None:
            cells = cells[:end]
        if end <= last or last not in plan.cells or self._file.columns.roles:
            return (cells + [""] * plan.width)[: plan.width]
        if {"synonym", "antonym"} <= set(plan.roles.values()):
            raise self._error(
                "cells past the last heading may have shifted. Put a list within one cell in "
                "quotes, or name the columns to read with --columns"
            )
        term = cells[self._head]
        if self._separator == "," and (last in self._spelled or is_written_short(term)):
            joined = ", ".join(filter(None, cells[last:]))  # an expansion that lacks its quotes
            if last in self._spelled or Lists().terms(term, joined) == [joined]:
                return [*cells[:last], joined]
        return cells

    def _add(self, relation: str, cells: list[str], cell: str, column: int) -> None:
        """Add the terms in `cell`, which is in that `column` of the row `cells`."""
        where = f"line {self._line}" if self._ids is None else f"id {cells[self._ids]}"
        group = self._groups[where] if self._plan.grouped else {}
        own = as_typed(cells[self._head]).removesuffix(":").replace("\n", ITEM).split(ITEM)
        for term in filter(None, own) if column != self._head else [""]:
            head, labels = split_labels(term)
            head = head or term
            for label in labels:  # `API (application programming interface)`
                if abbreviates(label, head) or abbreviates(head, label):
                    self._pairs.add("synonym", *sorted([head, label], key=len, reverse=True))
            if head:
                group.setdefault(head, marks_side_sense(labels))
            for word, labels in map(split_labels, self._parts(head, cell, column)):
                named = next(filter(None, map(label_relation, labels)), relation)
                if labels:
                    self._notes["labels dropped"].update(labels)
                if not word and named != relation:
                    raise self._error(
                        f"({labels[0]}) has no word; put tabs or commas between words"
                    )
                if word and self._plan.grouped and (named == "synonym" or not head):
                    group.setdefault(word, marks_side_sense(labels))
                elif word:  # an expansion is the preferred term
                    self._pairs.add(
                        named, *((word, head) if column in self._spelled else (head, word))
                    )

    def _parts(self, head: str, cell: str, column: int) -> list[str]:
        """The terms in the `cell` beside `head`, with their labels."""
        is_word = not self._is_sheet and (self._separator == " " or cell in ("none", "null", "nan"))
        if head and not is_word and PLACEHOLDER.fullmatch(cell) and not abbreviates(cell, head):
            self._notes[_PLACEHOLDERS][cell] += 1
            return []
        parts = self._plan.cells[column].terms(head, as_typed(cell))
        if not parts and column in self._spelled:
            self._notes[_DEFINITIONS][cell.replace(ITEM, " ").strip()] += 1
        elif cell[0] != ITEM and (
            parts[1:] or (MARK.search(cell) and parts == [cell] != listed(cell))
        ):
            self._notes["cells split into lists" if parts[1:] else "cells kept whole"][cell] += 1
        return parts
