"""A corpus as a stream of bytes, and what becomes of each token."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexspec.data.base.errors import InputError
from lexspec.data.storage.source import open_source, split_member, text_blocks

_LONGEST_TOKEN = 1 << 22
# On a token spelled in classes: w for a letter or mark, 9 for a digit, and punctuation as it is.
_WORD = re.compile(r"[w9]+(?:(?:['_-]|[\u200c\u200d]+|(?<=9)[.,](?=9))[w9]+)*")
# The zero-width non-joiner and joiner are part of a word's spelling, as in Persian and Hindi.
# A soft hyphen only marks where a line may break.
_SOFT_HYPHEN = "\xad"
_JOINERS = f"\u200c\u200d{_SOFT_HYPHEN}"


def corpus_files(locations: Iterable[str | Path]) -> list[Path]:
    """Files as they are, and each folder's files in name order, less the hidden ones."""
    files = []
    for path in map(Path, locations):
        if not split_member(path)[0].exists():
            raise InputError(f"{path}: no such file or folder")
        inside = sorted(path.rglob("*")) if path.is_dir() else []
        visible = [f for f in inside if not any(p[0] == "." for p in f.relative_to(path).parts)]
        files += [file for file in visible if file.is_file()] if path.is_dir() else [path]
    return files


def byte_blocks(files: Iterable[Path], encoding: str, size: int) -> Iterator[bytes]:
    """UTF-8 in blocks that end in white space. A file's end is a line end."""
    pending = bytearray()
    for file in files:
        with open_source(file, limited=False) as source:
            for text in text_blocks(source, encoding, size):
                pending += text.encode(errors="replace")
                end = max(map(pending.rfind, b" \t\n")) + 1
                if len(pending) - end > _LONGEST_TOKEN:
                    raise InputError(
                        f"{file} has over 4 MB without white space; split it into words"
                    )
                if end >= size // 2:
                    yield bytes(pending[:end])
                    del pending[:end]
        pending += b"\n"
    yield bytes(pending)


def has_joiners(files: Iterable[Path], encoding: str) -> bool:
    """Whether any of the `files`, read in `encoding`, holds a joiner or a soft hyphen.

    Version 0.1 split words there, so what it cached for such a corpus must not be reused.
    """
    for file in files:
        with open_source(file, limited=False) as source:
            if any(mark in text for text in text_blocks(source, encoding) for mark in _JOINERS):
                return True
    return False


def prose_words(token: str) -> list[str]:
    """Lowercased, without punctuation, except inside `atlanta's`, `term-end` and `3.5`."""
    token = token.lower()
    if token.isalnum():
        return [token]
    token = token.replace("’", "'").replace(_SOFT_HYPHEN, "")
    classes = "".join(
        {"L": "w", "M": "w", "N": "9"}.get(unicodedata.category(letter)[0], letter)
        for letter in token
    )
    return [token[word.start() : word.end()] for word in _WORD.finditer(classes)]
