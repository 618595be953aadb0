"""Other languages, from NLTK's copy of the Open Multilingual WordNet."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from lexspec.data.base.errors import InputError, import_extra, unknown_name
from lexspec.data.starter import starter_wordnet
from lexspec.data.wordnets.arrays import PARTS_OF_SPEECH, WordNet
from lexspec.data.words.lemmas import written_form

_RELEASES = ("omw-2.0", "omw-1.4")


def _tab_files() -> dict[str, list[Any]]:
    nltk = import_extra("nltk", "nltk")
    for name in (f"corpora/{r}{inside}" for r in _RELEASES for inside in ("", f".zip/{r}/")):
        try:
            root = nltk.data.find(name)
        except LookupError:
            continue
        files: dict[str, list[Any]] = {}
        for file in nltk.corpus.reader.find_corpus_fileids(root, r".*wn-data-\w+\.tab"):
            files.setdefault(re.findall(r"wn-data-(\w+)", file)[0], []).append(root.join(file))
        return files
    raise InputError("run `python -m nltk.downloader omw-2.0` first, or set NLTK_DATA")


def wordnet_in(language: str) -> WordNet:
    """The language's words (by ISO 639-3 code) on WordNet 3.0's synsets and their pointers.

    English lists antonyms between senses, so here they link every word of the two synsets.
    """
    english, files = starter_wordnet(), _tab_files()
    if language not in files:
        raise unknown_name("language", language, {"eng", *files})
    classes = (PARTS_OF_SPEECH[pos].replace("s", "a") for pos in english.synset_pos)
    synsets = {
        f"{offset:08d}-{pos}": row
        for row, (offset, pos) in enumerate(zip(english.synset_offset, classes, strict=True))
    }
    words: dict[str, int] = {}
    senses: dict[tuple[int, int], None] = {}
    for file in files[language]:
        with file.open() as stream:
            rows = [line.split("\t") for line in stream.read().decode().splitlines()]
        for row in rows:
            synset = synsets.get(row[0].replace("-s", "-a"))
            is_lemma = len(row) > 2 and row[1].endswith("lemma")
            if synset is not None and is_lemma and (word := written_form(row[2], language)):
                senses[words.setdefault(word, len(words)), synset] = None
    sense_word, sense_synset = np.array(list(senses), np.int32).reshape(-1, 2).T
    unranked = np.zeros(len(senses), np.int32)
    return replace(
        english,
        words=list(words),
        sense_word=sense_word,
        sense_synset=sense_synset,
        sense_rank=unranked,
        sense_count=unranked,
        synset_pointers={**english.synset_pointers, "antonym": english.synset_pointers["opposite"]},
        sense_pointers={},
        exceptions=[],
        glosses=None,
    )
