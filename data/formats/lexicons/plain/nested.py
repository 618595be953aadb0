"""JSON and YAML in the usual shapes: terms with their lists, lists of terms, or records."""

import reprlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.base.tree import is_words
from lexspec.data.formats.lexicons.plain.rows import read_table
from lexspec.data.formats.sheets.cells import ITEM
from lexspec.data.formats.sheets.columns import OverrideError
from lexspec.data.formats.sheets.names import (
    column_name,
    named_relation,
    role_of,
)
from lexspec.data.formats.tables import SAMPLE_ROWS, Cells
from lexspec.data.lexicon import Lexicon

TABULAR = True

_MOST_KEYS = 100
_MOST_WRAPPERS = 4
_NESTED = "{…}"  # stands for a value that no cell can hold; it has no letter, so it is no term


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named or starts as JSON or YAML does."""
    return file.syntax is not None


def read(file: LexiconFile) -> Lexicon:
    """The pairs in `file`. Each entry counts as a line."""
    pairs = Pairs(file.name)
    readings = _read(file, file.tree, pairs, 0)
    return pairs.lexicon(f"{str(file.syntax).upper()}, an entry to a line; {'; '.join(readings)}")


def _read(file: LexiconFile, tree: Any, pairs: Pairs, depth: int) -> list[str]:
    if isinstance(tree, list) and _are_single_entries(tree):
        return [_read_entries(file, [item for entry in tree for item in entry.items()], pairs)]
    if isinstance(tree, list) and tree and all(isinstance(entry, dict) for entry in tree):
        return [_read_records(file, tree, pairs)]
    if isinstance(tree, list) and tree and all(map(is_words, tree)):
        columns = replace(file.columns, split=file.columns.split or "no")
        return [read_table(replace(file, columns=columns), _rows(tree), pairs)]
    if not isinstance(tree, dict) or not tree or depth > _MOST_WRAPPERS:
        raise _unknown_shape(file, f"found {reprlib.repr(tree)[:80]}")
    tree = {key: value for key, value in tree.items() if not key.startswith(("_", "$", "//"))}
    if sections := _sections(tree):
        readings = []
        for key in sections:
            section = replace(file, relation=named_relation(key) or file.relation)
            readings += _read(section, tree[key], pairs, depth + 1)
        others = ", ".join(key for key in tree if key not in sections)
        return readings + [f"ignored keys: {others}"] * bool(others)
    if all(_cell(value) != _NESTED for value in tree.values()):
        names = [column_name(key) for key in list(tree)[:_MOST_KEYS]]
        if all(names) and any(name and name.sure for name in names):  # one record
            return [_read_records(file, [tree], pairs)]
        return [_read_entries(file, tree.items(), pairs)]
    if entries := _entries_of_sections(tree):
        return [_read_entries(file, entries, pairs)]
    listed = [(key, value if isinstance(value, list) else [value]) for key, value in tree.items()]
    if not all(isinstance(record, dict) for _, records in listed for record in records):
        raise _unknown_shape(file, f"its keys are {list(tree)[:8]}")
    records = [
        {**record, "key": record.get("key", key)} for key, found in listed for record in found
    ]
    return [_read_records(file, records, pairs)]


def _are_single_entries(entries: list[Any]) -> bool:
    """Whether the list is like `- sofa: [couch]`, with another key in each entry."""
    if not entries or not all(isinstance(entry, dict) and len(entry) == 1 for entry in entries):
        return False
    keys = {key for entry in entries for key in entry}
    flat = all(_cell(value) != _NESTED for entry in entries for value in entry.values())
    return flat and 2 * len(keys) > len(entries) and not all(map(column_name, keys))


def _sections(tree: dict[str, Any]) -> list[str]:
    """The keys that only wrap the lexicon, as in `{"version": 1, "synonyms": {...}}`."""
    nested = [key for key, value in tree.items() if _cell(value) == _NESTED]
    nested = [key for key in nested if key.lower() not in ("meta", "metadata", "info")]
    if len(tree) > 10:
        return []
    if named := [key for key in nested if role_of(key) == "synonym" or named_relation(key)]:
        return named
    inner = tree[nested[0]] if len(nested) == 1 else None
    is_record = isinstance(inner, dict) and all(map(column_name, list(inner)[:_MOST_KEYS]))
    return nested if inner is not None and not is_record else []


def _entries_of_sections(tree: dict[str, Any]) -> list[tuple[str, Any]]:
    """The entries of `{"rooms": {"kitchen": [...]}, "devices": {...}}`; of other shapes, none.

    Sections differ in their keys, unlike records. Unlike settings, their values are mostly lists,
    or terms that several keys share.
    """
    sections = [
        value for value in tree.values() if _cell(value) == _NESTED or isinstance(value, list)
    ]
    if not all(isinstance(section, dict) for section in sections):
        return []
    entries = [entry for section in sections for entry in section.items()]
    cells = Counter(_cell(value) for _, value in entries)
    like_terms = sum(
        n for cell, n in cells.items() if cell.startswith(ITEM) or (n > 1 and len(cell) > 1)
    )
    differ = len({key for key, _ in entries}) > 0.8 * len(entries)
    known = sum(bool(column_name(key)) for key, _ in entries[:SAMPLE_ROWS])
    is_lexicon = differ and 2 * like_terms > len(entries) and 2 * known < len(entries[:SAMPLE_ROWS])
    return entries if is_lexicon and _NESTED not in cells else []


def _field(key: str, value: Any) -> Any:
    """A record's `value`. Under a `key` for terms, records such as
    `"synonyms": [{"name": "couch", "source": "web"}]` give their terms."""
    if role_of(key) not in (
        "definition",
        "expansion",
        "short",
        "synonym",
        "antonym",
    ) or not isinstance(value, list):
        return value
    terms = []
    for item in value:
        fields = item.items() if isinstance(item, dict) else [(key, item)]
        wanted = (role_of(key), "word", "expansion", "spare")
        terms.append(next((v for role in wanted for k, v in fields if role_of(k) == role), item))
    return terms


def _read_entries(file: LexiconFile, entries: Iterable[tuple[str, Any]], pairs: Pairs) -> str:
    if file.columns.roles:
        raise OverrideError(f"{file.name} holds terms with their lists, and no columns to name")
    return read_table(
        replace(file, columns=replace(file.columns, heading=0)), _rows(entries), pairs
    )


def _read_records(file: LexiconFile, records: list[dict[str, Any]], pairs: Pairs) -> str:
    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) > _MOST_KEYS:
        raise _unknown_shape(file, f"its entries have {len(keys):,} different keys")
    keys.sort(key=lambda key: key == "key")
    rows = _rows([keys, *([_field(key, record.get(key)) for key in keys] for record in records)])
    nested = {keys[at] for _, cells in rows for at, cell in enumerate(cells) if cell == _NESTED}
    unread = sorted(key for key in nested if role_of(key) not in ("notes", "group", "definition"))
    if unread and not (file.columns.roles and nested.isdisjoint(n for _, n in file.columns.roles)):
        raise _unknown_shape(file, f"{unread[0]!r} holds further records")
    if not file.columns.roles and not any(map(column_name, set(keys[:SAMPLE_ROWS]) - {"key"})):
        raise _unknown_shape(file, f"its entries have the keys {keys[:8]}")
    return read_table(replace(file, columns=replace(file.columns, heading=1)), rows, pairs)


def _unknown_shape(file: LexiconFile, detail: str) -> InputError:
    return InputError(
        f"{file.name} is {str(file.syntax).upper()} of an unknown shape: {detail}. Expected terms "
        'with their lists, as in {"big": ["large"]}, lists of terms, or flat records, whose keys '
        "--columns word=KEY,synonym=KEY can name"
    )


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "".join(ITEM + word.strip() for word in value) if is_words(value) else _NESTED
    if isinstance(value, dict):
        return _NESTED if value else ""
    return "" if value is None else str(value).strip()


def _rows(entries: Iterable[Iterable[Any]]) -> list[Cells]:
    rows = ((line, list(map(_cell, entry))) for line, entry in enumerate(entries, 1))
    return [(line, cells) for line, cells in rows if any(cells)]
