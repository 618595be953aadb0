"""One file of text, as each format's module gets it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from lexspec.data.base.errors import InputError
from lexspec.data.base.messages import say
from lexspec.data.storage.source import (
    COMPRESSED_SUFFIXES,
    Source,
    codec_name,
    line_blocks,
    open_source,
    split_member,
    text_blocks,
    whole,
)

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")

_HEAD_BYTES = 1 << 16


class UnknownLayoutError(InputError):
    """It is unclear where a file's text is. In a folder, such a file is skipped."""


@dataclass(frozen=True, kw_only=True)
class TextOptions:
    """How to read the files of one collection. docs/formats.md explains the fields."""

    encoding: str = "utf-8"
    id_field: str | None = None
    text_field: str | None = None
    lemmas: bool = False
    as_corpus: bool = False  # it is streamed, so ids are not needed and any size will do
    # Says each message once, however many files are read in the same way.
    say_once: Callable[[str], None] = field(default_factory=lambda: cache(say))


@dataclass(frozen=True)
class TextFile:
    """`inner_path` is the file's path within the folder that the user named, if there is one."""

    path: Path
    options: TextOptions
    inner_path: str = ""

    @cached_property
    def suffix(self) -> str:
        """The suffix of the content, under any compression."""
        if split_member(self.path)[0].suffix.lower() == ".zip":
            with open_source(self.path, limited=False, pages=PAGE_SUFFIXES) as source:
                return source.suffix
        is_compressed = self.path.suffix.lower() in COMPRESSED_SUFFIXES
        return Path(self.path.stem if is_compressed else self.path).suffix.lower()

    @property
    def head(self) -> str:
        """The start of the text, by which a format is recognized."""
        with self._open() as source:
            start = source.read(_HEAD_BYTES)
        text = start.decode(codec_name(self.options.encoding), errors="replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def blocks(self, size: int = 1 << 22) -> Iterator[str]:
        """Yield the text in blocks of about `size` bytes."""
        with self._open() as source:
            yield from text_blocks(source, self.options.encoding, size)

    def line_blocks(self) -> Iterator[str]:
        """Yield the text in blocks of whole lines."""
        with self._open() as source:
            yield from line_blocks(source, self.options.encoding)

    def lines(self) -> Iterator[str]:
        """Yield each line, with its line end."""
        for block in self.line_blocks():
            yield from io.StringIO(block)

    def numbered(self, number: int) -> str:
        """Return the id of a document that has only its `number` to go by."""
        return f"{self.inner_path}:{number}" if self.inner_path else str(number)

    @cached_property
    def _piped(self) -> bytes | None:
        """A pipe can be read only once, so its content is kept."""
        if split_member(self.path)[0].is_file():
            return None
        with open_source(self.path) as source:
            return whole(source)

    @contextmanager
    def _open(self) -> Iterator[Source]:
        if self._piped is not None:
            yield Source(io.BytesIO(self._piped), str(self.path), self.suffix, None)
            return
        limited = not self.options.as_corpus
        with open_source(self.path, limited=limited, pages=PAGE_SUFFIXES) as source:
            yield source


def whole_lines(head: str) -> list[str]:
    """Return the lines of `head` that are not blank, except the last, which may be cut off."""
    lines = [line for line in head.split("\n") if line.strip()]
    return lines[:-1] if len(lines) > 1 and not head.endswith("\n") else lines
