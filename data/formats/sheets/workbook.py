"""Excel and OpenDocument workbooks, as the rows of each visible sheet."""

import io
import re
import zipfile

from lexspec.data.base.errors import InputError
from lexspec.data.formats.sheets.columns import OverrideError
from lexspec.data.formats.tables import Cells
from lexspec.data.storage.source import MOST_WHOLE_BYTES, Source, whole

MOST_CELLS = 50_000_000


def is_workbook(source: Source) -> bool:
    """Whether `source` starts as a zip of XML does, or as Excel's older format."""
    return source.peek(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(source: Source, wanted: str | None = None) -> dict[str, list[Cells]]:
    """The sheets of `source` that hold something, or only the one named `wanted`."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = whole(source)
    try:
        if content.startswith(b"PK"):
            _check_size(source.name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if wanted is not None and wanted not in book.sheet_names:
            raise OverrideError(f"{source.name} has no sheet {wanted!r}, but {book.sheet_names}")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        values = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in (visible if wanted is None else [wanted])
        }
    except InputError:
        raise
    except (CalamineError, ValueError) as error:
        raise InputError(f"{source.name} is no workbook that can be read: {error}") from None
    sheets = {
        name: [
            (line, cells) for line, row in enumerate(rows, 1) if any(cells := list(map(_text, row)))
        ]
        for name, rows in values.items()
    }
    return {name: rows for name, rows in sheets.items() if rows}


def _text(value: object) -> str:
    """A spreadsheet stores a typed `true` as a truth value, and `7` as 7.0."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _check_size(name: str, content: bytes) -> None:
    """The parser allocates each sheet's whole rectangle, which one stray cell can make huge."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_WHOLE_BYTES:
            raise InputError(
                f"{name} unpacks to over {MOST_WHOLE_BYTES / 1e6:,.0f} MB; save it as CSV"
            )
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise InputError(f"{name} is encrypted; save it without a password")
            if "worksheets/" not in member.filename:
                continue
            width = height = 0
            for cell in re.finditer(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(member)):
                width = max(width, sum((b - 64) * 26**i for i, b in enumerate(cell[1][::-1])))
                height = max(height, int(cell[2]))
            if width * height > MOST_CELLS:
                raise InputError(
                    f"{name} has a sheet of {height:,} rows by {width:,} columns, and the limit is "
                    f"{MOST_CELLS:,} cells; clear the stray ones, or save it as CSV"
                )
