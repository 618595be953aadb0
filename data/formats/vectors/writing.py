"""Writing vectors. An earlier output is only replaced once the new one is complete."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexspec.data.base.errors import InputError, import_extra, unknown_name, warn
from lexspec.data.formats.models.spacy_pipeline import write_blank_pipeline
from lexspec.data.formats.vector_rows import few
from lexspec.data.formats.vectors.arrays import write_npz, write_safetensors
from lexspec.data.formats.vectors.binary import write_binary_vectors
from lexspec.data.formats.vectors.gensim_files import to_gensim
from lexspec.data.formats.vectors.text import write_text_vectors
from lexspec.data.storage.files import atomic_path, check_writable
from lexspec.data.storage.folders import check_folder, write_into
from lexspec.data.storage.source import COMPRESSED_SUFFIXES, compressed
from lexspec.data.vectors import Vectors

FORMATS = ("text", "binary", "glove", "npz", "safetensors", "gensim", "spacy", "static")
STREAMED_FORMATS = ("text", "binary", "glove")  # written row by row, so the vectors may be lazy
# A file that every folder of the format has.
FOLDER_MARKS = {"spacy": "vocab/vectors", "static": "**/tokenizer.json"}

FORMAT_BY_SUFFIX = {
    ".txt": "text",
    ".vec": "text",
    ".bin": "binary",
    ".npz": "npz",
    ".safetensors": "safetensors",
    ".kv": "gensim",
}
_SEPARATORS = re.compile(r"[ \t\n\r\v\f\0]")


def output_format(path: Path, chosen: str | None = None, own: Path | None = None) -> str:
    """Return the `chosen` format, or the extension's, after checking that `path` can be written.

    `own` is the input model's folder, which may be written in place.
    """
    packed = path.suffix.lower() in COMPRESSED_SUFFIXES
    name = chosen or FORMAT_BY_SUFFIX.get((Path(path.stem) if packed else path).suffix.lower())
    if name is None:
        endings = ", ".join(FORMAT_BY_SUFFIX)
        raise InputError(f"cannot tell a format from {path}: end it in {endings}, or use --format")
    if name not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    if packed and name not in STREAMED_FORMATS:
        raise InputError(f"cannot write {path}: the {name} format is not compressed")
    if name in FOLDER_MARKS:
        check_folder(path, own)
    else:
        check_writable(path)
    if name == "spacy":
        import_extra("spacy", "spacy")
    return name


def write_vectors(
    vectors: Vectors, path: str | Path, format: str | None = None, *, language: str = "xx"
) -> None:
    """Write `vectors` to `path`, whose earlier content stays whole until the new one is.

    `format` is text, binary, glove, npz, safetensors, gensim or spacy; by default the extension
    chooses. `language` is spaCy's code for the tokenizer of that format's new pipeline.
    """
    path = Path(path)
    name = output_format(path, format)
    try:
        "".join(vectors.words).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"cannot write {path}: a word holds an unpaired surrogate") from error
    if name == "static":
        raise InputError("only a static model can be written as one; see StaticModel.save")
    if name == "spacy":
        with write_into(path) as folder:
            write_blank_pipeline(vectors, folder, language)
        return
    with atomic_path(path) as temporary:
        if name == "npz":
            write_npz(vectors, temporary)
        elif name == "safetensors":
            write_safetensors(vectors, temporary)
        else:
            with _open_output(temporary) as file:
                if name == "gensim":
                    to_gensim(vectors).save(file)
                elif name == "binary":
                    write_binary_vectors(vectors, _storable_words(vectors, path), file)
                else:
                    write_text_vectors(
                        vectors, _storable_words(vectors, path), file, name == "text"
                    )


@contextmanager
def _open_output(path: Path) -> Iterator[IO[bytes]]:
    with path.open("wb") as file:
        if path.suffix.lower() in COMPRESSED_SUFFIXES:
            with compressed(file, "wb", path.suffix.lower()) as packed:
                yield packed
        else:
            yield file


def _storable_words(vectors: Vectors, path: Path) -> list[str]:
    """Replace white space in words by underscores, adding more if that word already exists."""
    words = vectors.words
    if all(words) and not _SEPARATORS.search("".join(words)):
        return words
    changed = [row for row, word in enumerate(words) if not word or _SEPARATORS.search(word)]
    words, taken = list(words), set(words)
    for row in changed:
        words[row] = _SEPARATORS.sub("_", words[row])
        while words[row] in taken or not words[row]:
            words[row] += "_"
        taken.add(words[row])
    warn(
        f"{path}: this format cannot store a space in a word, so {len(changed)} now hold "
        f"underscores: {few([words[row] for row in changed])}. A .npz file keeps them"
    )
    return words
