"""A booktabs table that fits one column of a two-column paper, or else the page's width."""

import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

_ESCAPES = {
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

# Widths in characters of 8-point type, which only choose the layout: LaTeX shrinks what is still
# too wide. They suit ACL's style, the narrowest of the common ones.
_COLUMN_WIDTH = 50
_PAGE_WIDTH = 105
_TEXT_WIDTH = 35  # longer text wraps
_GAP = 1.5
_MOST_ROWS = 40  # of all parts together, so that they fit on a page with their caption
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(letter, letter) for letter in text)


@dataclass(frozen=True)
class Column:
    """`bold` holds row numbers. An `optional` column is left out if the page is too narrow."""

    header: str
    cells: Sequence[str]
    numeric: bool
    bold: Collection[int] = ()
    optional: bool = False

    @property
    def _header_lines(self) -> list[str]:
        longest = max([7, *map(len, self.cells)])
        return textwrap.wrap(self.header, longest, break_long_words=False) or [""]

    @cached_property
    def width(self) -> int:
        longest = max(map(len, [*self.cells, *self._header_lines]))
        return longest if self.numeric else min(longest, _TEXT_WIDTH)

    @property
    def _wraps(self) -> bool:
        return not self.numeric and self.width == _TEXT_WIDTH

    @property
    def kind(self) -> str:
        return f"p{{{_TEXT_WIDTH / 2}em}}" if self._wraps else "r" if self.numeric else "l"

    def latex(self) -> list[str]:
        """Return the header, and then each row's cell."""
        lines = [_escaped(line) for line in self._header_lines]
        side = "r" if self.numeric else "l"
        stacked = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(lines)
        texts = [lines[0] if len(lines) == 1 else stacked + r"\end{tabular}"]
        for row, cell in enumerate(self.cells):
            text = _escaped(cell)
            if self.numeric or self._wraps:
                text = re.sub(r"(?<!\w)-(?=\d)", "$-$", text)
            if self._wraps:  # a path or a setting has no spaces to break at; a number stays whole
                breakable = re.sub(r"(\\_|[/=]|[.,](?!\d))", r"\1\\allowbreak{}", text)
                text = r"\rightskip=0pt plus 1fil " + breakable
            texts.append(rf"\textbf{{{text}}}" if row in self.bold else text)
        return texts


def _width(columns: Sequence[Column]) -> float:
    return sum(column.width for column in columns) + _GAP * (len(columns) - 1)


def _blocks(columns: Sequence[Column]) -> list[list[Column]]:
    """Split a table that is wider than the page into parts, each with the rows' names. One that
    would then be too tall stays whole, and LaTeX shrinks it."""
    needed = [column for column in columns if not column.optional]
    for shown in (columns, needed):
        if _width(shown) <= _PAGE_WIDTH:
            return [list(shown)]
    names = next((at for at, column in enumerate(columns) if at and column.numeric), 1)
    if _width(columns[:names]) > _PAGE_WIDTH / 2:
        names = 1
    blocks = [list(columns[:names])]
    for column in columns[names:]:
        if _width([*blocks[-1], column]) > _PAGE_WIDTH:
            blocks.append(list(columns[:names]))
        blocks[-1].append(column)
    return blocks if len(blocks) * len(columns[0].cells) <= _MOST_ROWS else [list(columns)]


def _tabular(columns: Sequence[Column]) -> str:
    cells = zip(*(column.latex() for column in columns), strict=True)
    header, *rows = (" & ".join(row) + r" \\" for row in cells)
    opening = rf"\begin{{tabular}}{{@{{}}{''.join(column.kind for column in columns)}@{{}}}}"
    body = [r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([_SHRINK_TO_FIT, opening, *body, r"\end{tabular}}"])


def latex_table(columns: Sequence[Column], caption: str, label: str = "") -> str:
    """Return a table that needs booktabs. With graphicx too, it can never be too wide."""
    blocks = _blocks(columns)
    widest = max(map(_width, blocks))
    kind, room = ("table", _COLUMN_WIDTH) if widest <= _COLUMN_WIDTH else ("table*", _PAGE_WIDTH)
    size, padding = (9, 4) if widest <= 0.8 * room else (8, 3)
    lines = [
        rf"\begin{{{kind}}}",
        r"\centering",
        rf"{{\fontsize{{{size}}}{{{size + 2}}}\selectfont",
        rf"\setlength{{\tabcolsep}}{{{padding}pt}}",
        r"\providecommand{\resizebox}[3]{#3}% without graphicx",
        "\n\\par\\medskip\n".join(map(_tabular, blocks)),
        r"\par}",
        # Names from users' files may be long and unbreakable, so the caption may stretch spaces.
        r"\emergencystretch=\hsize",
        rf"\caption{{{_escaped(caption)}}}",
    ]
    if label:
        lines.append(rf"\label{{tab:{re.sub(r'[^A-Za-z0-9_-]+', '-', label)}}}")
    return "\n".join([*lines, rf"\end{{{kind}}}", ""])
