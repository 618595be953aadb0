"""The pairs in a table's rows, by its plan: lists after a word, or groups on a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.lexicons.file import LexiconFile
from lexspec.data.formats.lexicons.pairs import Pairs
from lexspec.data.formats.sheets.columns import letter
from lexspec.data.formats.sheets.headings import capitalized, filled
from lexspec.data.formats.sheets.labels import (
    commonest,
    heads_opposite,
    label_relation,
    marks_side_sense,
    split_labels,
)
from lexspec.data.formats.sheets.names import (
    EVERYDAY_RELATIONS,
    HEAD_NAMES,
    named_relation,
    plain_name,
    technical_relation,
)
from lexspec.data.formats.sheets.plan import LABEL, WORD, Plan, table_plan
from lexspec.data.formats.tables import SAMPLE_ROWS, Cells, Row, number, trimmed
from lexspec.data.formats.vectors.rows import few
from lexspec.data.words.relations import RELATIONS

# One cell may list several words. `1,000` is one, and so is `large (formal, rare)`.
_LISTED = re.compile(r"(?:\([^()\n]*\)|,(?=\d)|[^,;|\n])+")
_NEEDS_CARE = re.compile(r"[,;|\n(:]")
_PLACEHOLDERS = frozenset(("-", "--", "–", "—", "n/a", "N/A", "#N/A"))
_MARKERS = frozenset(
    spelled(f"{name}{ending}")
    for name in ("synonym", "antonym", *EVERYDAY_RELATIONS)
    for ending in ("", "s", "(s)", ":", "s:", "e", "es")
    for spelled in (str.lower, str.capitalize, str.upper)
)


def read_table(
    file: LexiconFile,
    rows: Iterable[Cells],
    pairs: Pairs,
    *,
    spaced: bool = False,
    loose: bool = False,
) -> str:
    """Add the `rows` of `file` to `pairs`, and say how; `table_plan` explains `spaced` and
    `loose`."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE_ROWS))
    sample = trimmed(first)
    plan = table_plan(
        file.name,
        sample,
        file.relation,
        columns=file.columns,
        settled=file.layout is not None,
        spaced=spaced,
        loose=loose,
    )
    reader = _Reader(file, plan, sample, pairs, merged_cells=not spaced)
    reader.read(chain(first, rows))
    return "; ".join([plan.describe(sample), *reader.remarks()])


