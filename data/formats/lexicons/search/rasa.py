"""Rasa's training data, in YAML, JSON or Markdown: each synonym's value with its examples."""

import re
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.base.tree import records_in
from lexspec.data.lexicon import Lexicon

_SECTION = re.compile(r"^## ?(intent|synonym):(.+)((?:\n(?!#).*)*)", re.MULTILINE)
# In an example: `[NYC]{"entity": "city", "value": "New York"}` or `[NYC](city:New York)`
_ANNOTATION = re.compile(r'\[([^\[\]\n]+)\](?:\{[^{}\n]*"value": *"([^"\n]+)"|\(\w+:([^()\n]+)\))')


def matches(file: LexiconFile) -> bool:
    """Whether `file` has Rasa's key or title for training data."""
    if _SECTION.search(file.opening):
        return True
    tree = file.tree if isinstance(file.tree, dict) else {}
    return "rasa_nlu_data" in tree or any("examples" in r for r in records_in(tree.get("nlu")))


def read(file: LexiconFile) -> Lexicon:
    """The synonyms in `file`. Its intents, patterns and lookup tables hold none of their own."""
    pairs = Pairs(file.name)
    if file.tree is None:
        sections = _SECTION.findall(file.text())
        entries = [{kind: name, "examples": examples} for kind, name, examples in sections]
    else:
        tree = file.tree if isinstance(file.tree, dict) else {}
        older = records_in(tree.get("rasa_nlu_data"), "entity_synonyms")
        entries = records_in(tree.get("nlu")) + older
    for entry in entries:
        examples = _examples(entry.get("examples", entry.get("synonyms")))
        if isinstance(value := entry.get("synonym", entry.get("value")), str):
            for example in examples:
                pairs.add("synonym", value.strip(), example)
        for text, *values in _ANNOTATION.findall("\n".join(examples) if "intent" in entry else ""):
            pairs.add("synonym", "".join(values).strip(), text.strip())
    if not pairs.count:
        raise InputError(f"{file.name} is Rasa's training data, but has no synonyms")
    return pairs.lexicon("Rasa's synonyms: each value with its examples")


def _examples(found: Any) -> list[str]:
    if isinstance(found, str):
        found = re.findall(r"^\s*-(.*)", found, re.MULTILINE)
    items = found if isinstance(found, list) else []
    texts = (item.get("text") if isinstance(item, dict) else item for item in items)
    return [text.strip() for text in texts if isinstance(text, str) and text.strip()]
