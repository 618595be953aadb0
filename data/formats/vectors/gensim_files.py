"""The formats that gensim reads for us: its own pickles, fastText's models, and `KeyedVectors`."""

import struct
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError, warn
from lexspec.data.vectors import Vectors

FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def from_gensim(model: Any) -> Vectors:
    """A copy of the vectors in `model`: gensim's `KeyedVectors`, or a model that has some."""
    keyed = getattr(model, "wv", model)
    count = len(keyed.index_to_key)
    return Vectors(map(str, keyed.index_to_key), keyed.vectors[:count].copy())


def to_gensim(vectors: Vectors) -> Any:
    """A copy of `vectors` as gensim's `KeyedVectors`."""
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.dim)
    keyed.index_to_key, keyed.key_to_index = list(vectors.words), dict(vectors.index)
    keyed.vectors, keyed.next_index = vectors.matrix.copy(), len(vectors)
    return keyed


def looks_like_fasttext(head: bytes) -> bool:
    """Models from before the magic number start with twelve small integer settings."""
    if head.startswith(FASTTEXT_MAGIC):
        return True
    if len(head) < 48:
        return False
    dim, *_, loss, model = struct.unpack("<8i", head[:32])
    return bool(0 < dim < 65_536 and 1 <= loss <= 4 and 1 <= model <= 3)


def read_fasttext(path: Path, head: bytes, size: int | None, encoding: str) -> Vectors:
    """The vocabulary's words, each composed from its character n-grams."""
    from gensim.models.fasttext import load_facebook_vectors

    settings = head[8:] if head.startswith(FASTTEXT_MAGIC) else head
    dim, *_, buckets = struct.unpack("<9i", settings[:36].ljust(36, b"\0"))
    if size is not None and 4 * dim * buckets > size:
        raise InputError(f"{path} is a fastText model that is cut off or quantized")
    try:
        vectors = from_gensim(load_facebook_vectors(str(path.resolve()), encoding=encoding))
    except Exception as error:  # gensim reports damage through many kinds of exception
        raise InputError(f"cannot read the fastText model {path}: {error!r}") from error
    if escaped := [word for word in vectors.words if "\\x" in word]:  # gensim's mark for bad bytes
        warn(f"{path}: words such as {escaped[0]} are not {encoding}; see --encoding")
    return vectors


def read_pickle(path: Path) -> Vectors:
    from gensim.utils import SaveLoad

    try:
        return from_gensim(SaveLoad.load(str(path.resolve())))
    except Exception as error:  # unpickling can raise anything
        raise InputError(f"cannot read {path} as a gensim model: {error!r}") from error
