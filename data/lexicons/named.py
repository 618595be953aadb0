"""The named lexicons."""

from dataclasses import replace

import numpy as np

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.downloads.catalog import fetch
from lexspec.data.lexicon import Lexicon, relation_matrix
from lexspec.data.lexicons.diseases import DISEASE_FILE, DISEASE_LEXICONS, disease_lexicon
from lexspec.data.lexicons.esco import ESCO_FILES, esco_lexicon
from lexspec.data.lexicons.omw import wordnet_in
from lexspec.data.lexicons.parts import PARTS_LEXICON, wordnet_with_parts
from lexspec.data.starter import starter_wordnet
from lexspec.data.words.relations import ANTONYM_LIKE, LazyMatrices

# The catalog files that each lexicon reads, by the relation that they fill.
LEXICON_FILES: dict[str, dict[str, str]] = {
    "none": {},
    "wordnet": {},
    PARTS_LEXICON: {},
    "extended": {"paraphrase": "ppdb/ppdb-xl.txt", "thesaurus_antonym": "roget/antonym.txt"},
    "omega_partial": {"antonym": "omega/antonym.txt"},
    "omega": {"synonym": "omega/synonym.txt", "antonym": "omega/antonym.txt"},
    "jointreps": {
        relation: f"jointreps/{relation}s"
        for relation in (
            *("synonym", "antonym", "hypernym", "hyponym"),
            *("member_holonym", "member_meronym", "part_holonym", "part_meronym"),
        )
    },
    **{name: {"synonym": DISEASE_FILE} for name in DISEASE_LEXICONS},
    "esco": ESCO_FILES,
}


def named_lexicon(name: str, language: str = "eng") -> Lexicon:
    if name not in LEXICON_FILES:
        raise unknown_name("lexicon", name, LEXICON_FILES)
    if language != "eng":
        if name != "wordnet":
            raise InputError(f"only lexicon=wordnet comes in other languages, not {name}")
        return wordnet_in(language).lexicon()
    if name in DISEASE_LEXICONS:
        return disease_lexicon(name)
    if name == "esco":
        return esco_lexicon()
    if name == PARTS_LEXICON:
        return replace(wordnet_with_parts("train"), name=name)
    only_files = name in ("none", "omega", "jointreps")
    lexicon = Lexicon.from_pairs() if only_files else starter_wordnet().lexicon()
    if name == "omega_partial":
        kept = tuple(relation for relation in lexicon.relations if relation not in ANTONYM_LIKE)
        lexicon = replace(lexicon, relations=LazyMatrices(kept, lexicon.relations.__getitem__))
    for relation, file in LEXICON_FILES[name].items():
        lexicon = lexicon.merge(_head_lists(relation, file))
    return replace(lexicon, name=name)


def _head_lists(relation: str, file: str) -> Lexicon:
    """Each line of these files is a word and then its relatives."""
    index: dict[str, int] = {}
    heads: list[int] = []
    relatives: list[int] = []
    for line in fetch(file).read_text(encoding="utf-8", errors="replace").splitlines():
        words = line.strip().split("\t" if "\t" in line else None)
        rows = [index.setdefault(word, len(index)) for word in words]
        heads += rows[:1] * (len(rows) - 1)
        relatives += rows[1:]
    matrix = relation_matrix(relation, np.array(heads), np.array(relatives), len(index))
    return Lexicon(list(index), {relation: matrix})
