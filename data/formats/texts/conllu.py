"""CoNLL-U, the format of Universal Dependencies, and CoNLL-X. Each sentence is a document."""

import re
from collections.abc import Iterator
from itertools import groupby

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts.file import TextFile, whole_lines
from lexspec.data.formats.texts.tagged import ColumnReader, is_tag

SUFFIXES = (".conllu", ".conll")

_TOKEN_LINE = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){5}\t(\d+|_)(\t[^\t]*)+")
_COMMENT = re.compile(r"^#\s*(sent_id|text)\s*=\s*(.*?)\s*$", re.MULTILINE)
_TOKEN, _LEMMA = 1, 2
_FEWEST_CELLS = 8  # CoNLL-X may leave out the last two of the ten


def _rows(head: str) -> list[str]:
    return [line for line in whole_lines(head) if not line.startswith("#") and not is_tag(line)]


def matches(file: TextFile, head: str) -> bool:
    rows = _rows(head)[:20]
    starts_a_sentence = bool(rows) and rows[0].startswith(("1\t", "1-"))
    return file.suffix == ".conllu" or (starts_a_sentence and all(map(_TOKEN_LINE.fullmatch, rows)))


def _reader(file: TextFile) -> ColumnReader:
    if not file.options.lemmas:
        return ColumnReader(file, _TOKEN, _FEWEST_CELLS, numbered=True)
    if {cell for row in _rows(file.head) for cell in row.split("\t")[_LEMMA : _LEMMA + 1]} == {"_"}:
        raise InputError(f"--lemmas: {file.path} has no lemmas")
    return ColumnReader(file, _LEMMA, _FEWEST_CELLS, numbered=True)


def sentences(file: TextFile) -> Iterator[bytes]:
    return _reader(file).sentences()


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    """A sentence's comments give its id and its text as it was written, where they are there."""
    reader = _reader(file)
    number = 0
    for _, lines in groupby(file.lines(), str.isspace):
        block = "".join(lines)
        if words := reader.read(block).decode().strip():
            number += 1
            comments = dict(_COMMENT.findall(block))
            yield comments.get("sent_id") or file.numbered(number), comments.get("text") or words
