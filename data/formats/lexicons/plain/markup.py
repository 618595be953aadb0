"""Code, markup and prose. They are refused as such, and never read as lines of words."""

import re

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.lexicon import Lexicon

_SUFFIXES = (".py", ".js", ".ts", ".php", ".rb", ".sql", ".tex", ".bib", ".toml", ".rst")
# A LaTeX command, a tag, an INI section, a directive, or an opening bracket at the line's end.
_MARKUP = re.compile(r'\s*(\\\w+[{\[]|</?\w[^<>]*>.*>|\[[\w. "-]+\]\s*$|\.\. \w+::)|.*[{(\[]\s*$')
_PROSE = re.compile(r"(?:[^\s,;|:=–—-]+(?:-\w+)*[,;]? ){12}.*[.:]\s*$")


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named as code is, or starts with markup, or has much markup or prose."""
    if file.layout or file.columns.roles or file.source.suffix in (".csv", ".tsv"):
        return False
    lines = file.first_lines
    marked = sum(bool(_MARKUP.match(line) or _PROSE.match(line)) for line in lines)
    starts = any(_MARKUP.match(line) and "<" not in line for line in lines[:1])
    return file.source.suffix in _SUFFIXES or starts or 5 * marked > len(lines)


def read(file: LexiconFile) -> Lexicon:
    """Refuse `file`."""
    raise InputError(
        f"{file.name} holds code, markup or prose, in no known format of lexicons. Save its terms "
        "as a table; or, if it is lines of words after all, say --layout lists"
    )
