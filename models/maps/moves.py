"""The part of a map that knows words: each listed word's own move, which its forms share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.data.base.arrays import row_blocks, row_lengths
from lexspec.data.derived.lazy import derived
from lexspec.data.storage.archives import pack_words, unpack_words
from lexspec.data.words.vocabulary import rows_among
from lexspec.models.kernels.backend import Backend, NumpyBackend
from lexspec.models.maps.families import Families, ParentLinks, forms_of_listed

PROBED_CELLS = 24  # how many of the map's nearest cells a word consults
# Most files put their common words first. Those past this row consult fewer of the map's cells.
COMMON_ROWS = 200_000
RARE_CELLS = 6

_BLOCK_WORDS = 16_384
_CAPITALIZE_NOUNS = ("de", "lb")


class Map(Protocol):
    """What `Moves` needs of the `WordMap` that holds it."""

    @property
    def center(self) -> Floats: ...

    def placed(self, backend: Backend) -> Any: ...


def are_names(words: list[str], rows: Ints, language: str) -> np.ndarray:
    """Return whether each of the `rows` is taken for a name, which a capital letter marks. In a
    language that capitalizes every noun, none is."""
    if language in _CAPITALIZE_NOUNS:
        return np.zeros(len(rows), bool)
    return np.array([words[row][:1].isupper() for row in rows.tolist()], bool)


@dataclass(frozen=True, kw_only=True, eq=False)
class Moves:
    """`shifts` has the move of each of `words`.

    With `only_listed`, only these words and their forms move, and the last `forms` entries of
    `words` are forms of the earlier ones. The other fields are settings of the recommended model,
    and are explained in conf/model/diffusion_gentle.yaml; `share` is its `map_share`.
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

    def apply(
        self,
        vectors: Vectors,
        word_map: Map,
        families: Families | None = None,
        backend: Backend | None = None,
        common_rows: int | None = None,
    ) -> Vectors:
        """Return `vectors` with listed words moved by their shifts, and others by `word_map`.

        Pass `families` if they are already known. `common_rows` overrides `COMMON_ROWS`, so that a
        benchmark can measure its effect.
        """
        common_rows = COMMON_ROWS if common_rows is None else common_rows
        backend = backend or NumpyBackend()
        positions = self._positions(vectors)
        families = families or Families(vectors, self.heads(vectors, word_map.center))
        if self.only_listed:
            positions = np.where(positions >= 0, positions, positions[families.heads])
            rows = np.flatnonzero(positions >= 0)
            return shifted(vectors, rows, self.shifts[positions[rows]])
        placed = word_map.placed(backend)

        def moved(rows: Ints) -> Floats:
            heads = np.unique(families.heads[rows])
            out = np.empty((len(rows), vectors.dim), np.float32)
            for block in row_blocks(len(heads), _BLOCK_WORDS):
                own = heads[block]
                members, values = self._moved_families(
                    families, own, positions[own], own < common_rows, placed, backend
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
        """Return the row of each word's family head. `center` is the map's."""
        positions = self._positions(vectors)
        listed = np.flatnonzero((positions >= 0) & (positions < len(self.words) - self.forms))
        if not self.only_listed:
            return ParentLinks.of(vectors, self.language, center).heads(self.form_cosine, listed)
        heads = np.arange(len(vectors))
        forms, owners = forms_of_listed(vectors, listed, self.language, self.form_cosine)
        heads[forms] = listed[owners]
        return heads

    def _positions(self, vectors: Vectors) -> Ints:
        """Return each word's position in `self.words`, or -1."""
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
        placed: Any,
        backend: Backend,
    ) -> tuple[Ints, Floats]:
        """Return the rows in the families of `heads`, and their new vectors."""
        vectors = families.vectors
        rows, owners = families.members(heads)
        given = backend.put(vectors.matrix[rows])
        starts = families.pool_members(given, rows, owners, placed.center, self.pool, backend)
        names = are_names(vectors.words, heads, self.language)
        shares = (self.share * np.where(names, self.name_share, 1)).astype(np.float32)
        unlisted = (positions < 0) & (shares > 0)
        ends = backend.xp.asarray(starts, copy=True)
        for chosen, cells in ((common, PROBED_CELLS), (~common, RARE_CELLS)):
            if len(mapped := np.flatnonzero(unlisted & chosen)):
                points = starts[mapped]
                steps = placed.destinations(points, cells)
                steps -= points
                steps *= backend.put(shares[mapped, None])
                steps += points
                ends[mapped] = steps
        listed = np.flatnonzero(positions >= 0)
        ends[listed] += backend.put(self.shifts[positions[listed]])
        moved = backend.unit_rows(ends)[owners]

        # In a family of several words, each keeps some of its difference from the family's vector.
        forms = np.flatnonzero(np.bincount(owners)[owners] > 1)
        owners = owners[forms]
        offsets = backend.centered(given[forms], placed.center) - starts[owners]
        offsets += backend.put(shares[owners, None]) * (offsets @ placed.linear)
        offsets[np.flatnonzero(families.inflected[rows[forms]])] *= self.form_offset
        moved[forms] = backend.unit_rows(moved[forms] + offsets)
        moved[~given.any(axis=1)] = 0
        return rows, backend.get(moved)


def shifted(vectors: Vectors, rows: Ints, shifts: Floats) -> Vectors:
    """Return `vectors` with `shifts` added to the directions of `rows`.

    Every length is kept, and a row that does not move keeps its exact values.
    """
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
