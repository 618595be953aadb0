"""JSON and YAML as one kind of tree: dicts, lists and strings."""

import json
import re
from collections.abc import Iterable
from typing import Any

import yaml

from lexspec.data.base.errors import InputError

_MOST_DEPTH = 50
_MOST_REPEATED = 10_000_000  # characters; a few nested aliases can stand for billions
_NOT_SPACE = re.compile(r"\S")
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[\[{"])')
# A document's start, a list of records, or a key above a nested block or before a list.
_YAML_START = re.compile(
    r"(?:[ \t]*(?:#.*)?\n)*(?:%YAML|---\s*\n|- \w+:.*\n  +\w+:)"
    r"|(?:.*\n)*?\w.*:(?: *\n *- | *\n +\w.*:| \[.*\] *$)",
    re.MULTILINE,
)


def syntax_of(suffix: str, opening: str) -> str | None:
    """`json` or `yaml`, if a file with this `suffix` and `opening` is written in either."""
    if suffix in (".yml", ".yaml"):
        return "yaml"
    if suffix in (".md", ".markdown", ".mdx"):
        return None
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(opening):
        return "json"
    typed = suffix not in (".csv", ".tsv")
    return "yaml" if typed and _YAML_START.match(opening[:2000]) else None


def parse_tree(name: str, text: str, syntax: str) -> Any:
    """The `text` of the file `name`, in that `syntax`. Several documents make a list.

    Scalars stay as they are typed, so `no` and `1.10` are words. A repeated key keeps all values.
    """
    documents = _json_documents(name, text) if syntax == "json" else _yaml_documents(name, text)
    return documents[0] if len(documents) == 1 else documents


def is_words(value: Any) -> bool:
    """Whether `value` is a list of strings."""
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def records_in(tree: Any, *keys: str) -> list[dict[str, Any]]:
    """The records that `tree` lists, itself or under one of the `keys`; else none."""
    if isinstance(tree, dict):
        lists = (tree[key] for key in keys if isinstance(tree.get(key), list))
        tree = next((found for found in lists if not is_words(found)), [tree])
    return tree if isinstance(tree, list) and all(isinstance(r, dict) for r in tree) else []


def _mapping(items: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    for key, value in items:
        values.setdefault(key, []).append(value)
    return {key: _joined(found) if found[1:] else found[0] for key, found in values.items()}


def _joined(values: list[Any]) -> Any:
    """The `values` of a repeated key, as one mapping or one list."""
    if all(isinstance(value, dict) for value in values):
        return _mapping(item for value in values for item in value.items())
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _json_documents(name: str, text: str) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_mapping, parse_int=str, parse_float=str)
    documents: list[Any] = []
    end = 0
    try:
        while (start := _NOT_SPACE.search(text, end)) or not documents:
            document, end = decoder.raw_decode(text, start.start() if start else 0)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError as error:
        raise InputError(f"{name}: not valid JSON: {error}") from None
    return documents


def _yaml_documents(name: str, text: str) -> list[Any]:
    """From the parser's events, since its loaders lose repeated keys and overflow the stack."""
    open_items: list[tuple[str | None, list[Any]]] = [(None, [])]
    anchors: dict[str | None, Any] = {}
    repeated = 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            value: Any
            if isinstance(event, yaml.CollectionStartEvent):
                open_items.append((event.anchor, []))
                if len(open_items) > _MOST_DEPTH:
                    raise InputError(f"{name} is nested over {_MOST_DEPTH} levels deep")
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                anchor, value = open_items.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    if not is_words(value[::2]):
                        raise InputError(f"{name} has a YAML key that is no text")
                    value = _mapping(zip(value[::2], value[1::2], strict=True))
                anchors[anchor] = value
            elif isinstance(event, yaml.ScalarEvent):
                value = anchors[event.anchor] = "" if event.value == "~" else event.value
            elif isinstance(event, yaml.AliasEvent):
                value = anchors.get(event.anchor, "")
                repeated += len(str(value))
                if repeated > _MOST_REPEATED:
                    raise InputError(
                        f"{name} repeats over 10 MB through aliases, which is the limit"
                    )
            else:
                continue
            open_items[-1][1].append(value)
    except RecursionError:
        raise InputError(f"{name} is nested too deeply through aliases") from None
    except yaml.YAMLError as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(
            f"{name}{line}: not valid YAML: {getattr(error, 'problem', error)}"
        ) from None
    return [document for document in open_items[0][1] if document]
