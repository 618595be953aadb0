"""One column of a table's first rows, and what kind of cells it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lexspec.data.formats.sheets.cells import abbreviated_share
from lexspec.data.formats.sheets.names import named_relation, role_of
from lexspec.data.formats.tables import Row, number

# No letter, a label alone, a truth value, an address, a count, or three digits in one word.
_CODE = re.compile(r"(?is)[\W\d_]*|\(.*\)|true|false|\w+://.*|.*[:_]\d.*|(?=(?:\D*\d){3})\S+")


@dataclass(frozen=True, eq=False)
class Column:
    """The column at `position` of the `rows`, under the heading `name`."""

    position: int
    name: str
    rows: Sequence[Row]

    @property
    def role(self) -> str | None:
        """What its heading says, if that is known."""
        return role_of(self.name)

    @cached_property
    def cells(self) -> list[str]:
        """The cells that hold something."""
        return [cell for row in self.rows if (cell := row.at(self.position))]

    @cached_property
    def has_words(self) -> bool:
        """False if nearly all cells are numbers, dates, ids or links."""
        return sum(bool(_CODE.fullmatch(cell[:200])) for cell in self.cells) < 0.8 * len(self.cells)

    @property
    def has_numbers(self) -> bool:
        """Whether it holds nothing but numbers or truth values."""
        return all(number(c) is not None or c.lower() in ("true", "false") for c in self.cells)

    @property
    def has_few_values(self) -> bool:
        """Whether it takes a few values again and again, as categories do."""
        return len(self.cells) > 5 and 3 * len(set(self.cells)) <= len(self.cells)

    @property
    def has_relations(self) -> bool:
        """Whether most rows name a relation here; by everyday words, only if one is an opposite."""
        named = [named_relation(cell) for cell in self.cells]
        if "antonym" in named and len(set(self.cells)) < 10 and 2 * named.count(None) < len(named):
            return 2 * len(named) > len(self.rows)
        return sum(bool(named_relation(c, sure=True)) for c in self.cells) > 0.6 * len(self.rows)

    @property
    def has_shared_ids(self) -> bool:
        """Whether rows share an id here. Unless the heading says so, such rows are neighbors."""
        distinct = len(set(self.cells))
        together = not self.has_words and 1 < len(list(groupby(self.cells))) == distinct
        return distinct < len(self.rows) and bool(distinct) and (self.role == "group" or together)

    @property
    def has_signs(self) -> bool:
        """Whether its numbers may tell synonyms from antonyms, where others would weigh pairs."""
        found = {number(cell) for cell in self.cells}
        return self.position > 0 and (found == {0, 1} or any((value or 0) < 0 for value in found))

    def beside(self, terms: "Column") -> list[tuple[str, str]]:
        """Each cell after its row's term in the column `terms`, or else the term above."""
        pairs = []
        term = ""
        for row in self.rows:
            term = row.at(terms.position) or term
            if cell := row.at(self.position):
                pairs.append((term, cell))
        return pairs

    def spells(self, other: "Column", share: float = 0.5) -> bool:
        """Whether this column abbreviates the `other`, or the reverse, in over that `share`."""
        return max(map(abbreviated_share, (self.beside(other), other.beside(self)))) > share


def columns_of(rows: Sequence[Row], width: int, heading: Row | None = None) -> list[Column]:
    """The first `width` columns of the `rows` under `heading`."""
    return [Column(at, heading.at(at) if heading else "", rows) for at in range(width)]
