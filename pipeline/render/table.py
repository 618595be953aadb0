"""A table, for the terminal, Markdown, LaTeX, CSV and HTML. Text stays text in each."""

import html
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rich.cells import cell_len

from lexspec.data.base.messages import printable
from lexspec.data.formats.tables import csv_text
from lexspec.pipeline.render.latex import Column, latex_table

Cell: TypeAlias = str | int | float | None

_NUMERIC = re.compile(r"[-+]?[\d(\[].*|-|")


def text_of(cell: Cell) -> str:
    """Format a cell. A float gets one decimal, or two significant digits if it is under 1."""
    if cell is None:
        return "-"
    if isinstance(cell, float):
        return f"{cell:.2g}" if 0 < abs(cell) < 1 else f"{cell:.1f}"
    return f"{cell:,}" if isinstance(cell, int) else cell


def _shown_number(cell: Cell) -> float | None:
    found = re.match(r"-?\d[\d,]*\.?\d*", text_of(cell))
    return float(found[0].replace(",", "")) if found else None


def markdown_escaped(text: str) -> str:
    return re.sub(r"[\\`*<>|&]|(?<!\w)_|_(?!\w)|\](?=[(\[])", r"\\\g<0>", text).replace("\n", " ")


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    text_columns: Sequence[int] = ()  # aligned left, even where they start with digits
    bold: Collection[tuple[int, int]] = ()  # rows and columns
    optional_columns: Collection[int] = ()  # which a printed page may have no room for

    def with_best(self, rivals: Iterable[tuple[int, int]], *, lowest: bool = False) -> "Table":
        """Put the best of these cells in bold, and any other that prints the same."""
        numbers = {(row, at): _shown_number(self.rows[row][at]) for row, at in rivals}
        known = [number for number in numbers.values() if number is not None]
        if len(known) < 2:
            return self
        best = min(known) if lowest else max(known)
        return replace(self, bold={*self.bold, *(c for c, n in numbers.items() if n == best)})

    def with_best_of(
        self, headers: Iterable[str], *, lowest: Collection[str] = (), rows: Sequence[int] = ()
    ) -> "Table":
        """Put the best of each of these columns in bold, among `rows` or else among all."""
        table = self
        for header in headers:
            at = list(self.headers).index(header)
            cells = ((row, at) for row in rows or range(len(self.rows)))
            table = table.with_best(cells, lowest=header in lowest)
        return table

    def _texts(self) -> list[list[str]]:
        return [list(self.headers), *([text_of(cell) for cell in row] for row in self.rows)]

    def _numeric(self) -> list[bool]:
        columns = zip(*self._texts(), strict=True)
        return [
            at not in self.text_columns and all(map(_NUMERIC.fullmatch, column[1:]))
            for at, column in enumerate(columns)
        ]

    def terminal(self) -> str:
        """Return the table as text. No line is wrapped or cut, so that a pipe loses nothing."""
        texts = [[printable(text).replace("\n", " ") for text in row] for row in self._texts()]
        widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
        texts.insert(1, ["-" * width for width in widths])
        layout, lines = list(zip(widths, self._numeric(), strict=True)), []
        for row in texts:
            gaps = [
                " " * (width - cell_len(text)) for text, (width, _) in zip(row, layout, strict=True)
            ]
            cells = (
                g + t if right else t + g
                for t, g, (_, right) in zip(row, gaps, layout, strict=True)
            )
            lines.append("  ".join(cells).rstrip())
        return "\n".join([*lines, printable(self.caption)]).rstrip()

    def markdown(self) -> str:
        texts = [[markdown_escaped(text) for text in row] for row in self._texts()]
        for row, at in self.bold:
            texts[row + 1][at] = f"**{texts[row + 1][at]}**"
        texts.insert(1, ["---:" if numeric else "---" for numeric in self._numeric()])
        lines = "".join(f"| {' | '.join(row)} |\n" for row in texts)
        return f"{lines}\n{markdown_escaped(self.caption)}".rstrip() + "\n"

    def latex(self, title: str = "", label: str = "") -> str:
        """Needs booktabs and graphicx. `title` opens the caption, and `label` follows `tab:`."""
        texts = zip(zip(*self._texts(), strict=True), self._numeric(), strict=True)
        columns = [
            Column(
                header,
                cells,
                numeric,
                bold={row for row, column in self.bold if column == at},
                optional=at in self.optional_columns,
            )
            for at, ((header, *cells), numeric) in enumerate(texts)
        ]
        caption = [f"{title}." if title else "", self.caption, "Bold: best." if self.bold else ""]
        return latex_table(columns, " ".join(filter(None, caption)), label)

    def csv(self) -> str:
        return csv_text([self.headers, *self.rows])

    def html(self) -> str:
        kinds = [' class="number"' if numeric else "" for numeric in self._numeric()]
        texts = [[html.escape(text) for text in row] for row in self._texts()]
        for row, at in self.bold:
            texts[row + 1][at] = f"<b>{texts[row + 1][at]}</b>"
        rows = (
            "".join(f"<{tag}{kind}>{text}</{tag}>" for text, kind in zip(row, kinds, strict=True))
            for position, row in enumerate(texts)
            for tag in ["td" if position else "th"]
        )
        body = "".join(f"<tr>{row}</tr>\n" for row in rows)
        note = f'<p class="note">{html.escape(self.caption)}</p>'
        return f'<div class="scroll"><table>{body}</table></div>{note}'
