"""Vectors as plain arrays, in NumPy's .npz or in safetensors. Both keep any word as it is."""

import json
import math
import tokenize
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.errors import InputError
from lexspec.data.storage.archives import DAMAGE, check_version, pack_words, unpack_words
from lexspec.data.storage.source import EXPANSION_FLOOR, MOST_EXPANSION
from lexspec.data.storage.tensors import read_tensors
from lexspec.data.vectors import Vectors

FORMAT_VERSION = 1

_WORD_NAMES = ("words", "vocab", "vocabulary", "keys", "tokens")
_MATRIX_NAMES = ("matrix", "vectors", "embeddings", "embedding.weight")
# A fixed-width array of words loads with one NumPy call, but pads every word to the longest.
_WIDEST_PADDED_WORD = 128


def _matrix_name(path: Path, shapes: dict[str, Any]) -> str:
    tables = [name for name, shape in shapes.items() if len(shape) == 2]
    named = [name for name in _MATRIX_NAMES if name in tables] or tables
    if not named or (named is tables and len(tables) > 1):
        raise InputError(f"{path}: expected one table named `matrix`, found {sorted(shapes)}")
    return named[0]


def _checked_shapes(path: Path, archive: zipfile.ZipFile, trust_pickle: bool) -> dict[str, Any]:
    """Return each array's shape, after checking that the file really holds that much data."""
    shapes = {}
    limit = max(EXPANSION_FLOOR, MOST_EXPANSION * path.stat().st_size)
    for info in archive.infolist():
        with archive.open(info) as member:
            first_version = np.lib.format.read_magic(member) == (1, 0)
            formats = np.lib.format
            reader = (
                formats.read_array_header_1_0 if first_version else formats.read_array_header_2_0
            )
            shape, _, kind = reader(member)
        if kind.hasobject and not trust_pickle:
            raise InputError(
                f"{path}: {info.filename} is a pickle; use --trust-pickle if it is safe"
            )
        needed = math.prod(shape) * (1 if kind.hasobject else max(kind.itemsize, 1))
        if needed > info.file_size or info.file_size > limit:
            raise InputError(f"{path}: {info.filename} claims more data than the file can hold")
        shapes[info.filename.removesuffix(".npy")] = shape
    return shapes


def read_npz(path: Path, trust_pickle: bool) -> tuple[list[str], Any]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=trust_pickle) as npz:
            assert npz.zip is not None
            shapes = _checked_shapes(path, npz.zip, trust_pickle)
            if "version" in shapes:
                check_version(path, int(npz["version"]), FORMAT_VERSION)
            if "packed_words" in shapes:
                words = unpack_words(npz["packed_words"])
            elif name := next((name for name in _WORD_NAMES if name in shapes), None):
                words = [w.decode() if isinstance(w, bytes) else w for w in npz[name].tolist()]
            else:
                raise InputError(f"{path}: expected an array named `words`, found {sorted(shapes)}")
            return words, npz[_matrix_name(path, shapes)]
    except InputError:
        raise
    except (*DAMAGE, RuntimeError, SyntaxError, TypeError, tokenize.TokenError) as error:
        raise InputError(f"cannot read {path}: it is cut off or damaged ({error})") from error


def write_npz(vectors: Vectors, path: Path) -> None:
    words: dict[str, Any]
    if all(len(word) <= _WIDEST_PADDED_WORD and word[-1:] != "\0" for word in vectors.words):
        words = {"words": np.array(vectors.words, str)}
    else:
        words = {"packed_words": pack_words(vectors.words)}
    with path.open("wb") as file:
        np.savez(file, version=FORMAT_VERSION, matrix=vectors.matrix, **words)


def read_safetensors(path: Path) -> tuple[list[str], Any]:
    """The words are a JSON list in the metadata, a `packed_words` tensor, or in vocab.txt."""
    tensors, metadata = read_tensors(path)
    matrix = tensors[_matrix_name(path, {name: array.shape for name, array in tensors.items()})]
    listed = path.with_name("vocab.txt")
    try:
        check_version(path, int(metadata.get("lexspec_version", 0)), FORMAT_VERSION)
        if "packed_words" in tensors:
            return unpack_words(tensors["packed_words"]), matrix
        if name := next((name for name in _WORD_NAMES if name in metadata), None):
            return list(json.loads(metadata[name])), matrix
        if listed.is_file():
            return listed.read_text("utf-8-sig").removesuffix("\n").split("\n"), matrix
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: cannot read its words: {error}") from error
    raise InputError(
        f"{path} names no words. Put one per line in {listed}, or give the folder of a static model"
    )


def write_safetensors(vectors: Vectors, path: Path) -> None:
    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    # The format caps its metadata at 100 MB, which millions of words can pass.
    tensors = {"matrix": vectors.matrix, "packed_words": pack_words(vectors.words)}
    try:
        save_file(tensors, path, metadata={"lexspec_version": str(FORMAT_VERSION)})
    except SafetensorError as error:
        raise OSError(str(error)) from error
