"""OBO ontologies: a term's name and its exact synonyms are one group."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.lexicon import Lexicon

_SYNONYM = re.compile(r'"((?:\\.|[^"\\])*)"\s*(EXACT|BROAD|NARROW|RELATED)?')
_TAGS = ("name:", "synonym:", "exact_synonym:", "is_obsolete:")


def matches(file: LexiconFile) -> bool:
    """Whether `file` has OBO's header or a term's stanza."""
    return bool(re.search(r"^format-version: *\d|^\[Term\]\s*\n\s*id:", file.opening, re.MULTILINE))


def read(file: LexiconFile) -> Lexicon:
    """The pairs of the terms in `file`."""
    pairs = Pairs(file.name)
    terms = 0
    left_out: Counter[str] = Counter()
    for line, term in _terms(file):
        if term.get("is_obsolete") == "true":
            left_out["obsolete terms"] += 1
            continue
        names = [term.get("name", "")]
        for tag, usual in (("synonym", "RELATED"), ("exact_synonym", "EXACT")):
            for value in term.get(tag, ()):
                if not (synonym := _SYNONYM.match(value)):
                    raise InputError(f"{file.name}, term at line {line}: a synonym needs quotes")
                if (scope := synonym[2] or usual) == "EXACT":
                    names.append(synonym[1])
                else:
                    left_out[f"{scope} synonyms"] += 1
        spelled = (" ".join(re.sub(r"\\[Wnt]|\\(.)", _unescaped, name).split()) for name in names)
        pairs.add_group("synonym", list(dict.fromkeys(filter(None, spelled))), f"line {line}")
        terms += 1
    reading = f"OBO: the names and EXACT synonyms of {terms:,} terms"
    listing = ", ".join(f"{count:,} {kind}" for kind, count in left_out.most_common())
    return pairs.lexicon(f"{reading}; left out {listing}" if left_out else reading)


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or " "


def _terms(file: LexiconFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each term's line and tags. obonet's own loop would hold the whole ontology in memory."""
    from obonet.read import parse_stanza, term_tag_singularity

    start = 0
    tags: list[str] = []
    for line, text in file.lines():
        text = text.strip()
        if text.startswith("["):
            if start:
                yield start, parse_stanza(tags, term_tag_singularity)
            start = line if text.startswith("[Term]") else 0
            tags = []
        elif text.startswith(_TAGS):
            # obonet would take a `!` within the quotes for the start of a comment.
            tags.append(re.sub(r'"(?:\\.|[^"\\])*"', lambda q: q[0].replace(" !", r" \!"), text))
    if start:
        yield start, parse_stanza(tags, term_tag_singularity)
