"""Documents in JSON: one value on each line, an array, or an object that holds them."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts import fields
from lexspec.data.formats.texts.file import TextFile, UnknownLayoutError
from lexspec.data.storage.source import MOST_WHOLE_BYTES

SUFFIXES = (".jsonl", ".ndjson", ".json")

_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_GAP = re.compile(r"[\s,\ufeff]*")
_LONGEST_LITERAL = 16  # an error this near the end of a block may only mean that it was cut there


def matches(file: TextFile, head: str) -> bool:
    return file.suffix in SUFFIXES or bool(_START.match(head))


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    is_array = file.head.lstrip().startswith("[")
    values = _values(file, is_array)
    first = list(islice(values, 2))
    if is_array:
        values = enumerate((value for _, value in chain(first, values)), 1)
    elif len(first) == 1 and isinstance(first[0][1], dict) and file.suffix not in SUFFIXES[:2]:
        values = enumerate(_unwrapped(file, first[0][1]), 1)
    else:
        return fields.documents(file, _records(file, chain(first, values), "line"))
    return fields.documents(file, _records(file, values, "record"), "record")


def _records(
    file: TextFile, values: Iterator[tuple[int, Any]], place: str
) -> Iterator[tuple[int, fields.Record]]:
    for number, value in values:
        if not isinstance(value, dict | str):
            raise UnknownLayoutError(f"{file.path}, {place} {number}: expected an object or a text")
        yield number, {"text": value} if isinstance(value, str) else value


def _values(file: TextFile, is_array: bool) -> Iterator[tuple[int, Any]]:
    """Yield the values at the top of the file, or in its array, each with its line."""
    decoder = json.JSONDecoder()
    blocks = file.blocks()
    brackets = "[]" if is_array else ""  # those still to come
    text = ""
    line = 1
    while True:
        more = "".join(islice(blocks, 1 + (len(text) >> 22)))  # doubling keeps a long value linear
        text += more
        at = 0
        while (start := _GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            line += text.count("\n", at, start)
            at = start
            if brackets and text[at] == brackets[0]:
                brackets = brackets[1:]
                at += 1
                continue
            try:
                value, end = decoder.raw_decode(text, at)
            except json.JSONDecodeError as error:
                is_cut = len(text) - error.pos < _LONGEST_LITERAL or "Unterminated" in error.msg
                if more and is_cut:
                    break
                raise InputError(f"{file.path}, line {line}: not JSON ({error.msg})") from None
            except (RecursionError, ValueError):
                raise InputError(f"{file.path}, line {line}: too deep or too long") from None
            if is_array and not brackets:
                raise UnknownLayoutError(f"{file.path}, line {line}: expected only one array")
            yield line, value
            line += text.count("\n", at, end)
            at = end
        text = text[at:]
        if not more:
            break
        if len(text) > MOST_WHOLE_BYTES:
            raise InputError(f"{file.path} has a value of over 500 MB; save it as JSON Lines")
    if brackets:
        raise InputError(f"{file.path} is cut off: its array does not end")


def _unwrapped(file: TextFile, content: dict[str, Any]) -> list[Any]:
    """Return the records of a file that is one object."""
    wanted = file.options.text_field
    names = [fields.plain_name(wanted.split(",")[-1])] if wanted else fields.TEXT_NAMES
    text = next((value for key, value in content.items() if fields.plain_name(key) in names), None)
    if isinstance(text, str):
        return [content]
    columns = {key: _cells(value) for key, value in content.items()}
    texts = _cells(text)
    if texts and isinstance(texts[0], str):  # by columns, as pandas writes it
        columns = {key: cells for key, cells in columns.items() if len(cells) == len(texts)}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    lists = [v for v in content.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1:
        return lists[0]
    # Otherwise the keys are ids. In a folder, such a file is more likely to hold settings.
    if not file.inner_path and all(isinstance(value, dict) for value in content.values()):
        return [{"id": key, **value} for key, value in content.items()]
    are_texts = all(isinstance(value, str) for value in content.values())
    if (
        not file.inner_path
        and are_texts
        and 2 * sum(map(fields.is_prose, content.values())) > len(content)
    ):
        return [{"id": key, "text": value} for key, value in content.items()]
    raise UnknownLayoutError(f"{file.path} is JSON, but not a list of documents")


def _cells(column: Any) -> list[Any]:
    if isinstance(column, dict):
        return list(column.values())
    return column if isinstance(column, list) else []