class _Reader:
    def __init__(
        self, file: LexiconFile, plan: Plan, sample: Sequence[Row], pairs: Pairs, merged_cells: bool
    ) -> None:
        self._file = file
        self._plan = plan
        self._pairs = pairs
        self._merged_cells = merged_cells
        # Capitals mark a heading where the heading has them, and at most one other row.
        capitals = [row for row in sample if len(filled(row)) > 1 and capitalized(row.cells)]
        self._capitals_head = plan.heading in capitals and len(capitals) <= 2
        self._head = plan.column_of(WORD) or 0
        self._label = plan.column_of(LABEL)
        self._lists = [
            (column, None if role == WORD else role)
            for column, role in sorted(plan.roles.items())
            if column != self._head and role != LABEL
        ]
        self._relation_of: Callable[[str], str | None] = cache(named_relation)
        self._labels: Counter[str] = Counter()
        self._lonely: list[str] = []
        self._continued = 0
        self._overflowed = 0

    def read(self, rows: Iterable[Cells]) -> None:
        rows = self._data(rows)
        if self._file.layout == "groups":
            self._read_groups(rows)
        else:
            self._read_lists(rows)
        if self._lonely:
            count = len(self._lonely)
            warn(f"{self._file.name}: skipped {count} lines with no pair: {few(self._lonely)}")

    def remarks(self) -> Iterator[str]:
        if self._file.layout == "groups":
            yield "all words of a line are synonyms"
        elif self._label is None and (not self._lists or not self._lists[0][1]):
            yield f"the first word's partners are its {self._file.relation}s"
        if self._continued:
            yield f"rows that continue the word above: {self._continued:,}"
        if self._overflowed:
            fate = "continue its last column" if self._plan.rest else "are ignored"
            yield f"cells past the last heading {fate} (rows: {self._overflowed:,})"
        if self._labels:
            yield f"dropped the labels {commonest(self._labels)}"

    def _data(self, rows: Iterable[Cells]) -> Iterator[Cells]:
        """The rows of words, each with its head word and at least as wide as the plan."""
        plan = self._plan
        head = self._head
        markers = frozenset(plan.heading.cells if plan.heading else ()) - {""}
        if self._label is None:
            markers |= _MARKERS
        above: list[str] = []
        last_line = 0
        for line, cells in rows:
            after_gap = line > last_line + 1
            suspect = after_gap or not markers.isdisjoint(cells)
            if suspect and self._is_heading(line, cells, after_gap):
                above = []
                continue
            last_line = line
            if line < plan.first_line:
                continue
            if plan.weighted:
                cells = self._unweighted(line, cells)
            if len(cells) < plan.width:
                cells = cells + [""] * (plan.width - len(cells))
            if cells[head]:
                above = cells
            elif above and self._merged_cells:
                self._continued += 1
                cells[head] = above[head]
                if self._label is not None and not cells[self._label]:
                    cells[self._label] = above[self._label]
                above = cells
            else:
                self._lonely.append(str(line))
                continue
            yield line, cells

    def _unweighted(self, line: int, cells: list[str]) -> list[str]:
        cells = trimmed([(line, cells)])[0].cells
        return cells[:-1] if len(cells) > 2 and number(cells[-1]) is not None else cells

    def _is_heading(self, line: int, cells: list[str], after_gap: bool) -> bool:
        """Whether the row repeats the heading. One that starts another table is refused."""
        heading = self._plan.heading
        first, *others = (cell for cell in cells if cell)
        if heading and line > heading.line and [first, *others] == filled(heading):
            return True
        if self._file.layout or self._file.columns or (heading and line <= heading.line):
            return False
        if self._label is not None:
            return False
        if others:
            same_start = heading is not None and first == heading.at(self._head)
            may_start = (heading is not None or after_gap) and plain_name(first) in HEAD_NAMES
            starts = (
                (same_start and any(map(named_relation, others)))
                or (may_start and any(map(technical_relation, others)))
                or (after_gap and self._capitals_head and capitalized(cells))
            )
        else:
            taken = [named or self._file.relation for _, named in self._lists]
            starts = all(heads_opposite(first, other) for other in taken or [self._file.relation])
        if starts:
            raise InputError(
                f"{self._file.name}, line {line}: {[first, *others][:4]} seems to head other pairs "
                "than were expected. Give each table a file of its own; or, if these are words, "
                "say --layout lists"
            )
        return False

    def _columns(self, line: int, cells: list[str]) -> Sequence[tuple[int, str | None]]:
        """The columns of partners in a row that is wider than the plan."""
        plan = self._plan
        if plan.heading and any(cells[plan.width :]):
            self._overflowed += 1
            if len({relation for _, relation in self._lists}) > 1 and plan.rest:
                raise InputError(
                    f"{self._file.name}, line {line}: column {letter(plan.width)} has no heading, "
                    "so the cells may have shifted. Put a list within one cell in quotes, or "
                    "name the columns to read with --columns"
                )
        if plan.rest is None:
            return self._lists
        rest = None if plan.rest == WORD else plan.rest
        return self._lists + [(column, rest) for column in range(plan.width, len(cells))]

    def _row_relation(self, line: int, cells: list[str]) -> str | None:
        assert self._label is not None
        cell = cells[self._label]
        relation = self._relation_of(cell)
        named = bool(self._lists) and all(relation for _, relation in self._lists)
        if relation is None and (cell or not named):
            raise InputError(
                f"{self._file.name}, line {line}: unknown relation {cell!r}. Choices: "
                f"{', '.join(RELATIONS)}. If the line is a heading, say --columns heading={line}"
            )
        return relation

    def _read_lists(self, rows: Iterable[Cells]) -> None:
        """The loop that a million pairs go through, so plain words take no call of ours."""
        pairs = self._pairs
        index = pairs.index
        ends = pairs.ends
        headed = self._plan.heading is not None
        by_width: dict[int, Sequence[tuple[int, str | None]]] = {self._plan.width: self._lists}
        for line, cells in rows:
            columns = by_width.get(len(cells))
            if columns is None:
                columns = self._columns(line, cells)
                if not headed and len(cells) < 100:
                    by_width[len(cells)] = columns
            stated = None if self._label is None else self._row_relation(line, cells)
            word = cells[self._head]
            if not word.isalnum() and _NEEDS_CARE.search(word):
                word = self._bare(word.removesuffix(":"))[0] or word
            head = index.setdefault(word, len(index))
            before = pairs.count
            for column, named in columns:
                cell = cells[column]
                if not cell:
                    continue
                relation = stated or named or self._file.relation or self._file.flag_relation()
                if cell.isalnum() or not (_NEEDS_CARE.search(cell) or cell in _PLACEHOLDERS):
                    ends[relation] += head, index.setdefault(cell, len(index))
                    pairs.count += 1
                elif not (headed and cell in _PLACEHOLDERS):
                    self._add_listed(relation, word, cell)
            if pairs.count == before and not headed:
                self._lonely.append(str(line))
            pairs.check()

    def _add_listed(self, relation: str, head: str, cell: str) -> None:
        for part in _LISTED.findall(cell):
            word, labels = self._bare(part)
            named = next(filter(None, map(label_relation, labels)), None)
            if named and not word:  # spaces have parted the label from its word
                raise InputError(
                    f"{self._file.name}: cannot tell which partner of {head!r} the label {part} "
                    "belongs to; separate the words with tabs or commas"
                )
            if word:
                self._pairs.add(named or relation, head, word)

    def _bare(self, text: str) -> tuple[str, list[str]]:
        word, labels = split_labels(text)
        self._labels.update(label for label in labels if not label_relation(label))
        return word, labels

    def _read_groups(self, rows: Iterable[Cells]) -> None:
        """A cell without a heading is one term here, commas and all."""
        for line, cells in rows:
            stated = None if self._label is None else self._row_relation(line, cells)
            group: list[tuple[str, bool]] = []
            for column, named in [(self._head, None), *self._columns(line, cells)]:
                listed = self._plan.heading is not None and column != self._head
                for part in _LISTED.findall(cells[column]) if listed else [cells[column]]:
                    word, labels = self._bare(part)
                    if not word or (listed and word in _PLACEHOLDERS):
                        continue
                    relation = next(filter(None, map(label_relation, labels)), stated or named)
                    if group and relation not in (None, "synonym"):
                        self._pairs.add(str(relation), group[0][0], word)
                    else:
                        group.append((word, marks_side_sense(labels)))
            words = [word for word, _ in group]
            self._pairs.add_group("synonym", words, f"line {line}", [found for _, found in group])
