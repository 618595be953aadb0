"""The listed words' moves, and how a whole vocabulary follows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.archives import pack_words, unpack_words
from lexspec.data.base.arrays import row_blocks, row_lengths
from lexspec.models.gentle.families import Families, Kinship, followers
from lexspec.models.whiten import centered

_BLOCK_WORDS = 16_384
_CAPITALIZE_NOUNS = ("de", "lb")


class Trend(Protocol):
    """What a `WordMap` knows of the words that are in no pair."""

    @property
    def center(self) -> Floats: ...

    @property
    def linear(self) -> Floats: ...

    def destinations(self, points: Floats) -> Floats: ...


def are_names(words: list[str], rows: Ints, language: str) -> np.ndarray:
    """For heads of families: capitals mark a name, except where every noun has one."""
    if language in _CAPITALIZE_NOUNS:
        return np.zeros(len(rows), bool)
    return np.array([words[row][:1].isupper() for row in rows.tolist()], bool)


@dataclass(frozen=True, kw_only=True, eq=False)
class Moves:
    """`shifts` has a row for each of `words`. With `only_listed`, no other family moves, and the
    last `forms` of the words are forms of the others.

    The other fields are the settings of `GentleDiffusion`; `share` is its `map_share`.
    """

    words: list[str]
    shifts: Floats
    only_listed: bool
    language: str
    form_cosine: float
    forms: int = 0
    share: float = 0.0
    name_share: float = 0.0
    pool: float = 0.0
    form_offset: float = 1.0

    def arrays(self) -> dict[str, Any]:
        return {**vars(self), "words": pack_words(self.words)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Moves":
        values = {name: value if value.ndim else value.item() for name, value in arrays.items()}
        values["words"] = unpack_words(arrays["words"])
        return cls(**values)

    def carry(self, vectors: Vectors, trend: Trend, families: Families | None = None) -> Vectors:
        """Every word of `vectors`, moved. `families` saves finding them again."""
        positions = self._positions(vectors)
        families = families or Families(vectors, self.heads(vectors, trend.center))
        if self.only_listed:
            positions = np.where(positions >= 0, positions, positions[families.heads])
            rows = np.flatnonzero(positions >= 0)
            return shifted(vectors, rows, self.shifts[positions[rows]])
        out = np.empty_like(vectors.matrix)
        heads = np.flatnonzero(families.heads == np.arange(len(vectors)))
        for block in row_blocks(len(heads), _BLOCK_WORDS):
            self._move_families(families, heads[block], positions[heads[block]], trend, out)
        return Vectors(vectors.words, out)

    def heads(self, vectors: Vectors, center: Floats) -> Ints:
        """The row that each word of `vectors` moves with, given the map's `center`."""
        positions = self._positions(vectors)
        listed = np.flatnonzero((positions >= 0) & (positions < len(self.words) - self.forms))
        if not self.only_listed:
            return Kinship.of(vectors, self.language, center).heads(self.form_cosine, listed)
        heads = np.arange(len(vectors))
        forms, owners = followers(vectors, listed, self.language, self.form_cosine)
        heads[forms] = listed[owners]
        return heads

    def _positions(self, vectors: Vectors) -> Ints:
        index = {word: position for position, word in enumerate(self.words)}
        return np.fromiter((index.get(word, -1) for word in vectors.words), np.int64, len(vectors))

    def _move_families(
        self, families: Families, heads: Ints, positions: Ints, trend: Trend, out: Floats
    ) -> None:
        vectors = families.vectors
        starts = families.pooled(heads, trend.center, self.pool)
        names = are_names(vectors.words, heads, self.language)
        shares = (self.share * np.where(names, self.name_share, 1)).astype(np.float32)
        mapped = np.flatnonzero((positions < 0) & (shares > 0))
        ends = starts.copy()
        ends[mapped] += shares[mapped, None] * (trend.destinations(starts[mapped]) - starts[mapped])
        ends[positions >= 0] += self.shifts[positions[positions >= 0]]
        out[heads] = unit_rows(ends, out=ends)

        rows, owners = families.members(heads)
        shared = np.bincount(owners)[owners] > 1
        forms = rows[shared]
        owners = owners[shared]
        offsets = centered(vectors.matrix[forms], trend.center) - starts[owners]
        offsets += shares[owners, None] * (offsets @ trend.linear)
        offsets[families.inflected[forms]] *= self.form_offset
        out[forms] = unit_rows(ends[owners] + offsets)
        out[rows[~vectors.matrix[rows].any(axis=1)]] = 0


def shifted(vectors: Vectors, rows: Ints, shifts: Floats) -> Vectors:
    """With `shifts` added to the directions of `rows`. Every length stays, and so does each bit of
    a row that does not move."""
    moving = shifts.any(axis=1)
    matrix = vectors.matrix.copy()
    given = matrix[rows[moving]]
    lengths = row_lengths(given)[:, None]
    matrix[rows[moving]] = lengths * unit_rows(unit_rows(given) + shifts[moving])
    return Vectors(vectors.words, matrix)
