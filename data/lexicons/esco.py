"""ESCO's occupations, as a glossary."""

from dataclasses import dataclass, replace
from functools import cache

from lexspec.data.downloads.catalog import fetch
from lexspec.data.lexicon import Lexicon

ESCO_FILES = {"synonym": "esco/corpus_elements.tsv", "concept": "esco/concept_mapping.tsv"}


@dataclass(frozen=True)
class Occupation:
    name: str
    synonyms: list[str]


@cache
def occupations() -> dict[str, Occupation]:
    """Return each occupation by its URI. The files also hold ISCO's groups, which are left out."""
    labels, uris = (
        dict(line.split("\t") for line in fetch(file).read_text("utf-8").splitlines())
        for file in ESCO_FILES.values()
    )
    found: dict[str, Occupation] = {}
    for key in sorted(labels):  # the preferred name's key ends in _000
        if "/occupation/" in uris[key]:
            label = " ".join(labels[key].split())
            occupation = found.setdefault(uris[key], Occupation(label, []))
            if label != occupation.name:
                occupation.synonyms.append(label)
    return found


def esco_lexicon() -> Lexicon:
    """Return the lexicon that lists each occupation's other labels under its preferred name."""
    pairs = [(each.name, synonym) for each in occupations().values() for synonym in each.synonyms]
    return replace(Lexicon.from_pairs(synonym=pairs), name="esco")
