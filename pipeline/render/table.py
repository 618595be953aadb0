"""A table, for the terminal, Markdown, LaTeX, CSV and HTML. Text stays text in each."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rich.cells import cell_len

from lexspec.data.formats.tables import csv_text
from lexspec.pipeline.terminal import printable

Cell: TypeAlias = str | int | float | None

_LATEX = {
    **{letter: f"\\{letter}" for letter in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after a line break it would open an option
    "*": "{*}",
    "±": r"$\pm$",
    "Ω": r"$\Omega$",
    "≠": r"$\neq$",
    "\n": " ",
}
_NUMERIC = re.compile(r"[-+]?[\d(\[].*|-|")


def text_of(cell: Cell) -> str:
    """Floats are scores or seconds: one decimal, or two significant digits under 1."""
    if cell is None:
        return "-"
    if isinstance(cell, float):
        return f"{cell:.2g}" if 0 < abs(cell) < 1 else f"{cell:.1f}"
    return f"{cell:,}" if isinstance(cell, int) else cell


def latex_escaped(text: str) -> str:
    return "".join(_LATEX.get(letter, letter) for letter in text)


def markdown_escaped(text: str) -> str:
    return re.sub(r"[\\`*<>|&]|(?<!\w)_|_(?!\w)|\](?=[(\[])", r"\\\g<0>", text).replace("\n", " ")


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    text_columns: Sequence[int] = ()  # aligned left, even where they start with digits

    def _texts(self) -> list[list[str]]:
        return [list(self.headers), *([text_of(cell) for cell in row] for row in self.rows)]

    def _numeric(self) -> list[bool]:
        columns = zip(*self._texts(), strict=True)
        return [
            at not in self.text_columns and all(map(_NUMERIC.fullmatch, column[1:]))
            for at, column in enumerate(columns)
        ]

    def terminal(self) -> str:
        """Never wrapped or cut, so that a narrow terminal or a pipe loses nothing."""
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
        texts.insert(1, ["---:" if numeric else "---" for numeric in self._numeric()])
        lines = "".join(f"| {' | '.join(row)} |\n" for row in texts)
        return f"{lines}\n{markdown_escaped(self.caption)}".rstrip() + "\n"

    def latex(self) -> str:
        """Needs the booktabs package."""
        header, *rows = (" & ".join(map(latex_escaped, row)) + r" \\" for row in self._texts())
        columns = "".join("r" if numeric else "l" for numeric in self._numeric())
        lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
        lines += [header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]
        return "\n".join(
            [*lines, rf"\caption{{{latex_escaped(self.caption)}}}", r"\end{table}", ""]
        )

    def csv(self) -> str:
        return csv_text([self.headers, *self.rows])

    def html(self) -> str:
        kinds = [' class="number"' if numeric else "" for numeric in self._numeric()]
        rows = (
            "".join(
                f"<{tag}{kind}>{html.escape(text)}</{tag}>"
                for text, kind in zip(row, kinds, strict=True)
            )
            for position, row in enumerate(self._texts())
            for tag in ["td" if position else "th"]
        )
        body = "".join(f"<tr>{row}</tr>\n" for row in rows)
        note = f'<p class="note">{html.escape(self.caption)}</p>'
        return f'<div class="scroll"><table>{body}</table></div>{note}'
