"""Solr's rules within JSON or YAML: Elasticsearch's settings and synonym sets, or a list."""

from collections.abc import Iterator
from typing import Any

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.tree import is_words, records_in
from lexspec.data.formats.lexicons.search.solr import read_rules
from lexspec.data.lexicon import Lexicon

_PATH = ("template", "settings", "index", "analysis", "filter")


def matches(file: LexiconFile) -> bool:
    """Whether `file` lists strings where rules belong, and most have a comma or `=>`."""
    rules = list(_rules(file.tree))
    return 2 * sum("," in rule or "=>" in rule for rule in rules) > len(rules)


def read(file: LexiconFile) -> Lexicon:
    """The rules in `file`. Each counts as a line."""
    return read_rules(file, enumerate(_rules(file.tree), 1))


def _rules(tree: Any) -> Iterator[str]:
    if is_words(tree):
        yield from tree
    for record in records_in(tree, "synonyms_set", "synonyms"):
        found = record.get("synonyms")
        if set(record) <= {"id", "type", "synonyms", "lenient", "expand"} and found:
            yield from found if is_words(found) else [found] * isinstance(found, str)
        elif len(record) == 1:  # `- search: a => b`
            yield from (rule for rule in record.values() if isinstance(rule, str) and "=>" in rule)
    filters = tree
    for key in _PATH:
        filters = filters.get(key, filters) if isinstance(filters, dict) else filters
    if filters is not tree and isinstance(filters, dict):
        for found in filters.values():
            if isinstance(found, dict) and is_words(found.get("synonyms")):
                yield from found["synonyms"]
