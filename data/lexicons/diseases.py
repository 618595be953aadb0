"""The Disease Ontology's rare diseases, as a glossary with parts held out."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from lexspec.data.downloads.catalog import fetch
from lexspec.data.lexicon import Lexicon

DISEASE_FILE = "diseases/DO_rare_slim.obo"
# The diseases that each lexicon leaves out, by the remainder of their number divided by 5.
DISEASE_LEXICONS = {"diseases": (0,), "diseases_dev": (0, 2)}


@dataclass(frozen=True)
class Disease:
    remainder: int
    name: str
    synonyms: list[str]  # the exact ones that differ from the name by more than case


@cache
def diseases() -> list[Disease]:
    """Every term that is not obsolete."""
    import obonet

    found = []
    for identifier, term in obonet.read_obo(fetch(DISEASE_FILE)).nodes(data=True):
        if "name" in term:
            quoted = (line[1:].partition('" EXACT') for line in term.get("synonym", ()))
            exact = dict.fromkeys(text for text, scope, _ in quoted if scope)
            synonyms = [text for text in exact if text.lower() != term["name"].lower()]
            found.append(Disease(int(identifier.partition(":")[2]) % 5, term["name"], synonyms))
    return found


def disease_lexicon(name: str) -> Lexicon:
    """The lexicon of that `name`, in which all terms for one disease are synonyms."""
    listed = [disease for disease in diseases() if disease.remainder not in DISEASE_LEXICONS[name]]
    pairs = [pair for d in listed for pair in combinations((d.name, *d.synonyms), 2)]
    return replace(Lexicon.from_pairs(synonym=pairs), name=name)
