"""A booktabs table that fits one column of a two-column paper, or else the page's width."""

import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass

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

# In points. ACL's style is the narrowest of the common ones; LaTeX's article has 229 and 469.
_COLUMN, _PAGE = 218.0, 454.0
_GAP = 6.0
_LONGEST_TEXT = 150.0  # a longer one wraps
# Computer Modern, which is wider than Times: a digit's width at each size, and letters in digits.
_DIGIT = {9: 4.63, 8: 4.26, 7: 3.99}
_IN_DIGITS = {
    **dict.fromkeys(".,:;'[]il", 0.57),
    **dict.fromkeys(" -fj", 0.67),
    **dict.fromkeys("()rst", 0.8),
    **dict.fromkeys("0123456789acegoz*/", 1.0),
    **dict.fromkeys("bdhknpquvxy", 1.12),
    **dict.fromkeys("MW", 2.0),
}
_OTHER_LETTER, _BOLDER = 1.6, 1.16


def latex_escaped(text: str) -> str:
    return "".join(_ESCAPES.get(letter, letter) for letter in text)


def _digits(text: str) -> float:
    return sum(_IN_DIGITS.get(letter, _OTHER_LETTER) for letter in text)


@dataclass(frozen=True)
class Column:
    """`bold` holds row numbers. An `optional` column is left out before the type gets small."""

    header: str
    cells: Sequence[str]
    numeric: bool
    bold: Collection[int] = ()
    optional: bool = False

    def _header_lines(self) -> list[str]:
        longest = max([7, *map(len, self.cells)])
        return textwrap.wrap(self.header, longest, break_long_words=False) or [""]

    def _natural_width(self, size: int) -> float:
        cells = (
            _digits(cell) * (_BOLDER if row in self.bold else 1)
            for row, cell in enumerate(self.cells)
        )
        return _DIGIT[size] * max([*cells, *map(_digits, self._header_lines())])

    def _wraps(self, size: int) -> bool:
        return not self.numeric and self._natural_width(size) > _LONGEST_TEXT

    def width(self, size: int) -> float:
        return _LONGEST_TEXT if self._wraps(size) else self._natural_width(size)

    def kind(self, size: int) -> str:
        return f"p{{{_LONGEST_TEXT:.0f}pt}}" if self._wraps(size) else "r" if self.numeric else "l"

    def latex(self, size: int) -> list[str]:
        """The header, and then each row's cell."""
        lines = [latex_escaped(line) for line in self._header_lines()]
        side = "r" if self.numeric else "l"
        stacked = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(lines)
        texts = [lines[0] if len(lines) == 1 else stacked + r"\end{tabular}"]
        for row, cell in enumerate(self.cells):
            text = latex_escaped(cell)
            if self.numeric:
                text = re.sub(r"(?<!\w)-(?=\d)", "$-$", text)
            if self._wraps(size):  # a path or a setting has no spaces to break at
                text = r"\rightskip=0pt plus 1fil " + re.sub(
                    r"(\\_|[/.,=])", r"\1\\allowbreak{}", text
                )
            texts.append(rf"\textbf{{{text}}}" if row in self.bold else text)
        return texts


def _width(columns: Sequence[Column], size: int) -> float:
    return sum(column.width(size) for column in columns) + _GAP * (len(columns) - 1)


def _blocks(columns: Sequence[Column], size: int) -> list[list[Column]]:
    """Parts to stack, each of which fits the page and starts with the rows' names."""
    names = next((at for at, column in enumerate(columns) if at and column.numeric), 1)
    if _width(columns[:names], size) > _PAGE / 2:
        names = 1
    blocks = [list(columns[:names])]
    for column in columns[names:]:
        if _width([*blocks[-1], column], size) > _PAGE:
            blocks.append(list(columns[:names]))
        blocks[-1].append(column)
    return blocks


def _layout(columns: Sequence[Column]) -> tuple[list[list[Column]], int]:
    """The blocks of columns, and the size of the type."""
    needed = [column for column in columns if not column.optional]
    choices = [
        (shown, size, room)
        for shown in (columns, needed)
        for room in (_COLUMN, _PAGE)
        for size in (9, 8)
    ]
    for shown, size, room in [*choices, (needed, 7, _PAGE)]:
        if _width(shown, size) <= room:
            return [list(shown)], size
    return _blocks(columns, 8), 8


def _tabular(columns: Sequence[Column], size: int) -> list[str]:
    cells = zip(*(column.latex(size) for column in columns), strict=True)
    header, *rows = (" & ".join(row) + r" \\" for row in cells)
    kinds = "".join(column.kind(size) for column in columns)
    opening = rf"\begin{{tabular}}{{@{{}}{kinds}@{{}}}}"
    return [opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]


def latex_table(columns: Sequence[Column], caption: str, label: str = "") -> str:
    """Needs the booktabs package, and no other."""
    blocks, size = _layout(columns)
    widest = max(_width(block, size) for block in blocks)
    kind, room = ("table", _COLUMN) if widest <= _COLUMN else ("table*", _PAGE)
    spare = (room - widest) / max(max(map(len, blocks)) - 1, 1)
    lines = [
        rf"\begin{{{kind}}}",
        r"\centering",
        rf"{{\fontsize{{{size}}}{{{size + 2}}}\selectfont",
        rf"\setlength{{\tabcolsep}}{{{min(_GAP + spare, 12) / 2:.1f}pt}}",
    ]
    for position, block in enumerate(blocks):
        lines += [*([r"\par\medskip"] if position else []), *_tabular(block, size)]
    # Names from users' files may be long and unbreakable, so the caption may stretch its spaces.
    lines += [r"\par}", r"\emergencystretch=\hsize", rf"\caption{{{latex_escaped(caption)}}}"]
    if label:
        lines.append(rf"\label{{tab:{re.sub(r'[^A-Za-z0-9_-]+', '-', label)}}}")
    return "\n".join([*lines, rf"\end{{{kind}}}", ""])
