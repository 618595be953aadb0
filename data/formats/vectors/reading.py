"""Reading vectors from any supported file. The format is recognized from the content."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from lexspec.data.base.errors import InputError
from lexspec.data.downloads.hub import is_on_hub
from lexspec.data.formats.models.spacy_pipeline import SpacyPipeline, is_spacy_pipeline
from lexspec.data.formats.models.static_model import StaticModel
from lexspec.data.formats.vector_rows import Rows
from lexspec.data.formats.vectors import arrays, gensim_files
from lexspec.data.formats.vectors.binary import looks_binary, read_binary_vectors
from lexspec.data.formats.vectors.text import HEADER, read_text_vectors
from lexspec.data.storage.source import COMPRESSED_SUFFIXES, Source, open_source
from lexspec.data.vectors import Vectors

_PACKED = {b"\x1f\x8b": ".gz", b"BZh9": ".bz2", b"\xfd7zXZ": ".xz", b"PK\x03\x04": ".zip or .npz"}


def is_static_model(location: str | Path) -> bool:
    """Whether `location` is a model of any kind, a folder or on the hub, rather than a file."""
    return is_on_hub(location) or Path(location).is_dir()


def read_vectors(
    location: str | Path,
    *,
    limit: int | None = None,
    keep: Collection[str] | None = None,
    encoding: str = "utf-8",
    trust_pickle: bool = False,
) -> Vectors:
    """The first `limit` vectors, and of those only the words in `keep`."""
    rows = Rows(str(location), limit, keep)
    if is_spacy_pipeline(location):
        return SpacyPipeline.load(location).read(limit, keep)
    if is_static_model(location):
        _add(rows, StaticModel.load(location).vectors)
    else:
        read_file(location, rows, encoding, trust_pickle)
    return rows.vectors()


def read_file(location: str | Path, rows: Rows, encoding: str, trust_pickle: bool) -> None:
    """Add the vectors of the file at `location` to `rows`, given its `encoding`. A pickle needs
    `trust_pickle`."""
    with open_source(location) as source:
        head = source.peek(1 << 16)
        if source.suffix in (".npz", ".safetensors") or _needs_gensim(head):
            _read_whole(Path(location), source, rows, encoding, trust_pickle)
        elif ending := next(
            (name for magic, name in _PACKED.items() if head.startswith(magic)), ""
        ):
            raise InputError(f"{source.name} is an archive: give it a name that ends in {ending}")
        elif head.startswith(b"\x93NUMPY"):
            raise InputError(f"{source.name} is a bare array; save `words` and `matrix` as .npz")
        elif looks_binary(head, source.suffix):
            read_binary_vectors(source, rows, encoding)
        else:
            read_text_vectors(source, rows, encoding)


def _needs_gensim(head: bytes) -> bool:
    pickled = head[:1] == b"\x80" and head[1:2] in b"\2\3\4\5"
    return pickled or (not HEADER.match(head) and gensim_files.looks_like_fasttext(head))


def _read_whole(path: Path, source: Source, rows: Rows, encoding: str, trust_pickle: bool) -> None:
    """Read a format whose library needs a real file, unpacking it first if necessary."""
    head = source.peek(64)
    pickled = head[:1] == b"\x80" and source.suffix != ".safetensors"
    if pickled and not trust_pickle:
        raise InputError(
            f"{source.name} is a pickle, which can run any code when loaded; "
            "if you trust its source, use --trust-pickle"
        )
    with TemporaryDirectory() as folder:
        # gensim looks for a pickle's large arrays beside it, and unpacks .gz and .bz2 itself.
        if not path.is_file() or path.suffix.lower() in (
            ".zip",
            *(() if pickled else COMPRESSED_SUFFIXES),
        ):
            path = Path(folder) / "unpacked"
            with path.open("wb") as copy:
                copy.writelines(source.blocks())
        if pickled:
            _add(rows, gensim_files.read_pickle(path))
        elif source.suffix == ".npz":
            _add_arrays(rows, *arrays.read_npz(path, trust_pickle))
        elif source.suffix == ".safetensors":
            _add_arrays(rows, *arrays.read_safetensors(path))
        else:
            _add(rows, gensim_files.read_fasttext(path, head, path.stat().st_size, encoding))


def _add(rows: Rows, vectors: Vectors) -> None:
    rows.add(vectors.words, vectors.matrix)


def _add_arrays(rows: Rows, words: list[str], matrix: Any) -> None:
    if len(words) != len(matrix) or matrix.dtype.kind not in "fiu":
        raise InputError(
            f"{rows.name}: {len(words):,} words do not fit {matrix.dtype} of shape {matrix.shape}"
        )
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{rows.name}: its words are not all text")
    with np.errstate(over="ignore", invalid="ignore"):
        rows.add(words, matrix)
