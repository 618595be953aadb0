"""What CoNLL-U and the vertical format share: a token on each line, with its tags beside it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.texts.file import TextFile


def is_tag(line: str) -> bool:
    """Tell a line of structure, such as `<s>`, from a token's line."""
    line = line.strip()
    return line.startswith("<") and line.endswith(">") and "\t" not in line


@dataclass
class ColumnReader:
    """Turns the blocks of one file, in order, into a line of words for each sentence.

    The words are in `column`. A token's line has at least `width` cells. CoNLL-U is `numbered`.
    """

    file: TextFile
    column: int
    width: int
    numbered: bool = False
    _line: int = 1
    _covered: int = 0
    _malformed: int = 0
    _first_malformed: int = 0

    def read(self, block: str) -> bytes:
        """Return the words of the next `block`, which must hold whole lines."""
        from lexspec.data.formats.texts.tagged_kernel import pick_column

        if not block:
            return b""
        text = (block if block.endswith("\n") else f"{block}\n").encode(errors="replace")
        words, self._covered, malformed, first = pick_column(
            np.frombuffer(text, np.uint8), self.numbered, self.column, self.width, self._covered
        )
        if malformed and not self._malformed:
            self._first_malformed = self._line + text.count(b"\n", 0, first)
            if self.numbered:
                raise InputError(
                    f"{self.file.path}, line {self._first_malformed}: expected a number and "
                    f"{self.width - 1} more cells, separated by tabs"
                )
        self._malformed += malformed
        self._line += text.count(b"\n")
        return bytes(words)

    def finish(self) -> None:
        """Report the lines that were left out. A corpus from the web always has a few."""
        if self._malformed:
            warn(
                f"{self.file.path}: left out {self._malformed:,} lines that are neither a tag nor "
                f"a token with its tags. The first is line {self._first_malformed}"
            )

    def sentences(self) -> Iterator[bytes]:
        """Yield the words of the whole file, in blocks."""
        yield from map(self.read, self.file.line_blocks())
        self.finish()
