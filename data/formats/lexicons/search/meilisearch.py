"""Meilisearch's index settings. Their `synonyms` alone are plain terms with their lists."""

from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.lexicon import Lexicon

_SETTINGS = (
    "searchableAttributes",
    "filterableAttributes",
    "rankingRules",
    "stopWords",
    "typoTolerance",
)


def matches(file: LexiconFile) -> bool:
    """Whether `file` has synonyms beside another of Meilisearch's settings."""
    tree = file.tree if isinstance(file.tree, dict) else {}
    return isinstance(tree.get("synonyms"), dict) and any(key in tree for key in _SETTINGS)


def read(file: LexiconFile) -> Lexicon:
    """Each entry is a one-way rule, unless the reverse is listed too."""
    pairs = Pairs(file.name)
    for term, synonyms in file.tree["synonyms"].items():
        pairs.add_rule([term], synonyms, f"entry {term!r}")
    return pairs.lexicon(
        f"Meilisearch's settings: synonyms of {len(file.tree['synonyms']):,} terms"
    )
