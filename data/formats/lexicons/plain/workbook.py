"""Excel and OpenDocument workbooks: each visible sheet is a table."""

from dataclasses import replace

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.plain.rows import read_table
from lexspec.data.formats.sheets.names import named_relation
from lexspec.data.formats.sheets.workbook import is_workbook, read_sheets
from lexspec.data.formats.tables import trimmed
from lexspec.data.lexicon import Lexicon

TABULAR = True


def matches(file: LexiconFile) -> bool:
    """Whether `file` starts as a workbook does."""
    return is_workbook(file.source)


def read(file: LexiconFile) -> Lexicon:
    """The pairs in the sheets of `file`."""
    pairs = Pairs(file.name)
    sheets = read_sheets(file.source, file.columns.sheet)
    tables = {
        name: rows for name, rows in sheets.items() if any(row.filled[1:] for row in trimmed(rows))
    }
    readings = []
    for name, rows in tables.items():
        # With several sheets, the flag cannot say what all of them hold.
        relation = named_relation(name) or (file.relation if len(tables) == 1 else None)
        sheet = replace(file, name=f"{file.name}, sheet {name}", relation=relation)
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
    return pairs.lexicon("; ".join(readings))
