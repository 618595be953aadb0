"""Markdown: its tables, and its lists of terms such as `- **API**: application programming ...`."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.plain.lines import cells_in
from lexspec.data.formats.lexicons.plain.rows import read_table
from lexspec.data.formats.sheets.cells import ITEM, expansion_in, listed
from lexspec.data.formats.sheets.names import named_relation
from lexspec.data.formats.tables import Cells
from lexspec.data.lexicon import Lexicon
from lexspec.data.words.abbreviations import is_written_short

TABULAR = True
MOST_CHARACTERS = 10_000_000  # the parser takes a few seconds for each million

_TABLE_RULE = re.compile(r"^ *\|? *:?-+:? *\| *:?-+:? *(\||$)", re.MULTILINE)
_HEADING_AND_RULE = re.compile(r"^( *\|.*)\n *\|[ :|-]*-[ :|-]*$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_BOLD_END = "\t"  # stands for the end of a line's opening bold text, which is a term


@dataclass
class _Table:
    relation: str | None  # as its section's title names it, or else the flag
    heading: int  # its line; 0 if there is none
    rows: list[Cells] = field(default_factory=list)


@dataclass
class _Entry:
    relation: str | None
    line: int
    term: str
    text: str = ""


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named as Markdown is, or has the rule under a table's heading."""
    named = file.source.suffix in (".md", ".markdown", ".mdx")
    return named or bool(_TABLE_RULE.search(file.opening))


def read(file: LexiconFile) -> Lexicon:
    """The pairs in the tables of `file`, or else in its lists.

    Beside those, a term counts only where the text after it spells it out.
    """
    page = _Page(file)
    tables = page.tables
    loose = page.items + page.titles
    if not tables and len(page.items) >= sum(len(title.term) > 1 for title in page.titles):
        lists = {item.relation: _Table(item.relation, 0) for item in page.items}
        for item in page.items:
            lists[item.relation].rows.append((item.line, [item.term, item.text]))
        tables = list(lists.values())
        loose = page.titles
    pairs = Pairs(file.name)
    readings = []
    errors = []
    for table in tables:
        rows = [(line, cells) for line, cells in table.rows if any(cells)]
        columns = file.columns
        if columns.heading is None:
            columns = replace(columns, heading=table.heading if any(table.rows[0][1]) else 0)
        part = replace(file, relation=table.relation, columns=columns)
        before = pairs.count
        try:
            readings.append(read_table(part, rows, pairs))
        except InputError as error:
            if pairs.count > before:
                raise
            errors.append(error)
    spelled = [] if file.columns.roles else list(filter(None, map(_spelled_out, loose)))
    for pair in spelled:
        pairs.add("synonym", *pair)
    if not pairs.count:
        expected = f"{file.name} is Markdown, but has no table or list of synonyms or acronyms"
        raise errors[0] if errors else InputError(expected)
    for refusal in errors:
        warn(f"skipped a table or list: {refusal}")
    parts = readings[:1] + [f"further tables: {len(readings) - 1:,}"] * (len(readings) > 1)
    parts += [f"acronyms spelled out in its text: {len(spelled):,}"] * bool(spelled)
    return pairs.lexicon(f"Markdown; {'; '.join(parts)}")


def _spelled_out(entry: _Entry) -> tuple[str, str] | None:
    """An expansion and its short form, from `API (application ...)` or a term and its text."""
    term, _, label = entry.term.removesuffix(")").partition(" (")
    for short, phrase in ((term, label), (label, term), (term, entry.text)):
        if expansion := expansion_in(short, phrase):
            return expansion, short
    return None


