"""Reading a large file's words into memory, and leaving its vectors on disk."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks
from lexspec.data.base.errors import InputError
from lexspec.data.derived import lazy
from lexspec.data.formats.vector_rows import Rows
from lexspec.data.formats.vectors.binary import rows_at
from lexspec.data.formats.vectors.reading import read_file
from lexspec.data.storage.files import write_errors
from lexspec.data.storage.source import COMPRESSED_SUFFIXES
from lexspec.data.vectors import Vectors, check_finite

STREAMED_FROM_BYTES = 1 << 28

_GAP_BYTES = 1 << 14  # reading across a smaller gap is quicker than another call
_RUN_BYTES = 1 << 22
_COPIED_ROWS = 4096


@contextmanager
def open_vectors(
    location: str | Path,
    output: Path,
    *,
    limit: int | None = None,
    encoding: str = "utf-8",
    trust_pickle: bool = False,
) -> Iterator[Vectors]:
    """Read vectors as `read_vectors` does, but leave a large matrix on disk until the block ends.

    The rows of a plain binary file are read from it again when needed. Those of any other file are
    copied to an unnamed file beside `output`, since the system's temporary folder may be in memory.
    """
    with ExitStack() as stack:
        rows = _StreamedRows(str(location), limit, output, stack)
        read_file(location, rows, encoding, trust_pickle)
        vectors = rows.vectors()
        del rows
        yield vectors


@contextmanager
def computed_once(vectors: Vectors, output: Path) -> Iterator[Vectors]:
    """Compute lazy `vectors` into an unnamed file beside `output`, to be read several times."""
    if not isinstance(vectors, lazy.LazyVectors):
        yield vectors
        return
    with ExitStack() as stack:
        rows = _StreamedRows(str(output), None, output, stack)
        lazy.each_window(vectors.matrix, lambda at, values: rows.add(vectors.words[at], values))
        yield rows.vectors()


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


class _StreamedRows(Rows):
    """Holds the values in memory until they are too many, and then only their file offsets."""

    def __init__(self, name: str, limit: int | None, output: Path, stack: ExitStack) -> None:
        super().__init__(name, limit, None)
        self._output = output
        self._stack = stack
        path = Path(name)
        is_plain = path.is_file() and path.suffix.lower() not in (".zip", *COMPRESSED_SUFFIXES)
        self._stamp = _stamp(path.stat()) if is_plain else None
        self._offsets: list[Ints] = []
        self._is_large = False
        self._copy: FileIO | None = None
        self._first_error: InputError | None = None

    def _store(self, words: list[str], values: Floats, offsets: Ints | None) -> None:
        if self._stamp and offsets is not None:
            self._offsets.append(offsets)
        if not self._is_large:
            count, dim = len(self._words), values.shape[1]
            if count <= lazy.WHOLE_ROWS or 4 * count * dim < STREAMED_FROM_BYTES:
                super()._store(words, values, offsets)
                return
            self._is_large = True
            if self._matrix is not None:
                self._check_and_spill(list(self._words), self._matrix)
            self._matrix = np.empty((0, dim), np.float32)
        self._check_and_spill(words, values)

    def _check_and_spill(self, words: list[str], values: Floats) -> None:
        for block in row_blocks(len(values), _COPIED_ROWS):
            part = np.ascontiguousarray(values[block], "<f4")
            try:
                check_finite(part, words[block].__getitem__)
            except InputError as error:  # raised last, as it is for vectors in memory
                self._first_error = self._first_error or error
            if not self._offsets:
                self._append(part)

    def _append(self, values: Floats) -> None:
        folder = self._output.resolve().parent
        with write_errors(self._output, folder):
            if self._copy is None:
                self._copy = self._stack.enter_context(TemporaryFile(buffering=0, dir=folder))  # noqa: SIM115
            waiting = values.data.cast("B")
            while waiting:
                waiting = waiting[self._copy.write(waiting) :]

    def _collected(self, matrix: Floats) -> Vectors:
        if not self._is_large:
            return super()._collected(matrix)
        if self._first_error:
            raise self._first_error
        words, dim = list(self._words), matrix.shape[1]
        if self._copy:
            stored = _StoredRows(self.name, self._copy, 4 * dim * np.arange(len(words)), dim, None)
        else:
            file = self._stack.enter_context(FileIO(self.name))
            stored = _StoredRows(self.name, file, np.concatenate(self._offsets), dim, self._stamp)
        return lazy.LazyVectors(words, dim, stored.fetch)


class _StoredRows:
    """Rows of float32 values at increasing `offsets` of a `file`, whose `stamp` must not change.

    The file is read and not mapped. A mapped file counts toward the process's memory, and crashes
    the process if someone shortens it.
    """

    def __init__(
        self, name: str, file: FileIO, offsets: Ints, dim: int, stamp: tuple[int, int, int] | None
    ) -> None:
        self._name = name
        self._file = file
        self._offsets = offsets
        self._dim = dim
        self._stamp = stamp
        self._lock = threading.Lock()

    def fetch(self, rows: Ints) -> Floats:
        order = np.argsort(rows, kind="stable")
        starts = self._offsets[rows[order]]
        width = 4 * self._dim
        breaks = (np.diff(starts) > width + _GAP_BYTES) | (np.diff(starts // _RUN_BYTES) > 0)
        out = np.empty((len(rows), self._dim), "<f4")
        buffer = np.empty(_RUN_BYTES + width, np.uint8)
        for first, stop in pairwise([0, *(np.flatnonzero(breaks) + 1).tolist(), len(rows)]):
            start = int(starts[first])
            if stop == first + 1:
                self._read(start, out[order[first]])
            else:
                run = buffer[: starts[stop - 1] + width - start]
                self._read(start, run)
                out[order[first:stop]] = rows_at(run.data, starts[first:stop] - start, self._dim)
        if self._stamp and self._stamp != _stamp(os.fstat(self._file.fileno())):
            raise self._changed()
        return out.astype(np.float32, copy=False)

    def _read(self, start: int, into: np.ndarray) -> None:
        waiting = into.data.cast("B")
        try:
            with self._lock:
                self._file.seek(start)
                while waiting and (count := self._file.readinto(waiting)):
                    waiting = waiting[count:]
        except OSError as error:
            raise InputError(f"cannot read {self._name}: {error.strerror}") from error
        if waiting:
            raise self._changed()

    def _changed(self) -> InputError:
        return InputError(f"{self._name} changed while it was being read; run the command again")
