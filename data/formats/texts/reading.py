"""Read text in any format: as documents with ids, or as a corpus's stream of lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts import page, plain
from lexspec.data.formats.texts.file import TextFile, TextOptions
from lexspec.data.formats.texts.listing import TAGGED, text_files


@dataclass(frozen=True)
class Documents:
    ids: list[str]
    texts: list[str]


def read_documents(
    location: str | Path | Sequence[str | Path],
    encoding: str = "utf-8",
    *,
    id_field: str | None = None,
    text_field: str | None = None,
) -> Documents:
    """Read the documents in a file or folder, or in several. docs/formats.md lists the formats.

    `id_field` and `text_field` name the fields of JSON objects, or the columns of a table. By
    default they are found by their names, or by which one holds running text.
    """
    locations = [location] if isinstance(location, str | Path) else location
    options = TextOptions(encoding=encoding, id_field=id_field, text_field=text_field)
    files = text_files(locations, options)
    found = [document for file, format_ in files for document in format_.documents(file)]
    if not found:
        raise InputError(f"{', '.join(map(str, locations))} holds no documents")
    return Documents([name for name, _ in found], [text for _, text in found])


def corpus_text(file: TextFile, format_: ModuleType, size: int) -> Iterator[bytes]:
    """Yield the file's text as UTF-8, in blocks of about `size` bytes.

    Each sentence of a tagged corpus becomes a line, and so does each record of JSON or a table.
    """
    if format_ in TAGGED:
        yield from format_.sentences(file)
    elif format_ is plain:
        yield from (block.encode(errors="replace") for block in file.blocks(size))
    else:
        block = bytearray()
        for _, text in format_.documents(file):
            block += (text if format_ is page else text.replace("\n", " ")).encode(errors="replace")
            block += b"\n"
            if len(block) >= size:
                yield bytes(block)
                block.clear()
        yield bytes(block)
