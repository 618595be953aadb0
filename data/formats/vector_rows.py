"""Collects a file's vectors as they are parsed. Memory grows with the rows read, since a header may
be wrong."""

from collections.abc import Collection

import numpy as np

from lexspec.data.base.arrays import Floats, Ints
from lexspec.data.base.errors import InputError, warn
from lexspec.data.vectors import Vectors

MOST_DIMENSIONS = 65_536


def few(words: list[str]) -> str:
    """The first words, quoted, for a message."""
    return ", ".join(repr(word[:40]) for word in words[:3]) + (", ..." if len(words) > 3 else "")


class Rows:
    """Keeps the first vector of each word, only those in `keep`, and stops at `limit`."""

    def __init__(self, name: str, limit: int | None, keep: Collection[str] | None) -> None:
        self.name, self.read = name, 0
        self._limit, self._keep = limit, keep
        self._words: dict[str, None] = {}
        self._matrix: Floats | None = None
        self._repeated: list[str] = []
        self._cut: list[str] = []

    @property
    def room(self) -> int | None:
        """How many more vectors are wanted."""
        return None if self._limit is None else self._limit - self.read

    @property
    def full(self) -> bool:
        return self.room == 0

    def check_header(self, count: int, dim: int, value_bytes: int, size: int | None) -> None:
        if not 0 < dim <= MOST_DIMENSIONS:
            raise InputError(
                f"{self.name}, line 1: {dim} dimensions; 1 to {MOST_DIMENSIONS:,} work"
            )
        # A file that is only somewhat short is read, so that the message can say where it ends.
        if size is not None and self._limit is None and count * dim * value_bytes > 4 * size + 4096:
            raise InputError(
                f"{self.name}, line 1: the header claims {count:,} vectors of {dim} values, which "
                f"{size:,} bytes cannot hold; the file is cut off or damaged"
            )

    def cut_word(self, raw: bytes, encoding: str = "utf-8") -> str:
        self._cut.append(raw.decode(encoding, "replace"))
        return self._cut[-1]

    def add(self, words: list[str], values: Floats, offsets: Ints | None = None) -> None:
        """Add `words` with their `values`. In a binary file, `offsets` says where each row is."""
        words = words[: self.room]
        self.read += len(words)
        kept: slice | list[int] = slice(len(words))
        new = dict.fromkeys(words)
        if self._keep is None and len(new) == len(words) and self._words.keys().isdisjoint(new):
            self._words.update(new)
        else:
            kept = [row for row, word in enumerate(words) if self._admit(word)]
            words = [words[row] for row in kept]
        self._store(words, values[kept], None if offsets is None else offsets[kept])

    def _admit(self, word: str) -> bool:
        if word in self._words:
            self._repeated.append(word)
        elif self._keep is None or word in self._keep:
            self._words[word] = None
            return True
        return False

    def _store(self, words: list[str], values: Floats, offsets: Ints | None) -> None:
        if self._matrix is None:
            self._matrix = np.empty((0, values.shape[1]), np.float32)
        start = len(self._matrix)
        # Growing in place lets the allocator remap the pages instead of copying them.
        self._matrix.resize((len(self._words), values.shape[1]), refcheck=False)
        self._matrix[start:] = values

    def _collected(self, matrix: Floats) -> Vectors:
        return Vectors(self._words, matrix)

    def vectors(self) -> Vectors:
        if self._matrix is None or not self.read:
            raise InputError(f"{self.name} holds no vectors")
        if self._repeated:
            count = len(self._repeated)
            warn(f"{self.name}: kept the first vector of {count} repeated: {few(self._repeated)}")
        if self._cut:
            warn(
                f"{self.name}: {len(self._cut)} words hold broken characters, now U+FFFD: "
                f"{few(self._cut)}. If they are in another encoding, use --encoding"
            )
        try:
            return self._collected(self._matrix)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
