"""JSON: `{"big": ["large"]}`, `[["big", "large"]]`, either under `"synonyms"`, or records."""

import json
import re
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.file import LexiconFile
from lexspec.data.formats.lexicons.pairs import Pairs
from lexspec.data.formats.lexicons.table_rows import read_table
from lexspec.data.formats.sheets.columns import OverrideError
from lexspec.data.formats.sheets.headings import named_heading
from lexspec.data.formats.sheets.names import (
    HEAD_NAMES,
    named_relation,
    plain_name,
    technical_relation,
)
from lexspec.data.formats.sheets.plan import refuse_unknown_heading
from lexspec.data.formats.tables import SAMPLE_ROWS, Cells, trimmed

_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder(object_pairs_hook=tuple)  # a dict would lose a repeated key's list


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named or starts as JSON is."""
    start = re.match(r'\s*(\{\s*"|\[\s*[\[{])', file.opening)
    return file.source.suffix in (".json", ".jsonl") or bool(start)


def read(file: LexiconFile, pairs: Pairs) -> str:
    """Add the pairs of `file` to `pairs`, and say how it was read."""
    content = _parse(file.name, file.text())
    if rows := _table(content, file):
        return f"JSON as a table, an entry to a line; {read_table(file, rows, pairs)}"
    if file.columns:
        raise OverrideError(f"{file.name} holds JSON lists, so --columns does not apply")
    _add(file, pairs, content, file.relation)
    shape = "groups" if file.layout == "groups" else "words with their lists"
    return f"JSON {shape}: {', '.join(pairs.ends)}"


def _parse(name: str, text: str) -> Any:
    """Objects come as tuples of keys and values. Several documents, as in JSON Lines, as a list."""
    documents: list[Any] = []
    end = 0
    try:
        while (start := _NOT_SPACE.search(text, end)) or not documents:
            document, end = _DECODER.raw_decode(text, start.start() if start else 0)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}: not valid JSON: {error}") from None
    return documents[0] if len(documents) == 1 else documents


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _table(content: Any, file: LexiconFile) -> list[Cells]:
    """Records, or lists under a heading, as a table's rows; anything else as none."""

    if isinstance(content, tuple):
        keys = [key for key, _ in content[:20]]
        single = any(plain_name(key) in HEAD_NAMES and isinstance(v, str) for key, v in content[:1])
        if keys and all(technical_relation(key) and _is_words(v) and v for key, v in content):
            raise InputError(f"{file.name}: expected pairs under {keys}, and found single words")
        content = [content] if single and any(map(technical_relation, keys)) else None
    if not isinstance(content, list) or not content:
        return []
    if all(isinstance(record, tuple) for record in content):
        keys = list(dict.fromkeys(key for record in content for key, _ in record))[:100]
        content = [keys, *([dict(record).get(key) for key in keys] for record in content)]
        if file.columns is None and not named_heading(trimmed(_rows(content[:SAMPLE_ROWS]))):
            raise InputError(
                f"{file.name}: cannot tell what the keys {keys[:8]} hold; name them, as in "
                "--columns word=KEY,synonym=KEY"
            )
        return _rows(content)
    if not all(map(_is_words, content)):
        return []
    first = trimmed(_rows(content[:SAMPLE_ROWS]))
    if file.columns or named_heading(first) in first[:1]:
        return _rows(content)
    if file.layout is None and (unnamed := [row for row in first if not named_relation(row.at(2))]):
        if 2 * len(unnamed) <= len(first) and (
            odd := [row for row in unnamed if len(row.cells) == 3]
        ):
            raise InputError(
                f"{file.name}, entry {odd[0].line}: {odd[0].at(2)!r} is no known relation; "
                "if it is a word, say --layout lists"
            )
        refuse_unknown_heading(file.name, unnamed, file.relation, loose=True)
    return []


def _cell(value: Any) -> str:
    if _is_words(value):
        return "\n".join(value)
    return "" if value is None else str(value).strip()


def _rows(entries: list[list[Any]]) -> list[Cells]:
    rows = ((line, list(map(_cell, entry))) for line, entry in enumerate(entries, 1))
    return [(line, cells) for line, cells in rows if any(cells)]


def _add(file: LexiconFile, pairs: Pairs, content: Any, relation: str | None) -> None:
    if not isinstance(content, tuple | list):
        raise InputError(f"{file.name}: expected an object of word lists, or a list of pairs")
    for position, entry in enumerate(content, 1):
        named = None
        if isinstance(content, tuple):
            key, value = entry
            if not isinstance(value, str) and not _is_words(value) and named_relation(key):
                _add(file, pairs, value, named_relation(key))
                continue
            if isinstance(value, tuple) and all(named_relation(name) for name, _ in value):
                for name, words in value:  # {"big": {"synonyms": ["large"]}}
                    _add(file, pairs, ((key, words),), named_relation(name))
                continue
            entry = [key, *value] if isinstance(value, list) else [key, value]
        if not _is_words(entry) or not entry:
            raise InputError(
                f"{file.name}, entry {position}: expected words, found {str(entry)[:60]}"
            )
        words = [word.strip() for word in entry]
        if isinstance(content, list) and len(words) == 3 and (named := named_relation(words[2])):
            words.pop()
        kind = named or relation or file.flag_relation()
        if file.layout == "groups" and kind == "synonym":
            pairs.add_group(kind, list(filter(None, words)), f"entry {position}")
        else:
            for word in filter(None, words[1:] if words[0] else ()):
                pairs.add(kind, words[0], word)
