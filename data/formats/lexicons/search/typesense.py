"""Typesense's synonyms: groups, or one-way rules from a `root`."""

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.base.tree import is_words, records_in
from lexspec.data.lexicon import Lexicon

_KEYS = {"id", "root", "synonyms", "locale", "symbols_to_index"}


def matches(file: LexiconFile) -> bool:
    """Whether the records of `file` have only Typesense's keys, and a root or several synonyms."""
    records = records_in(file.tree, "synonyms", "items")
    fits = all(set(record) <= _KEYS and is_words(record.get("synonyms")) for record in records)
    return fits and any(record.get("root") or len(record["synonyms"]) > 1 for record in records)


def read(file: LexiconFile) -> Lexicon:
    """The rules in `file`."""
    pairs = Pairs(file.name)
    records = records_in(file.tree, "synonyms", "items")
    for entry, record in enumerate(records, 1):
        root = record.get("root")
        pairs.add_rule([root] if root else None, record["synonyms"], f"entry {entry}")
    rooted = sum(bool(record.get("root")) for record in records)
    return pairs.lexicon(
        f"Typesense's synonyms (groups: {len(records) - rooted:,}; with a root: {rooted:,})"
    )
