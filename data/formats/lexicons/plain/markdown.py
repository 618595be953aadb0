"""Markdown: its tables, and its lists of terms such as `- **API**: application programming ...`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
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


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named as Markdown is, or has the rule under a table's heading."""
    named = file.source.suffix in (".md", ".markdown", ".mdx")
    return named or bool(_TABLE_RULE.search(file.opening))


def read(file: LexiconFile) -> Lexicon:
    """The pairs in the tables of `file`, or else in its lists.

    Beside those, a term that heads a paragraph counts only where the paragraph spells it out.
    """
    tables, items, paragraphs = _blocks(file)
    pairs = Pairs(file.name)
    readings = []
    errors = []
    if not tables and len(items) >= len(paragraphs):
        sections: defaultdict[str | None, list[Cells]] = defaultdict(list)
        for relation, row in items:
            sections[relation].append(row)
        tables = [(relation, 0, rows) for relation, rows in sections.items()]
        items = []
    for relation, heading, rows in tables:
        columns = (
            replace(file.columns, heading=heading) if file.columns.heading is None else file.columns
        )
        before = pairs.count
        try:
            readings.append(
                read_table(replace(file, relation=relation, columns=columns), rows, pairs)
            )
        except InputError as error:
            if pairs.count > before:
                raise
            errors.append(error)
    spelled = [] if file.columns.roles else list(_spelled_out(items + paragraphs))
    for short, expansion in spelled:
        pairs.add("synonym", expansion, short)
    if not pairs.count:
        expected = f"{file.name} is Markdown, but has no table or list of synonyms or acronyms"
        raise errors[0] if errors else InputError(expected)
    for refusal in errors:
        warn(f"skipped a table or list: {refusal}")
    parts = readings[:1] + [f"further tables: {len(readings) - 1:,}"] * (len(readings) > 1)
    parts += [f"acronyms spelled out in its text: {len(spelled):,}"] * bool(spelled)
    return pairs.lexicon(f"Markdown; {'; '.join(parts)}")


def _spelled_out(entries: list[tuple[str | None, Cells]]) -> Iterator[tuple[str, str]]:
    for _, (_, (term, text)) in entries:
        bare, _, label = term.removesuffix(")").partition(" (")
        for short, phrase in ((bare, label), (label, bare), (bare, text)):
            if expansion := expansion_in(short, phrase):
                yield short, expansion
                break


def _blocks(
    file: LexiconFile,
) -> tuple[
    list[tuple[str | None, int, list[Cells]]],
    list[tuple[str | None, Cells]],
    list[tuple[str | None, Cells]],
]:
    """The tables with their heading's line, the lines that start with a term, and the terms that
    head a paragraph. Each comes after the relation that its section's title or the flag names."""
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), file.text())
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{file.name} is over 10 MB, the limit for Markdown; save it as CSV")
    text = re.sub(r"^\*\[(.+)\]:", r"\1:", text, flags=re.MULTILINE)  # Markdown Extra's acronyms
    text = _HEADING_AND_RULE.sub(_with_even_rule, text)
    tables: list[tuple[str | None, int, list[Cells]]] = []
    items: list[tuple[str | None, Cells]] = []
    paragraphs: list[tuple[str | None, Cells]] = []
    relation = file.relation
    title = ""
    for opening, token in pairwise(
        [Token("start", "", 0), *MarkdownIt().enable("table").parse(text)]
    ):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            tables.append((relation, line, []))
        elif token.type == "tr_open":
            tables[-1][2].append((line, []))
        elif token.type != "inline":
            continue
        elif opening.tag in ("th", "td"):
            tables[-1][2][-1][1].append(_text(token).replace(_BOLD_END, "").strip())
        elif opening.type == "heading_open":
            title = _text(token).replace(_BOLD_END, "").strip()
            relation = named_relation(title, sure=True) or file.relation
            paragraphs.append((relation, (line, _entry(title, False) or [title, ""])))
        else:
            for at, part in enumerate(re.sub(r"\n: +", ": ", _text(token)).split("\n"), line):
                if title:
                    paragraphs[-1][1][1][1] = paragraphs[-1][1][1][1] or part.replace(_BOLD_END, "")
                if cells := _entry(part, in_list=opening.level > 0):
                    items.append((relation, (at, cells)))
                title = "" if cells else part.replace(_BOLD_END, "").strip()
                if title and (part.rstrip().endswith(_BOLD_END) or len(title.split()) < 3):
                    paragraphs.append((relation, (at, [title, ""])))
                else:
                    title = ""
    filled = [(r, line, [row for row in rows if any(row[1])]) for r, line, rows in tables]
    headed = [(r, line * (rows[0][0] == line), rows) for r, line, rows in filled if rows]
    return headed, items, [entry for entry in paragraphs if len(entry[1][1][0]) > 1]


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
