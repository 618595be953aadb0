"""Co-occurrence counts, in memory and on disk."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import Ints, Sparse, row_blocks
from lexspec.data.base.errors import InputError
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.files import atomic_folder, file_crc

FORMAT_VERSION = 1
# Weights are whole multiples of 1 / UNIT, which every distance up to 22 divides. Integer sums are
# the same in any order, so neither shards, threads nor the memory budget change a count.
UNIT = 232_792_560

_ARRAYS = {"starts": "<i8", "columns": "<i4", "weights": "<i8"}


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    """X[i, j] sums 1 / distance between `words` i and j. X is symmetric, so only its lower
    `triangle` is kept."""

    words: list[str]
    triangle: Sparse

    @property
    def nonzeros(self) -> int:
        return 2 * self.triangle.nnz - int(np.count_nonzero(self.triangle.diagonal()))

    @property
    def matrix(self) -> Sparse:
        return sparse.csr_array(self.triangle + sparse.tril(self.triangle, k=-1).T)

    def occur_together(self, left: Ints, right: Ints) -> np.ndarray:
        """Whether each word in the rows `left` ever stands near its partner in `right`."""
        if not len(left):
            return np.zeros(0, bool)
        return np.asarray(self.triangle[np.maximum(left, right), np.minimum(left, right)] > 0)


def _checksums(folder: Path) -> dict[str, int]:
    return {name: file_crc(folder / name) for name in _ARRAYS}


@dataclass(frozen=True)
class StoredCounts:
    """A folder with the triangle's CSR arrays as raw files, which are read a few rows at a time."""

    folder: Path
    n_words: int
    entries: int

    @classmethod
    def open(cls, folder: Path) -> "StoredCounts":
        """Open the counts in `folder`. Check them first, because the kernels check no bounds."""
        try:
            described = json.loads((folder / "counts.json").read_text("utf-8"))
            check_version(folder, described["version"], FORMAT_VERSION)
            stored = cls(folder, described["words"], described["entries"])
            if stored._is_whole(described.get("crc32")):
                return stored
        except InputError:
            raise
        except (OSError, KeyError, TypeError, ValueError):
            pass
        raise InputError(f"{folder} is damaged; delete it and it will be counted again")

    def _is_whole(self, checksums: dict[str, int] | None) -> bool:
        sizes = [(self.folder / name).stat().st_size for name in _ARRAYS]
        if sizes != [8 * (self.n_words + 1), 4 * self.entries, 8 * self.entries]:
            return False
        return self._is_triangle() if checksums is None else checksums == _checksums(self.folder)

    def _is_triangle(self) -> bool:
        """All that can be checked of counts from lexspec 0.1, which have no checksums."""
        starts = self.array("starts", 0, self.n_words + 1)
        if starts[0] != 0 or starts[-1] != self.entries or (starts[1:] < starts[:-1]).any():
            return False
        for block in row_blocks(self.entries, 1 << 20):
            rows = np.searchsorted(starts, np.arange(block.start, block.stop), side="right") - 1
            columns = self.array("columns", block.start, block.stop)
            weights = self.array("weights", block.start, block.stop)
            ascending = (np.diff(columns) > 0) | (np.diff(rows) > 0)
            if not (ascending.all() and ((columns >= 0) & (columns <= rows) & (weights > 0)).all()):
                return False
        return True

    @classmethod
    def write(cls, folder: Path, pieces: Iterable[tuple[Ints, Ints, Ints]]) -> "StoredCounts":
        """`pieces` are consecutive rows: their lengths, columns and weights."""
        with atomic_folder(folder) as temporary:
            temporary.mkdir()
            lengths: list[Ints] = [np.zeros(1, np.int64)]
            with (
                (temporary / "columns").open("wb") as columns,
                (temporary / "weights").open("wb") as weights,
            ):
                for piece in pieces:
                    lengths.append(piece[0])
                    columns.write(piece[1].astype(_ARRAYS["columns"], copy=False).data)
                    weights.write(piece[2].astype(_ARRAYS["weights"], copy=False).data)
            starts = np.cumsum(np.concatenate(lengths), dtype=_ARRAYS["starts"])
            (temporary / "starts").write_bytes(starts.data)
            described = {
                "version": FORMAT_VERSION,
                "words": len(starts) - 1,
                "entries": int(starts[-1]),
                "crc32": _checksums(temporary),
            }
            (temporary / "counts.json").write_text(json.dumps(described), "utf-8")
        return cls(folder, len(starts) - 1, int(starts[-1]))

    def array(self, name: str, first: int, stop: int) -> Ints:
        kind = np.dtype(_ARRAYS[name])
        return np.fromfile(self.folder / name, kind, stop - first, offset=first * kind.itemsize)

    def rows(self, first: int, stop: int) -> Sparse:
        starts = self.array("starts", first, stop + 1)
        span = int(starts[0]), int(starts[-1])
        parts = (
            self.array("weights", *span),
            self.array("columns", *span),
            (starts - span[0]).astype("i4"),
        )
        return sparse.csr_array(parts, shape=(stop - first, self.n_words))

    def nonzeros(self) -> int:
        """Of the whole symmetric matrix. A row's diagonal entry, if it has one, is its last."""
        starts, diagonal = self.array("starts", 0, self.n_words + 1), 0
        rows = np.flatnonzero(np.diff(starts))
        last = starts[rows + 1] - 1
        for block in row_blocks(self.entries, 1 << 20):
            inside = slice(*np.searchsorted(last, [block.start, block.stop]))
            columns = self.array("columns", block.start, block.stop)
            diagonal += int((columns[last[inside] - block.start] == rows[inside]).sum())
        return 2 * self.entries - diagonal

    def load(self, words: list[str]) -> Cooccurrence:
        values = np.empty(self.entries, np.float32)
        for block in row_blocks(self.entries, 1 << 20):
            values[block] = self.array("weights", block.start, block.stop) / UNIT
        starts = self.array("starts", 0, self.n_words + 1)
        starts = starts.astype(np.int32) if self.entries < 2**31 else starts
        parts = values, self.array("columns", 0, self.entries), starts
        return Cooccurrence(words, sparse.csr_array(parts, shape=(self.n_words, self.n_words)))