class _Page:
    """A file's `tables`, its `items` (lines that start with a term), and the `titles` that stand
    alone on a line, each with the line after it."""

    def __init__(self, file: LexiconFile) -> None:
        self.tables: list[_Table] = []
        self.items: list[_Entry] = []
        self.titles: list[_Entry] = []
        self._relation = file.relation
        self._parent: tuple[int, str] | None = None  # a list item's level and term
        text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), file.text())
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"{file.name} is over 10 MB, the limit for Markdown; save it as CSV")
        text = re.sub(r"(?m)^\*\[(.+)\]:", r"\1:", text)  # Markdown Extra's acronyms
        tokens = MarkdownIt().enable("table").parse(_HEADING_AND_RULE.sub(_with_even_rule, text))
        for token, inline in pairwise(tokens):
            line = token.map[0] + 1 if token.map else 0
            if token.type == "table_open":
                self.tables.append(_Table(self._relation, line))
            elif token.type == "tr_open":
                self.tables[-1].rows.append((line, []))
            elif token.type in ("th_open", "td_open"):
                _, cells = self.tables[-1].rows[-1]
                cells.append(_plain(_text(inline)))
            elif token.type == "heading_open":
                title = _plain(_text(inline))
                self._relation = named_relation(title, sure=True) or file.relation
                self.titles.append(_Entry(self._relation, line, *_entry(title, False) or [title]))
            elif token.type == "paragraph_open":
                lines = re.sub(r"\n: +", ": ", _text(inline)).split("\n")  # a definition list
                for at, part in enumerate(lines, line):
                    self._add_line(at, part, token.level)

    def _add_line(self, line: int, text: str, level: int) -> None:
        """`level` is 0 outside lists, and grows as they nest."""
        plain = _plain(text)
        if self.titles and not self.titles[-1].text:
            self.titles[-1].text = plain
        if self._parent and level > self._parent[0] and not _entry(text, in_list=False):
            self.items.append(_Entry(self._relation, line, self._parent[1], plain))
            return
        cells = _entry(text, in_list=level > 0)
        self._parent = (
            (level, plain.removesuffix(":")) if level and not cells and plain[1:] else None
        )
        if cells:
            self.items.append(_Entry(self._relation, line, *cells))
        elif not level and (text.rstrip().endswith(_BOLD_END) or len(plain.split()) < 3):
            self.titles.append(_Entry(self._relation, line, plain))


def _plain(text: str) -> str:
    return text.replace(_BOLD_END, "").strip()


def _with_even_rule(found: re.Match[str]) -> str:
    """The parser sees a table only where the rule has as many cells as the heading."""
    cells = re.split(r"(?<!\\)\|", found[1].strip().removesuffix("|"))[1:]
    return f"{found[1]}\n|{'-|' * len(cells)}"


def _entry(text: str, in_list: bool) -> list[str] | None:
    """A line as a term and the rest: after bold text, a sign, an acronym or an item's comma."""
    term, bold, rest = text.partition(_BOLD_END)
    if bold and not rest.lstrip().startswith("("):
        cells = [term.strip(" :-–—"), rest.replace(_BOLD_END, "").lstrip(" :=-–—→：").strip()]
    else:
        cells = cells_in(term + rest)
    short, _, phrase = (term + rest).strip().partition(" ")
    if (
        is_written_short(short)
        and (len(cells) == 1 or " " in cells[0])
        and expansion_in(short, phrase)
    ):
        return [short, phrase]
    if len(cells) == 1 and in_list:
        first, *others = listed(cells[0])
        cells = [first, "".join(ITEM + other for other in others)]
    return cells if len(cells) == 2 and all(cells) else None


def _text(inline: Token) -> str:
    """The text of a paragraph or cell without its markup."""
    parts = []
    for child in inline.children or ():
        if child.type in ("text", "code_inline"):
            parts.append(child.content.replace(_BOLD_END, " "))
        elif child.type.endswith("break") or child.content.lower().startswith("<br"):
            parts.append("\n")
        elif child.type == "strong_open" and not "".join(parts).rpartition("\n")[2].strip():
            parts.append("\r")
        elif child.type == "strong_close":
            parts.append(_BOLD_END)
    lines = "".join(parts).split("\n")
    return "\n".join(
        line.replace("\r", "") if "\r" in line else line.replace(_BOLD_END, "") for line in lines
    )
