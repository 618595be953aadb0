"""WN-LMF, the Global WordNet Association's XML format for wordnets."""

from collections import defaultdict
from pathlib import Path
from xml.parsers import expat

import numpy as np

from lexspec.data.base.errors import InputError
from lexspec.data.formats.source import open_source
from lexspec.data.lexicons.wordnet import PARTS_OF_SPEECH, WordNet

# WN-LMF's relation types, as our pointer and whether it runs the other way.
_POINTERS = {
    "similar": ("similar_to", False),
    "also": ("also_see", False),
    "hypernym": ("hypernym", False),
    "hyponym": ("hypernym", True),
    "holo_member": ("member_holonym", False),
    "mero_member": ("member_holonym", True),
    "holo_part": ("part_holonym", False),
    "mero_part": ("part_holonym", True),
    "antonym": ("antonym", False),
    "derivation": ("derivation", False),
}


def is_lmf(path: str | Path) -> bool:
    with open_source(path) as source:
        return source.suffix in (".xml", ".lmf") or b"<LexicalResource" in source.peek(2048)


class _Collector:
    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.synsets: dict[str, int] = {}
        self.sense_ids: dict[str, int] = {}
        self.senses: list[tuple[int, int, int]] = []  # word, synset, rank
        self.described: dict[int, tuple[str, str]] = {}  # part of speech, lexicographer file
        self.links: dict[str, list[tuple[int, str, str]]] = {"Sense": [], "Synset": []}
        self._word = self._rank = self._owner = 0

    def synset(self, name: str) -> int:
        return self.synsets.setdefault(name, len(self.synsets))

    def start(self, tag: str, values: dict[str, str]) -> None:
        if tag == "Lemma":
            self._word, self._rank = (
                self.words.setdefault(values["writtenForm"], len(self.words)),
                0,
            )
        elif tag == "Sense" and self.words:
            self._owner = self.sense_ids[values["id"]] = len(self.senses)
            self.senses.append((self._word, self.synset(values["synset"]), self._rank))
            self._rank += 1
        elif tag == "Synset":
            self._owner = self.synset(values["id"])
            self.described[self._owner] = values.get("partOfSpeech", "n"), values.get("lexfile", "")
        elif tag in ("SenseRelation", "SynsetRelation") and values["relType"] in _POINTERS:
            link = (self._owner, values["relType"], values["target"])
            self.links[tag.removesuffix("Relation")].append(link)

    def pointers(self, kind: str, targets: dict[str, int], size: int) -> dict[str, np.ndarray]:
        found = defaultdict(set)
        for source, name, target in self.links[kind]:
            if target in targets and source < size:
                pointer, backward = _POINTERS[name]
                ends = (source, targets[target])
                found[pointer].add(ends[::-1] if backward else ends)
        return {name: np.array(sorted(ends)) for name, ends in found.items()}


def read_lmf(path: str | Path) -> WordNet:
    found, parser = _Collector(), expat.ParserCreate()

    def refuse_entity(*_: object) -> None:
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: WN-LMF declares no entities")

    parser.StartElementHandler, parser.EntityDeclHandler = found.start, refuse_entity
    with open_source(path) as source:
        try:
            for block in source.blocks():
                parser.Parse(block)
            parser.Parse(b"", True)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = f"no attribute {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"{path}, line {parser.CurrentLineNumber}: not WN-LMF: {cause}"
            ) from None
    if not found.senses:
        raise InputError(f"{path} holds no WN-LMF senses")

    words, synsets, ranks = np.array(found.senses).T
    described = [found.described.get(synset, ("n", "")) for synset in range(len(found.synsets))]
    categories, category_of = np.unique(
        [category for _, category in described], return_inverse=True
    )
    by_sense = found.pointers("Sense", found.sense_ids, len(words))
    by_synset = found.pointers("Synset", found.synsets, len(described))
    none = np.empty((0, 2), int)
    by_synset["opposite"] = np.vstack(
        [synsets[by_sense.get("antonym", none)], by_synset.get("antonym", none)]
    )
    return WordNet(
        words=list(found.words),
        sense_word=words,
        sense_synset=synsets,
        sense_rank=ranks,
        sense_count=np.zeros(len(words), int),
        synset_pos=np.array([max(PARTS_OF_SPEECH.find(pos), 0) for pos, _ in described]),
        synset_offset=np.zeros(len(described), int),
        synset_category=category_of,
        categories=categories.tolist(),
        synset_pointers=by_synset,
        sense_pointers=by_sense,
        exceptions=[],
    )
