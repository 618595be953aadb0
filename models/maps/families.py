"""Word families: a lemma with its inflections and capitalized spellings, which move together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspec.data import Floats, Ints, Vectors
from lexspec.data.base.arrays import centered, pair_matrix, row_blocks
from lexspec.data.lexicons.forms import forms_among, lemmas, parents
from lexspec.models.kernels.backend import Array, Backend, NumpyBackend

_BLOCK_WORDS = 16_384
_LONGEST_CHAIN = 4  # Meetings, meetings, meeting, meet
# If a listed word is itself an inflection, its lemma and the other forms need this cosine with it.
_SIBLING_COSINE = 0.6


def _cosines(matrix: Floats, left: Ints, right: Ints, center: Floats) -> Floats:
    found = np.empty(len(left), np.float32)
    for block in row_blocks(len(left), _BLOCK_WORDS):
        sides = (centered(matrix[rows[block]], center) for rows in (left, right))
        found[block] = np.einsum("ij,ij->i", *sides)
    return found


def same_case(first: str, second: str) -> bool:
    return (first.islower(), first.isupper()) == (second.islower(), second.isupper())


@dataclass(frozen=True, eq=False)
class ParentLinks:
    """Each word's parent in the lemmatizer's dictionary, and their cosine after centering."""

    parents: Ints
    cosines: Floats

    @classmethod
    def of(cls, vectors: Vectors, language: str, center: Floats) -> "ParentLinks":
        found = parents(vectors.words, language)
        forms = np.flatnonzero(found != np.arange(len(found)))
        cosines = np.ones(len(found), np.float32)
        cosines[forms] = _cosines(vectors.matrix, forms, found[forms], center)
        return cls(found, cosines)

    def heads(self, form_cosine: float, separate: Ints | None = None) -> Ints:
        """Return the row of each word's family head.

        A word whose cosine with its parent is under `form_cosine` is its own head, whatever the
        dictionary says: `parted` may be far from `part`. So is each of the `separate` rows.
        """
        rows = np.arange(len(self.parents))
        steps = np.where(self.cosines >= form_cosine, self.parents, rows)
        if separate is not None:
            steps[separate] = separate
        heads = rows
        for _ in range(_LONGEST_CHAIN):
            heads = steps[heads]
        return np.where(steps[heads] == heads, heads, rows)


@dataclass(frozen=True, eq=False)
class Families:
    """`heads` holds the row of each word's family head."""

    vectors: Vectors
    heads: Ints

    @cached_property
    def inflected(self) -> np.ndarray:
        """True for a head and for its forms in the same case.

        Only these shape the family's vector, because `Apple` says little about apples.
        """
        words = self.vectors.words
        forms = np.flatnonzero(self.heads != np.arange(len(words)))
        found = np.ones(len(words), bool)
        ends = zip(forms.tolist(), self.heads[forms].tolist(), strict=True)
        found[forms] = [same_case(words[form], words[head]) for form, head in ends]
        return found

    @cached_property
    def _by_head(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.heads, kind="stable")
        return order, np.searchsorted(self.heads[order], np.arange(len(order) + 1))

    def members(self, heads: Ints) -> tuple[Ints, Ints]:
        """Return the rows in these families, and for each the position of its head in `heads`."""
        order, starts = self._by_head
        sizes = starts[heads + 1] - starts[heads]
        owners = np.repeat(np.arange(len(heads)), sizes)
        ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        return order[starts[heads][owners] + ranks], owners

    def pooled(self, heads: Ints, center: Floats, pool: float) -> Floats:
        """Return each family's centered vector.

        It is the head's vector plus its k inflections, each with the weight `pool` / sqrt(k).
        """
        out = np.empty((len(heads), self.vectors.dim), np.float32)
        for block in row_blocks(len(heads), _BLOCK_WORDS):
            rows, owners = self.members(heads[block])
            given = self.vectors.matrix[rows]
            out[block] = self.pool_members(given, rows, owners, center, pool, NumpyBackend())
        return out

    def pool_members(
        self, given: Array, rows: Ints, owners: Ints, center: Array, pool: float, backend: Backend
    ) -> Array:
        """Do the work of `pooled`, given the result of `members` and the vectors of its `rows`."""
        taken = np.flatnonzero(self.inflected[rows])
        rows = rows[taken]
        owners = owners[taken]
        counts = np.maximum(np.bincount(owners) - 1, 1)
        weights = np.where(self.heads[rows] == rows, 1, pool / np.sqrt(counts[owners]))
        mix = pair_matrix(owners, np.arange(len(rows)), (len(counts), len(rows)), weights)
        return backend.centered(backend.sums(mix, backend.unit_rows(given[taken])), center)


def forms_of_listed(
    vectors: Vectors, listed: Ints, language: str, form_cosine: float
) -> tuple[Ints, Ints]:
    """Return the rows that are forms of the `listed` rows, and for each its word's position in
    `listed`.

    A plain inflection always counts. One with a dictionary entry of its own, such as `fixed`, needs
    a cosine of half `form_cosine` with the listed word. A spelling in another case is often a name,
    so it needs 1.5 times `form_cosine`, or twice if it is also inflected.
    """
    if not len(listed):
        return listed, listed
    words = vectors.words
    owners = forms_among(words, [words[row] for row in listed.tolist()], language)
    owners[listed] = -1
    rows = np.flatnonzero(owners >= 0)
    rows = rows[vectors.matrix[rows].any(axis=1)]
    owners = owners[rows]
    forms = [words[row] for row in rows.tolist()]
    heads = [words[row] for row in listed[owners].tolist()]

    def least_cosine(form: str, lemma: str, head: str, head_lemma: str) -> float:
        if lemma == head and same_case(form, head):
            return -2
        if form.lower() == head.lower():
            return 1.5 * form_cosine
        if lemma.lower() == head_lemma.lower() != head.lower():
            return max(form_cosine, _SIBLING_COSINE)
        return form_cosine * (0.5 if same_case(form, head) else 2)

    needed = list(map(least_cosine, forms, lemmas(forms, language), heads, lemmas(heads, language)))
    origin = np.zeros(vectors.dim, np.float32)
    kept = _cosines(vectors.matrix, rows, listed[owners], origin) >= needed
    return rows[kept], owners[kept]
