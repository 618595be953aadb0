"""Algolia's synonym objects, as its dashboard and its API export them."""

from collections import Counter
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.base.tree import records_in
from lexspec.data.lexicon import Lexicon

_GROUP_KEYS = {"objectID", "type", "synonyms", "_highlightResult"}
_ONE_WAY = {
    "onewaysynonym": ("input", "synonyms"),
    "altcorrection1": ("word", "corrections"),
    "altcorrection2": ("word", "corrections"),
}


def matches(file: LexiconFile) -> bool:
    """Whether a record of `file` has a type that only Algolia has, or the keys of its groups."""
    return any(
        _type(record) in _ONE_WAY or (_type(record) == "synonym" and set(record) <= _GROUP_KEYS)
        for record in records_in(file.tree, "hits", "synonyms")
    )


def _type(record: dict[str, Any]) -> str:
    return str(record.get("type")).strip().lower()


def read(file: LexiconFile) -> Lexicon:
    """A `synonym` is a group, and the other types are one-way rules. A placeholder is no term."""
    pairs = Pairs(file.name)
    kinds: Counter[str] = Counter()
    for entry, record in enumerate(records_in(file.tree, "hits", "synonyms"), 1):
        kind = _type(record)
        kinds["placeholder, left out" if kind == "placeholder" else str(record.get("type"))] += 1
        if kind == "synonym":
            pairs.add_rule(None, record.get("synonyms"), f"entry {entry}")
        elif kind in _ONE_WAY:
            left, right = _ONE_WAY[kind]
            pairs.add_rule([record.get(left)], record.get(right), f"entry {entry}")
        elif kind != "placeholder":
            raise InputError(f"{file.name}, entry {entry}: {kind[:40]!r} is no type of Algolia's")
    counts = "; ".join(f"{kind}: {count:,}" for kind, count in kinds.items())
    return pairs.lexicon(f"Algolia's synonyms ({counts})")
