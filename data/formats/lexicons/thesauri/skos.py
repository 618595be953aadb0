"""SKOS vocabularies in Turtle, N-Triples or RDF/XML: a concept's labels in one language are a
group."""

import re
from collections import defaultdict

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.source import whole

_EXTENDED = "http://www.w3.org/2008/05/skos-xl#"
_START = re.compile(r"^\s*(@prefix\s|@base\s|(?i:prefix)\s+\S*:\s*<|<\w+:\S+>\s+<)|<rdf:RDF", re.M)


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named or starts as RDF is."""
    return file.source.suffix in (".ttl", ".nt", ".rdf") or bool(_START.search(file.opening))


def read(file: LexiconFile) -> Lexicon:
    """The pairs of the concepts in `file`."""
    from rdflib import OWL, SKOS, Graph, Literal, URIRef

    pairs = Pairs(file.name)
    is_xml = bool(re.match(r"\s*<(\?xml|!|rdf:RDF)", file.opening))
    content = whole(file.source) if is_xml and file.encoding == "utf-8" else file.text()
    try:
        graph = Graph().parse(data=content, format="xml" if is_xml else "turtle")
    except MemoryError:
        raise
    except Exception as error:  # its parsers raise all kinds, down to IndexError
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{file.name}: not valid RDF: {cause}") from None
    obsolete = {
        c for c, flag in graph.subject_objects(OWL.deprecated) if str(flag) in ("true", "1")
    }
    groups: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for kind in ("prefLabel", "altLabel", "hiddenLabel"):
        extended = URIRef(_EXTENDED + kind) / URIRef(_EXTENDED + "literalForm")
        for concept, label in sorted(graph.subject_objects(SKOS[kind] | extended), key=str):
            if isinstance(label, Literal) and label.strip() and concept not in obsolete:
                language = (label.language or "").lower().partition("-")[0]
                groups[str(concept), language].append(" ".join(label.split()))
    if not groups:
        raise InputError(f"{file.name} is RDF, but has no skos:prefLabel or skos:altLabel")
    # In the order of their words, since a blank node's name differs from run to run.
    for (name, _), labels in sorted(groups.items(), key=lambda group: group[1]):
        pairs.add_group("synonym", list(dict.fromkeys(labels)), name)
    concepts = len({concept for concept, _ in groups})
    languages = ", ".join(sorted({language or "untagged" for _, language in groups}))
    reading = f"SKOS: the labels of {concepts:,} concepts, within each language ({languages})"
    return pairs.lexicon(
        f"{reading}; left out {len(obsolete):,} deprecated concepts" if obsolete else reading
    )
