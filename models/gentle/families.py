"""Which words move together: a lemma, its inflections and their capitalized spellings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexspec.data import Floats, Ints, Vectors
from lexspec.data.base.arrays import centered, pair_matrix, row_blocks
from lexspec.data.lexicons.forms import forms_among, lemmas, parents
from lexspec.models.kernels.backend import Array, Backend, NumpyBackend

_BLOCK_WORDS = 16_384
_LONGEST_CHAIN = 4  # Meetings, meetings, meeting, meet
# A listed word's own lemma, or another form of that, must be this near to follow it.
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
class Kinship:
    """Each row's parent by the dictionary, and their cosine after centering."""

    parents: Ints
    cosines: Floats

    @classmethod
    def of(cls, vectors: Vectors, language: str, center: Floats) -> "Kinship":
        found = parents(vectors.words, language)
        forms = np.flatnonzero(found != np.arange(len(found)))
        cosines = np.ones(len(found), np.float32)
        cosines[forms] = _cosines(vectors.matrix, forms, found[forms], center)
        return cls(found, cosines)

    def heads(self, form_cosine: float, apart: Ints) -> Ints:
        """The row that each one moves with. The vectors overrule the dictionary: under
        `form_cosine`, `parted` is no form of `part`. The rows `apart` are no one's forms."""
        rows = np.arange(len(self.parents))
        steps = np.where(self.cosines >= form_cosine, self.parents, rows)
        steps[apart] = apart
        heads = rows
        for _ in range(_LONGEST_CHAIN):
            heads = steps[heads]
        return np.where(steps[heads] == heads, heads, rows)


@dataclass(frozen=True, eq=False)
class Families:
    """`heads` holds the row that each word moves with."""

    vectors: Vectors
    heads: Ints

    @cached_property
    def inflected(self) -> np.ndarray:
        """True for a head, and for its forms in the same case. `Apple` says little of apples."""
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
        """The rows in these families, and for each the position of its head in `heads`."""
        order, starts = self._by_head
        sizes = starts[heads + 1] - starts[heads]
        owners = np.repeat(np.arange(len(heads)), sizes)
        ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        return order[starts[heads][owners] + ranks], owners

    def pooled(self, heads: Ints, center: Floats, pool: float) -> Floats:
        """Each head's centered vector, after adding its k inflections at `pool` / sqrt(k) each."""
        out = np.empty((len(heads), self.vectors.dim), np.float32)
        for block in row_blocks(len(heads), _BLOCK_WORDS):
            rows, owners = self.members(heads[block])
            given = self.vectors.matrix[rows]
            out[block] = self.pool_members(given, rows, owners, center, pool, NumpyBackend())
        return out

    def pool_members(
        self, given: Array, rows: Ints, owners: Ints, center: Array, pool: float, backend: Backend
    ) -> Array:
        """As `pooled`, from what `members` returns and the vectors of those `rows`."""
        taken = np.flatnonzero(self.inflected[rows])
        rows = rows[taken]
        owners = owners[taken]
        counts = np.maximum(np.bincount(owners) - 1, 1)
        weights = np.where(self.heads[rows] == rows, 1, pool / np.sqrt(counts[owners]))
        mix = pair_matrix(owners, np.arange(len(rows)), (len(counts), len(rows)), weights)
        return backend.centered(backend.sums(mix, backend.unit_rows(given[taken])), center)


def followers(
    vectors: Vectors, listed: Ints, language: str, form_cosine: float
) -> tuple[Ints, Ints]:
    """The other rows that are forms of the `listed` ones, and their positions in `listed`.

    An inflection always counts. One with a dictionary entry of its own, such as `fixed`, needs half
    of `form_cosine` with the listed word. A spelling in another case is often a name, and needs one
    and a half times that cosine, or twice if it is inflected too.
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
