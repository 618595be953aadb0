"""Find the id and the text among the fields of records, such as JSON objects or a table's rows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts.file import TextFile, UnknownLayoutError

Record: TypeAlias = Mapping[str, Any]

# In order of preference, without case or punctuation.
TEXT_NAMES = ("text", "contents", "content", "body", "pagecontent")
_ID_NAMES = ("id", "docid", "documentid", "docno", "uid", "uuid")
_ID_ENDING = re.compile(r"(?i:[ _.-]id|^[a-z]id|^url|^path|^key)$|[a-z]I[Dd]$")
_LETTER = re.compile(r"[^\W\d_]")
_SAMPLED_RECORDS = 100


def plain_name(name: str) -> str:
    """Return a field's name without case, punctuation, or the fields that it is nested in."""
    return re.sub(r"[\W_]", "", name.removesuffix(".$oid").rpartition(".")[2].lower())


def is_prose(value: Any) -> bool:
    """Say whether `value` is running text: three words, or a phrase in an unspaced script."""
    if not isinstance(value, str):
        return False
    words = sum(word[0].isalpha() for word in value[:500].split())
    return words >= 3 or (len(value) >= 8 and len(value.encode(errors="replace")) > 2 * len(value))


def documents(
    file: TextFile, records: Iterable[tuple[int, Record]], place: str = "line"
) -> Iterator[tuple[str, str]]:
    """Yield each record's id and text. A record comes with its number, which `place` names."""
    records = iter(records)
    first = list(islice(records, _SAMPLED_RECORDS))
    if not first:
        return
    columns: dict[str, list[Any]] = {}
    for _, record in first:
        for name, value in _flattened(record):
            columns.setdefault(name, []).append(value)
    *leading, main = _text_fields(file, columns)
    id_field = None if file.options.as_corpus else _id_field(file, columns)
    for number, record in chain(first, records):
        try:
            parts = [_text(_value(record, name, "")) for name in leading]
            text = " ".join(filter(None, [*parts, _text(_value(record, main, KeyError))]))
            missing = KeyError if file.options.id_field else None
            name = _text(_value(record, id_field, missing)) if id_field else ""
        except (KeyError, TypeError) as error:
            raise InputError(f"{file.path}, {place} {number}: {error.args[0]}") from None
        yield name.strip() or file.numbered(number), text


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _value(record: Record, name: str, default: Any) -> Any:
    """Return the field `name`, in which dots lead into objects. A `default` of KeyError raises."""
    if name in record:
        return record[name]
    value: Any = record
    for step in name.split("."):
        if not isinstance(value, dict) or step not in value:
            if default is KeyError:
                raise KeyError(f'there is no field "{name}"')
            return default
        value = value[step]
    return value


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        raise TypeError(f"expected text, but found an object with {_listed(value)}")
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "" if value is None else str(value)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in islice(names, 12))


def _named(names: Iterable[str], wanted: Sequence[str]) -> str | None:
    """Return the one of `names` that comes first in `wanted`. Nested ones come last."""
    found = [name for name in names if plain_name(name) in wanted]
    return min(
        found,
        key=lambda name: (name.count("."), wanted.index(plain_name(name)), name != "_id"),
        default=None,
    )


def _given(file: TextFile, flag: str, wanted: str, names: Iterable[str]) -> str:
    """Return the field that the user means by `wanted`, whose case may differ."""
    matching = [name for name in names if name.lower() == wanted.strip().lower()]
    if not matching:
        raise UnknownLayoutError(
            f'{file.path} has no field "{wanted}" for {flag}. Its fields are {_listed(names)}'
        )
    return wanted if wanted in matching else matching[0]


def _text_fields(file: TextFile, columns: Mapping[str, list[Any]]) -> list[str]:
    """Return the fields whose values, joined, are the text."""
    if wanted := file.options.text_field:
        names = [wanted] if wanted in columns else wanted.split(",")
        return [_given(file, "--text-field", name, columns) for name in names]
    title = _named(columns, ["title"])
    filled = [name for name, values in columns.items() if any(values)]
    main = _named(filled, TEXT_NAMES)
    prose = [name for name in filled if 2 * sum(map(is_prose, columns[name])) > len(columns[name])]
    others = [name for name in prose if name not in (title, main)]
    if main is None:
        worded = [name for name in filled if _LETTER.search(_listed(map(str, columns[name])))]
        short = [name for name in worded if plain_name(name) not in _ID_NAMES]
        empty = _named(columns, TEXT_NAMES)  # at least in the first records
        candidates = others or ([empty] if empty else prose or short)
        main = candidates[0] if len(candidates) == 1 else None
        if main is None:
            raise UnknownLayoutError(
                f"{file.path}: name the text with --text-field. "
                f"The {'likely ' if others else ''}fields are {_listed(others or columns)}"
            )
    chosen = [title, main] if title and title != main else [main]
    if others or plain_name(main) not in TEXT_NAMES:
        file.options.say_once(f"Reading the text from {_listed(chosen)}; --text-field changes that")
    return chosen


def _id_field(file: TextFile, columns: Mapping[str, list[Any]]) -> str | None:
    if wanted := file.options.id_field:
        return _given(file, "--id-field", wanted, columns)
    if name := _named((name for name in columns if "." not in name), _ID_NAMES):
        return name
    distinct = [
        name for name, values in columns.items() if len(set(map(str, values))) == len(values)
    ]
    name = _named(distinct, _ID_NAMES) or next(filter(_ID_ENDING.search, distinct), None)
    if name or len(columns) > 1:
        source = f'"{name}"' if name else "the documents' numbers"
        file.options.say_once(f"Taking the ids from {source}; --id-field changes that")
    return name
