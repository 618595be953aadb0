"""Algolia's synonym objects, as its dashboard and its API export them."""

from collections import Counter

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.base.tree import records_in
from lexspec.data.lexicon import Lexicon

_ONE_WAY = {
    "onewaysynonym": ("input", "synonyms"),
    "altcorrection1": ("word", "corrections"),
    "altcorrection2": ("word", "corrections"),
}


def matches(file: LexiconFile) -> bool:
    """Whether every record of `file` has one of Algolia's types and a list of words."""
    records = records_in(file.tree, "hits", "synonyms")
    kinds = {str(record.get("type")).lower() for record in records}
    listed = all({"synonyms", "corrections", "replacements"} & set(record) for record in records)
    own = any("objectID" in record or len(record) == 2 or "input" in record for record in records)
    return own and listed and kinds <= {"synonym", "placeholder", *_ONE_WAY}


def read(file: LexiconFile) -> Lexicon:
    """A `synonym` is a group, and the other types are one-way rules. A placeholder is no term."""
    pairs = Pairs(file.name)
    kinds: Counter[str] = Counter()
    for entry, record in enumerate(records_in(file.tree, "hits", "synonyms"), 1):
        kind = record["type"].lower()
        kinds["placeholder, left out" if kind == "placeholder" else record["type"]] += 1
        if kind == "synonym":
            pairs.add_rule(None, record.get("synonyms"), f"entry {entry}")
        elif kind in _ONE_WAY:
            left, right = _ONE_WAY[kind]
            pairs.add_rule([record.get(left)], record.get(right), f"entry {entry}")
    counts = "; ".join(f"{kind}: {count:,}" for kind, count in kinds.items())
    return pairs.lexicon(f"Algolia's synonyms ({counts})")
