"""Plain tables, typed or in a workbook: whatever has no signature of its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.file import LexiconFile
from lexspec.data.formats.lexicons.pairs import Pairs
from lexspec.data.formats.lexicons.table_rows import read_table
from lexspec.data.formats.sheets.columns import OverrideError
from lexspec.data.formats.sheets.headings import after_titles, named_heading
from lexspec.data.formats.sheets.names import named_relation, sign
from lexspec.data.formats.sheets.workbook import is_workbook, read_sheets
from lexspec.data.formats.tables import (
    EXCEL_HINT,
    SAMPLE_ROWS,
    SEPARATOR_NAMES,
    Row,
    first_lines,
    separators_of,
    stream_rows,
    trimmed,
    without_comments,
)

# `big: large, huge` and `low cost = cheap`
_HEAD_AND_COLON = re.compile(r"^([^\t\n,;:]+): ", re.MULTILINE)
_HEAD_AND_SIGN = re.compile(r"^([^\t\n,;]+?) (?:=|->|<->|[-–—→↔]) ", re.MULTILINE)


def read(file: LexiconFile, pairs: Pairs) -> str:
    """Add the pairs of `file` to `pairs`, and say how it was read."""
    if is_workbook(file.source):
        return _read_workbook(file, pairs)
    if file.columns and file.columns.sheet:
        raise OverrideError(f"{file.name} is no workbook, so --columns sheet= does not apply")
    if re.match(r"\s*# OpenThesaurus", file.head) and file.relation != "antonym":
        file = replace(file, layout=file.layout or "groups")
        rows = stream_rows(file.name, _unquoted(map(without_comments, file.blocks())), ";")
        return f"OpenThesaurus; {read_table(file, rows, pairs)}"
    blocks: Iterable[str] = map(without_comments, file.blocks())
    if mark := head_mark(file):
        separator = "\t"
        blocks = (mark.sub("\\1\t", block) for block in blocks)
    else:
        separator = separator_in(file)
    rows = stream_rows(file.name, blocks, separator)
    reading = read_table(file, rows, pairs, spaced=separator == " ")
    between = f"{SEPARATOR_NAMES.get(separator, separator)} between cells"
    return f"{'a word, a sign and a list' if mark else between}; {reading}"


def _unquoted(blocks: Iterable[str]) -> Iterator[str]:
    """OpenThesaurus quotes nothing: its quotation marks are part of a phrase."""
    for block in blocks:
        yield re.sub(r'[^;\n]*"[^;\n]*', lambda c: '"' + c[0].replace('"', '""') + '"', block)


def head_mark(file: LexiconFile) -> re.Pattern[str] | None:
    """What sets off the head word in most lines of `file`, if that is a colon or a sign."""
    lines = [line for line in first_lines(without_comments(file.head)) if line.strip()]
    marks = [_HEAD_AND_COLON] if any("," in line for line in lines) else []
    marks += [] if any("\t" in line for line in lines) else [_HEAD_AND_SIGN]
    found = (m for m in marks if 2 * sum(bool(m.match(line)) for line in lines) > len(lines))
    return next(found, None)


def sample(file: LexiconFile, separator: str) -> list[Row]:
    """The first rows of `file` as `separator` would split them, up to any that it cannot."""
    rows = []
    try:
        for row in stream_rows(file.name, [without_comments(file.head)], separator):
            rows.append(row)
            if len(rows) == SAMPLE_ROWS:
                break
    except InputError:
        pass  # the reading itself reports it, if this is the file's separator
    return trimmed(rows)


def separator_in(file: LexiconFile) -> str:
    """One sign may stand between the cells of `file` and another inside them. The heading tells
    which is which, or else the sign that follows each line's first word."""
    text = without_comments(file.head)
    candidates = separators_of(text)
    if len(candidates) == 1:
        return candidates[0]
    for separator in candidates:
        rows = sample(file, separator)
        if named_heading(rows) and (separator != " " or not after_titles(sample(file, "\t"))):
            return separator
    for separator in candidates if file.columns else ():
        try:
            if file.columns and file.columns.heading_among(file.name, sample(file, separator)):
                return separator
        except OverrideError:
            continue
    lines = [line for line in first_lines(text) if re.search("[,;|]", line)]
    inner = candidates[0] in ";|" and not EXCEL_HINT.match(text)
    if inner and all(re.match(r'[^,;|("]+,[^\s\d]', line) for line in lines):
        return ","
    return candidates[0]


def _read_workbook(file: LexiconFile, pairs: Pairs) -> str:
    sheets = read_sheets(file.source, file.columns.sheet if file.columns else None)
    tables = {name: rows for name, rows in sheets.items() if after_titles(trimmed(rows))}
    readings = []
    for name, rows in tables.items():
        # With several sheets, the flag cannot say what all of them hold.
        relation = named_relation(name) or (file.relation if len(tables) == 1 else None)
        sheet = replace(file, name=f"{file.name}, sheet {name}", relation=relation)
        if sign(relation) < 0 and file.layout == "groups":
            sheet = replace(sheet, layout="lists")
        try:
            readings.append(f"sheet {name}: {read_table(sheet, rows, pairs)}")
        except InputError as error:
            if len(tables) == 1:
                raise
            advice = f"choose one of {list(tables)} with --columns sheet=NAME"
            if "names no relation" in str(error):
                raise InputError(f"{sheet.name} names no relation; {advice}") from None
            raise type(error)(f"{error}. Or {advice}") from None
    readings += [f"sheet {name} has no pairs" for name in sheets if name not in tables]
    return "; ".join(readings)
