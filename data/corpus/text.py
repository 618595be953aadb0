"""A corpus as a stream of bytes, and what becomes of each token."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from types import ModuleType

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts.file import TextFile
from lexspec.data.formats.texts.reading import corpus_text

_LONGEST_TOKEN = 1 << 22
# Matches a token in which each letter or mark was replaced with w, and each digit with 9.
_WORD = re.compile(r"[w9]+(?:(?:['_-]|[\u200c\u200d]+|(?<=9)[.,](?=9))[w9]+)*")
# The zero-width non-joiner and joiner are part of a word's spelling, as in Persian and Hindi.
# A soft hyphen only marks where a line may break.
_SOFT_HYPHEN = "\xad"
_JOINERS = f"\u200c\u200d{_SOFT_HYPHEN}"


def byte_blocks(files: Iterable[tuple[TextFile, ModuleType]], size: int) -> Iterator[bytes]:
    """Yield the files' text as UTF-8, in blocks that end in white space. A file ends a line."""
    pending = bytearray()
    for file, format_ in files:
        for text in corpus_text(file, format_, size):
            pending += text
            end = max(map(pending.rfind, b" \t\n")) + 1
            if len(pending) - end > _LONGEST_TOKEN:
                raise InputError(
                    f"{file.path} has over 4 MB without white space; split it into words"
                )
            if end >= size // 2:
                yield bytes(pending[:end])
                del pending[:end]
        pending += b"\n"
    yield bytes(pending)


def has_joiners(files: Iterable[TextFile]) -> bool:
    """Say whether any of the `files` holds a joiner or a soft hyphen.

    Version 0.1 split words there, so what it cached for such a corpus must not be reused.
    """
    return any(mark in text for file in files for text in file.blocks() for mark in _JOINERS)


def prose_words(token: str) -> list[str]:
    """Lowercase `token` and split it at punctuation, except as in `it's`, `term-end` and `3.5`."""
    token = token.lower()
    if token.isalnum():
        return [token]
    token = token.replace("’", "'").replace(_SOFT_HYPHEN, "")
    classes = "".join(
        {"L": "w", "M": "w", "N": "9"}.get(unicodedata.category(letter)[0], letter)
        for letter in token
    )
    return [token[word.start() : word.end()] for word in _WORD.finditer(classes)]
