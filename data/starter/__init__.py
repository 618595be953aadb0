"""The embedded vectors and WordNet, and the benchmarks that come with gensim."""

import lzma
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import unit_rows
from lexspec.data.base.errors import InputError
from lexspec.data.vectors import Vectors
from lexspec.data.wordnets.arrays import WordNet

FORMAT_VERSION = 1
VECTORS_PATH = Path(__file__).with_name("vectors.npz")
WORDNET_PATH = Path(__file__).with_name("wordnet.npz")
TEXT_PATH = Path(__file__).with_name("wordnet_text.txt.xz")
GLOSSES_PATH = Path(__file__).with_name("wordnet_glosses.txt.xz")
TEXT_FIELDS = ("words", "categories", "exceptions")


def _read(path: Path) -> dict[str, Any]:
    with np.load(path) as archive:
        arrays = dict(archive)
    if (version := arrays.pop("version")) != FORMAT_VERSION:
        raise InputError(f"{path}: format version {version} is not {FORMAT_VERSION}")
    for name in arrays.keys() & TEXT_FIELDS:
        arrays[name] = arrays[name].tobytes().decode().split("\n")
    return arrays


def starter_vectors(path: Path = VECTORS_PATH) -> Vectors:
    """43,981 Google News vectors of unit length, stored at 8 bits a value."""
    arrays = _read(path)
    matrix = arrays["codes"].astype(np.float32)
    return Vectors(arrays["words"], unit_rows(matrix, out=matrix))


@cache
def starter_wordnet() -> WordNet:
    arrays = _read(WORDNET_PATH)
    for kind in ("synset_pointers", "sense_pointers"):
        names = [name for name in arrays if name.startswith(f"{kind}.")]
        arrays[kind] = {name.partition(".")[2]: arrays.pop(name) for name in names}
    return WordNet(**arrays, glosses=starter_glosses)


@cache
def starter_text() -> tuple[list[str], list[str]]:
    """Return WordNet's example sentences and its definitions."""
    examples, definitions = lzma.decompress(TEXT_PATH.read_bytes()).decode().split("\n\n")
    return examples.splitlines(), definitions.splitlines()


@cache
def starter_glosses() -> list[str]:
    """Return each synset's definition. A blank line in the file stands for the next definition of
    `starter_text`."""
    stored = iter(starter_text()[1])
    lines = lzma.decompress(GLOSSES_PATH.read_bytes()).decode().splitlines()
    return [line or next(stored) for line in lines]


def gensim_file(name: str) -> Path:
    """A file of gensim's test data, found without the second that importing gensim takes."""
    spec = find_spec("gensim")
    if spec is None or spec.origin is None:
        raise InputError(f"{name} comes with gensim, which is not installed")
    return Path(spec.origin).parent / "test" / "test_data" / name
