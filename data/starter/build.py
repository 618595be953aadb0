"""Regenerate the embedded data from NLTK's `wordnet` and `word2vec_sample`."""

import lzma
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.starter import (
    FORMAT_VERSION,
    GLOSSES_PATH,
    TEXT_FIELDS,
    TEXT_PATH,
    VECTORS_PATH,
    WORDNET_PATH,
)
from lexspec.data.storage.files import atomic_path
from lexspec.data.vectors import Vectors
from lexspec.data.wordnets.arrays import PARTS_OF_SPEECH

# Our name for each kind of pointer, and NLTK's method. Their reverses are derived.
_SYNSET_POINTERS = {
    "similar_to": "similar_tos",
    "also_see": "also_sees",
    "verb_group": "verb_groups",
    "hypernym": "hypernyms",
    "instance_hypernym": "instance_hypernyms",
    "member_holonym": "member_holonyms",
    "part_holonym": "part_holonyms",
    "substance_holonym": "substance_holonyms",
}
_SENSE_POINTERS = {"antonym": "antonyms", "derivation": "derivationally_related_forms"}
_SHORTEST_DEFINITION = 5  # words, in the file of text


def build_starter(folder: Path) -> list[Path]:
    from gensim.models import KeyedVectors

    nltk = import_extra("nltk", "nltk")
    try:
        sample = nltk.data.find("models/word2vec_sample/pruned.word2vec.txt")
        wordnet = nltk.corpus.wordnet
        wordnet.ensure_loaded()
    except LookupError as error:
        raise InputError(
            "NLTK's data is missing: run `python -m nltk.downloader wordnet word2vec_sample`, "
            "or set NLTK_DATA"
        ) from error
    paths = [folder / path.name for path in (VECTORS_PATH, WORDNET_PATH, TEXT_PATH, GLOSSES_PATH)]
    keyed = KeyedVectors.load_word2vec_format(str(sample))
    save_arrays(paths[0], vector_arrays(Vectors(keyed.index_to_key, keyed.vectors)))
    save_arrays(paths[1], wordnet_arrays(wordnet))
    for path, pack in zip(paths[2:], (packed_text, packed_glosses), strict=True):
        with atomic_path(path) as temporary:
            temporary.write_bytes(pack(wordnet))
    return paths


def packed_text(wordnet: Any) -> bytes:
    """Compress the examples and then the definitions of `wordnet`, without the shortest.

    They keep WordNet's order, in which neighboring lines share a topic.
    """
    synsets = sorted(wordnet.all_synsets(), key=lambda synset: (synset.pos(), synset.offset()))
    examples = [example.split() for synset in synsets for example in synset.examples()]
    definitions = [synset.definition().split() for synset in synsets]
    parts = (
        "\n".join(dict.fromkeys(" ".join(words) for words in texts if len(words) >= fewest))
        for texts, fewest in ((examples, 3), (definitions, _SHORTEST_DEFINITION))
    )
    return lzma.compress("\n\n".join(parts).encode())


def packed_glosses(wordnet: Any) -> bytes:
    """Compress each synset's definition, as a blank line if `packed_text` already has it."""
    seen, lines = set(), []
    for synset in sorted(wordnet.all_synsets(), key=lambda synset: (synset.pos(), synset.offset())):
        words = synset.definition().split()
        gloss = " ".join(words)
        is_next = len(words) >= _SHORTEST_DEFINITION and gloss not in seen
        lines.append("\n" if is_next else f"{gloss or '-'}\n")
        seen.add(gloss)
    return lzma.compress("".join(lines).encode())


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    stored: dict[str, Any] = {
        name: np.frombuffer("\n".join(value).encode(), np.uint8) if name in TEXT_FIELDS else value
        for name, value in arrays.items()
    }
    with atomic_path(path) as temporary:
        np.savez_compressed(temporary, version=FORMAT_VERSION, **stored)


def vector_arrays(vectors: Vectors) -> dict[str, Any]:
    """Quantize each row to the full int8 range. No scale is stored, since all have unit length."""
    scales = 127 / np.abs(vectors.matrix).max(axis=1, keepdims=True)
    return {"words": vectors.words, "codes": np.rint(vectors.matrix * scales).astype(np.int8)}


def wordnet_arrays(wordnet: Any) -> dict[str, Any]:
    synsets = sorted(wordnet.all_synsets(), key=lambda synset: (synset.pos(), synset.offset()))
    synset_index = {synset: position for position, synset in enumerate(synsets)}
    senses = [lemma for synset in synsets for lemma in synset.lemmas() if "_" not in lemma.name()]
    # NLTK's lemmas compare equal by name alone, so a sense is keyed by its synset too.
    sense_index = {(lemma.synset(), lemma.name()): i for i, lemma in enumerate(senses)}
    words = sorted({lemma.name() for lemma in senses})
    word_index = {word: position for position, word in enumerate(words)}
    categories = sorted({synset.lexname() for synset in synsets})

    pointers = defaultdict(list)
    for synset, source in synset_index.items():
        for name, method in _SYNSET_POINTERS.items():
            for target in getattr(synset, method)():
                pointers[f"synset_pointers.{name}"].append((source, synset_index[target]))
        # Antonyms between synsets survive where a phrase, which has no sense here, carries them.
        for target in {other.synset() for lemma in synset.lemmas() for other in lemma.antonyms()}:
            pointers["synset_pointers.opposite"].append((source, synset_index[target]))
    for source, lemma in enumerate(senses):
        for name, method in _SENSE_POINTERS.items():
            for other in getattr(lemma, method)():
                if (target := sense_index.get((other.synset(), other.name()))) is not None:
                    pointers[f"sense_pointers.{name}"].append((source, target))

    def rank(lemma: Any) -> int:
        synset = lemma.synset()
        return int(wordnet.synsets(lemma.name(), synset.pos().replace("s", "a")).index(synset))

    numbers = {
        "sense_word": [word_index[lemma.name()] for lemma in senses],
        "sense_synset": [synset_index[lemma.synset()] for lemma in senses],
        "sense_rank": [rank(lemma) for lemma in senses],
        "sense_count": [lemma.count() for lemma in senses],
        "synset_pos": [PARTS_OF_SPEECH.index(synset.pos()) for synset in synsets],
        "synset_offset": [synset.offset() for synset in synsets],
        "synset_category": [categories.index(synset.lexname()) for synset in synsets],
        **{name: sorted(ends) for name, ends in sorted(pointers.items())},
    }
    exceptions = [
        f"{pos} {line}"
        for pos, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True)
        for line in wordnet.raw(f"{name}.exc").splitlines()
        if "_" not in line
    ]
    arrays = {name: np.array(values, np.int32) for name, values in numbers.items()}
    return {"words": words, "categories": categories, "exceptions": exceptions, **arrays}
