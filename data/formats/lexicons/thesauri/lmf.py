"""WN-LMF, the Global WordNet Association's XML format for wordnets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from xml.parsers import expat

import numpy as np

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.vector_rows import few
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.source import Source, text_blocks
from lexspec.data.wordnets.arrays import PARTS_OF_SPEECH, WordNet
from lexspec.data.words.lemmas import written_form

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
    "anto_gradable": ("antonym", False),
    "anto_simple": ("antonym", False),
    "anto_converse": ("antonym", False),
    "eq_synonym": ("synonym", False),
    "derivation": ("derivation", False),
}


def matches(file: LexiconFile) -> bool:
    """Whether `file` is named as XML is, or has WN-LMF's root."""
    return file.source.suffix in (".xml", ".lmf") or "<LexicalResource" in file.opening


def read(file: LexiconFile) -> Lexicon:
    """The relations of the wordnet in `file`."""
    wordnet = parse_lmf(file.source, file.encoding)
    counts = f"{len(wordnet.words):,} words in {len(wordnet.synset_pos):,} synsets"
    return replace(wordnet.lexicon(), reading=f"{file.name}: WN-LMF: {counts}")


class _Collector:
    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.synsets: dict[str, int] = {}
        self.sense_ids: dict[str, int] = {}
        self.senses: list[tuple[int, int, int]] = []  # word, synset, rank
        self.described: dict[int, tuple[str, str]] = {}  # part of speech, lexicographer file
        self.links: dict[str, list[tuple[int, str, str]]] = {"Sense": [], "Synset": []}
        self.orphans: list[str] = []  # senses of entries that another file defines
        self._entries: dict[str, int | None] = {}
        self._entry = ""
        self._language = ""
        self._word: int | None = None
        self._owner: int | None = None
        self._rank = 0

    def synset(self, name: str) -> int:
        return self.synsets.setdefault(name, len(self.synsets))

    def start(self, tag: str, values: dict[str, str]) -> None:
        if tag in ("Lexicon", "LexiconExtension"):
            self._language = values.get("language", "")
        elif tag in ("LexicalEntry", "ExternalLexicalEntry"):
            self._entry = values.get("id", "")
            self._word = self._entries.get(self._entry)
            self._rank = 0
        elif tag == "Lemma":
            word = written_form(values["writtenForm"], self._language)
            self._word = self.words.setdefault(word, len(self.words)) if word else None
            self._entries[self._entry] = self._word
            self._rank = 0
        elif tag == "ExternalSense":
            self._owner = self.sense_ids.get(values["id"])
        elif tag == "ExternalSynset":
            self._owner = self.synset(values["id"])
        elif tag == "Sense" and self._word is None:
            self._owner = None
            if self._entry not in self._entries:
                self.orphans.append(self._entry)
        elif tag == "Sense" and self._word is not None:
            self._owner = self.sense_ids[values["id"]] = len(self.senses)
            self.senses.append((self._word, self.synset(values["synset"]), self._rank))
            self._rank += 1
        elif tag == "Synset":
            self._owner = self.synset(values["id"])
            self.described[self._owner] = values.get("partOfSpeech", "n"), values.get("lexfile", "")
        elif tag in ("SenseRelation", "SynsetRelation") and values["relType"] in _POINTERS:
            kind = tag.removesuffix("Relation")
            if self._owner is not None:
                link = (self._owner, values["relType"], values["target"])
                self.links[kind].append(link)

    def pointers(self, kind: str, targets: dict[str, int], size: int) -> dict[str, np.ndarray]:
        found = defaultdict(set)
        for source, name, target in self.links[kind]:
            if target in targets and source < size:
                pointer, backward = _POINTERS[name]
                ends = (source, targets[target])
                found[pointer].add(ends[::-1] if backward else ends)
        return {name: np.array(sorted(ends)) for name, ends in found.items()}


def parse_lmf(source: Source, encoding: str = "utf-8") -> WordNet:
    """The wordnet in `source`. XML declares its own `encoding`, unless another is given."""
    path = source.name
    found = _Collector()
    parser = expat.ParserCreate()
    blocks: Iterable[str | bytes] = (
        source.blocks() if encoding == "utf-8" else text_blocks(source, encoding)
    )

    def refuse_entity(*_: object) -> None:
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: WN-LMF declares no entities")

    parser.StartElementHandler, parser.EntityDeclHandler = found.start, refuse_entity
    try:
        for block in blocks:
            parser.Parse(block)
        parser.Parse(b"", True)
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        cause = f"no attribute {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: not WN-LMF: {cause}") from None
    if found.orphans:
        warn(
            f"{path}: skipped {len(found.orphans)} senses of entries in a base wordnet that the "
            f"file does not hold: {few(found.orphans)}"
        )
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
        synset_names=list(found.synsets),
    )
