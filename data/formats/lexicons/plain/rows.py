"""The pairs in a table's rows, by its plan."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.sheets.cells import ITEM, MARK, PLACEHOLDER, Expansions, Lists, listed
from lexspec.data.formats.sheets.labels import label_relation, marks_side_sense, split_labels
from lexspec.data.formats.sheets.names import (
    GROUP,
    LABEL,
    WORD,
    named_relation,
    relation_names,
    role_of,
    sign,
)
from lexspec.data.formats.sheets.plan import Plan, table_plan
from lexspec.data.formats.tables import SAMPLE_ROWS, Cells, number, trimmed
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
    notes = _Reader(file, plan, pairs, separator).read(chain(first, rows))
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
    def __init__(self, file: LexiconFile, plan: Plan, pairs: Pairs, separator: str) -> None:
        self._file = file
        self._plan = plan
        self._pairs = pairs
        self._separator = separator
        self._label = plan.column_of(LABEL)
        self._relation_of = cache(named_relation)
        self._spelled = {c for c, cells in plan.cells.items() if isinstance(cells, Expansions)}
        self._groups: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        self._notes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def read(self, rows: Iterable[Cells]) -> dict[str, Counter[str]]:
        """Add the pairs of the `rows`, and return examples of each thing that was done to them.

        A million pairs go through this loop, so a plain term seen before costs one look-up.
        """
        plan = self._plan
        pairs = self._pairs
        head = plan.head
        columns = [(column, column) for column in plan.cells]
        careful = plan.grouped or self._spelled or self._file.columns.split
        plain: dict[str, int] = {}
        for line, cells in self._body(rows):
            left = None if careful else plain.get(cells[head]) or self._plain(cells[head], plain)
            wide = len(cells) > plan.width
            more = [(at, plan.width - 1) for at in range(plan.width, len(cells))] if wide else ()
            for at, column in chain(columns, more) if wide else columns:
                if cell := cells[at]:
                    relation = self._relation(line, cells, column)
                    if (
                        left is None
                        or (right := plain.get(cell) or self._plain(cell, plain)) is None
                    ):
                        terms = re.split(f"[{ITEM}\n]", cells[head]) if column != head else [cell]
                        for term in filter(None, terms):
                            self._add(relation, line, cells, term, cell, column)
                    else:
                        pairs.ends[relation] += left, right
                        pairs.count += 1
            pairs.check()
        for where, group in self._groups.items():
            pairs.add_group("synonym", list(group), where, list(group.values()))
        return self._notes

    def _plain(self, cell: str, plain: dict[str, int]) -> int | None:
        """The number of the term that `cell` is, if it needs no splitting or cleaning."""
        if MARK.search(cell) or PLACEHOLDER.fullmatch(cell):
            return None
        plain[cell] = self._pairs.number(cell)
        return plain[cell]

    def _body(self, rows: Iterable[Cells]) -> Iterator[Cells]:
        """The rows of terms, each with its head term and at least as wide as the plan."""
        plan = self._plan
        head = plan.head
        merged = [
            column for column in (plan.column_of(GROUP), head, self._label) if column is not None
        ]
        markers = relation_names() | set(plan.heading.filled if plan.heading else ())
        above = [""] * plan.width
        for line, cells in rows:
            if line < plan.first_line or (
                not markers.isdisjoint(cells) and self._heads(line, cells)
            ):
                continue
            if len(cells) != plan.width or plan.weighted:
                cells = self._fitted(line, cells)
            if not cells[merged[0]] and self._continues(above[head], cells):
                self._notes["rows that continue the one above"][above[head]] += 1
                for column in merged:
                    cells[column] = cells[column] or above[column]
            if cells[head]:
                above = cells
                yield line, cells
            else:
                self._notes[_LONELY][str(line)] += 1

    def _continues(self, term: str, cells: list[str]) -> bool:
        """An empty first cell is a merged one, unless it is an acronym that the row lacks."""
        texts = [cells[column] for column in self._spelled]
        return bool(term) and (not texts or any(abbreviates(term, text) for text in texts))

    def _heads(self, line: int, cells: list[str]) -> bool:
        """Whether the row is the heading again. One that starts another table is refused."""
        first, *others = filter(None, cells)
        if self._plan.heading and [first, *others] == self._plan.heading.filled:
            return True
        if self._file.layout or self._file.columns.roles or self._label is not None:
            return False
        new_table = role_of(first) == WORD and any(named_relation(c, sure=True) for c in others)
        opposes = not others and sign(named_relation(first)) * sign(self._file.relation) < 0
        if new_table or (opposes and not self._plan.heading):
            raise InputError(
                f"{self._file.name}, line {line}: {[first, *others][:4]} seems to head other "
                "pairs. Give each table its own file; or, if these are words, say --layout lists"
            )
        return False

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        """A short row is padded. In a long one, an expansion gets back its unquoted commas."""
        plan = self._plan
        last = plan.width - 1
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and not plan.heading:
            self._notes[_LONELY][str(line)] += 1
        if plan.weighted and number(filled[-1]) is not None:
            cells = ["" if cell is filled[-1] else cell for cell in cells]
        if not plan.continues or not any(cells[plan.width :]):
            return (cells + [""] * plan.width)[: plan.width]
        if {"synonym", "antonym"} <= set(plan.roles.values()):
            raise InputError(
                f"{self._file.name}, line {line}: cells past the last heading may have shifted. "
                "Put a list within one cell in quotes, or name the columns to read with --columns"
            )
        joined = ", ".join(filter(None, cells[last:]))
        term = cells[plan.head]
        spelled = is_written_short(term) and Lists().terms(term, joined) == [joined]
        return (
            [*cells[:last], joined]
            if self._separator == "," and (spelled or last in self._spelled)
            else cells
        )

    def _relation(self, line: int, cells: list[str], column: int) -> str:
        """The relation of a cell in `column`: its row's, or else its heading's, or the flag's."""
        named = self._plan.relations[column]
        if self._label is None:
            return named or self._file.flag_relation()
        if relation := self._relation_of(cells[self._label]) or named:
            return relation
        raise InputError(
            f"{self._file.name}, line {line}: unknown relation {cells[self._label]!r}. Choices: "
            f"{', '.join(RELATIONS)}. If the line is a heading, say --columns heading={line}"
        )

    def _add(
        self, relation: str, line: int, cells: list[str], term: str, cell: str, column: int
    ) -> None:
        """Add the partners of `term` in `cell`, which is in that `column` of the row `cells`."""
        plan = self._plan
        head, labels = split_labels(term.removesuffix(":"))
        head = head or term
        for label in labels:  # `API (application programming interface)`
            if abbreviates(label, head) or abbreviates(head, label):
                self._pairs.add("synonym", *sorted([head, label], key=len, reverse=True))
        ids = plan.column_of(GROUP)
        group = (
            self._groups[f"line {line}" if ids is None else f"id {cells[ids]}"]
            if plan.grouped
            else {}
        )
        if plan.head not in plan.cells:
            group.setdefault(head, marks_side_sense(labels))
        for part in self._parts(head, cell, column):
            word, labels = split_labels(part)
            named = next(filter(None, map(label_relation, labels)), relation)
            if labels:
                self._notes["labels dropped"].update(labels)
            if not word and named != relation:
                raise InputError(
                    f"{self._file.name}, line {line}: cannot tell which word the label {part} "
                    "belongs to; separate the words with tabs or commas"
                )
            if word and plan.grouped and named == "synonym":
                group.setdefault(word, marks_side_sense(labels))
            elif word:  # an expansion is the preferred term
                self._pairs.add(named, *((word, head) if column in self._spelled else (head, word)))

    def _parts(self, head: str, cell: str, column: int) -> list[str]:
        """The terms in the `cell` beside `head`, with their labels."""
        is_own = column == self._plan.head or self._separator == " "
        if PLACEHOLDER.fullmatch(cell) and not (is_own or abbreviates(cell, head)):
            self._notes[_PLACEHOLDERS][cell] += 1
            return []
        parts = self._plan.cells[column].terms(head, cell)
        if not parts and column in self._spelled:
            self._notes[_DEFINITIONS][cell.replace(ITEM, " ").strip()] += 1
        elif not cell.startswith(ITEM) and (len(parts) > 1 or (parts == [cell] != listed(cell))):
            self._notes["cells split into lists" if parts[1:] else "cells kept whole"][cell] += 1
        return parts
