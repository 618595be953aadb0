"""The listed words' moves, and how a whole vocabulary follows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_blocks, row_lengths
from lexspec.data.derived.lazy import derived
from lexspec.data.storage.archives import pack_words, unpack_words
from lexspec.data.words.vocabulary import rows_among
from lexspec.models.gentle.families import Families, Kinship, followers
from lexspec.models.kernels.backend import Array, Backend, NumpyBackend

PROBED_CELLS = 24
# Most files put their common words first. Those past this row consult fewer of the map's cells.
COMMON_ROWS = 200_000
RARE_CELLS = 6

_BLOCK_WORDS = 16_384
_CAPITALIZE_NOUNS = ("de", "lb")


class Trend(Protocol):
    """What a `WordMap` knows of the words that are in no pair, on one device."""

    @property
    def center(self) -> Array: ...

    @property
    def linear(self) -> Array: ...

    def destinations(self, points: Array, cells: int) -> Array: ...


class Map(Protocol):
    """A `WordMap`."""

    @property
    def center(self) -> Floats: ...

    def placed(self, backend: Backend) -> Trend: ...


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

    def carry(
        self,
        vectors: Vectors,
        word_map: Map,
        families: Families | None = None,
        backend: Backend | None = None,
        common_rows: int | None = None,
    ) -> Vectors:
        """Every word of `vectors`, moved. `families` saves finding them again. `common_rows`
        replaces `COMMON_ROWS`, to measure what that costs."""
        common_rows = COMMON_ROWS if common_rows is None else common_rows
        backend = backend or NumpyBackend()
        positions = self._positions(vectors)
        families = families or Families(vectors, self.heads(vectors, word_map.center))
        if self.only_listed:
            positions = np.where(positions >= 0, positions, positions[families.heads])
            rows = np.flatnonzero(positions >= 0)
            return shifted(vectors, rows, self.shifts[positions[rows]])
        trend = word_map.placed(backend)

        def moved(rows: Ints) -> Floats:
            heads = np.unique(families.heads[rows])
            out = np.empty((len(rows), vectors.dim), np.float32)
            for block in row_blocks(len(heads), _BLOCK_WORDS):
                own = heads[block]
                members, values = self._moved_families(
                    families, own, positions[own], own < common_rows, trend, backend
                )
                order = np.argsort(members)
                at = order[np.searchsorted(members, rows, sorter=order) % len(order)]
                found = members[at] == rows
                if found.all():
                    return values[at]
                out[found] = values[at[found]]
            return out

        return derived(vectors, moved)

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
        positions = np.full(len(vectors), -1)
        rows = list(rows_among(vectors.words, index))
        positions[rows] = [index[vectors.words[row]] for row in rows]
        return positions

    def _moved_families(
        self,
        families: Families,
        heads: Ints,
        positions: Ints,
        common: np.ndarray,
        trend: Trend,
        backend: Backend,
    ) -> tuple[Ints, Floats]:
        """The rows in the families of `heads`, and their new vectors."""
        vectors = families.vectors
        rows, owners = families.members(heads)
        given = backend.put(vectors.matrix[rows])
        starts = families.pool_members(given, rows, owners, trend.center, self.pool, backend)
        names = are_names(vectors.words, heads, self.language)
        shares = (self.share * np.where(names, self.name_share, 1)).astype(np.float32)
        unlisted = (positions < 0) & (shares > 0)
        ends = backend.xp.asarray(starts, copy=True)
        for chosen, cells in ((common, PROBED_CELLS), (~common, RARE_CELLS)):
            if len(mapped := np.flatnonzero(unlisted & chosen)):
                points = starts[mapped]
                steps = trend.destinations(points, cells)
                steps -= points
                steps *= backend.put(shares[mapped, None])
                steps += points
                ends[mapped] = steps
        listed = np.flatnonzero(positions >= 0)
        ends[listed] += backend.put(self.shifts[positions[listed]])
        moved = backend.unit_rows(ends)[owners]

        forms = np.flatnonzero(np.bincount(owners)[owners] > 1)
        owners = owners[forms]
        offsets = backend.centered(given[forms], trend.center) - starts[owners]
        offsets += backend.put(shares[owners, None]) * (offsets @ trend.linear)
        offsets[np.flatnonzero(families.inflected[rows[forms]])] *= self.form_offset
        moved[forms] = backend.unit_rows(moved[forms] + offsets)
        moved[~given.any(axis=1)] = 0
        return rows, backend.get(moved)


def shifted(vectors: Vectors, rows: Ints, shifts: Floats) -> Vectors:
    """With `shifts` added to the directions of `rows`. Every length stays, and so does each bit of
    a row that does not move."""
    moving = shifts.any(axis=1)
    given = vectors.matrix[rows[moving]]
    turned = row_lengths(given)[:, None] * unit_rows(unit_rows(given) + shifts[moving])
    positions = np.full(len(vectors), -1)
    positions[rows[moving]] = np.arange(len(turned))

    def edited(asked: Ints) -> Floats:
        matrix = vectors.matrix[asked]
        own = positions[asked]
        matrix[own >= 0] = turned[own[own >= 0]]
        return matrix

    return derived(vectors, edited)
