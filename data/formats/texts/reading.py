"""Read a user's documents."""

import json
from dataclasses import dataclass
from pathlib import Path

from lexspec.data.base.errors import InputError
from lexspec.data.storage.source import read_text

_DOCUMENT_SUFFIXES = (".txt", ".md", ".rst")


@dataclass(frozen=True)
class Documents:
    ids: list[str]
    texts: list[str]


def read_documents(
    location: str | Path,
    encoding: str = "utf-8",
    *,
    id_field: str | None = None,
    text_field: str | None = None,
) -> Documents:
    """The documents at `location`, which is text in that `encoding`.

    A text file has one a line, known by its number. A `.jsonl` file has one a line too, with
    `text`, and perhaps `title` and `_id` or `id`. A BEIR folder gives its `corpus.jsonl`, and any
    other folder one document for each `.txt`, `.md` and `.rst` file, known by its path.
    """
    folder = Path(location)
    if (folder / "corpus.jsonl").is_file():
        return read_documents(
            folder / "corpus.jsonl", encoding, id_field=id_field, text_field=text_field
        )
    if folder.is_dir():
        files = sorted(file for file in folder.rglob("*") if file.suffix in _DOCUMENT_SUFFIXES)
        found = [(f.relative_to(folder).as_posix(), read_text(f, encoding)[0]) for f in files]
    else:
        content, suffix = read_text(location, encoding)
        lines = enumerate(content.split("\n"), 1)
        found = [(str(number), line) for number, line in lines if line.strip()]
        if suffix in (".jsonl", ".ndjson"):
            found = [
                _record(line, number, location, id_field, text_field or "text")
                for number, line in found
            ]
    if not found:
        raise InputError(f"{location} holds no documents")
    return Documents([name for name, _ in found], [text for _, text in found])


def _record(
    line: str, number: str, location: str | Path, id_field: str | None, text_field: str
) -> tuple[str, str]:
    try:
        record = json.loads(line)
    except ValueError as error:
        raise InputError(f"{location}, line {number}: not JSON ({error})") from None
    if not isinstance(record, dict) or not isinstance(record.get(text_field), str):
        raise InputError(f'{location}, line {number}: expected an object with a "{text_field}"')
    text = f"{record['title']} {record[text_field]}" if record.get("title") else record[text_field]
    return str(record.get(id_field or "_id", record.get("id", number))), text
