"""A short list's edit: its own words and their forms turn, and no other word does."""

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import entry_rows, pair_matrix
from lexspec.models.gentle.families import followers, same_case
from lexspec.models.gentle.settle import Goals, Pulls, other_senses
from lexspec.models.gentle.terms import Terms
from lexspec.models.kernels.backend import Backend, pair_dots

# An antonym phrase this near holds the word itself, as `not cheap` does.
_CONTAINS = 0.6
# The same last letter counts as much as this cosine between two forms' offsets from their lemmas.
_LIKE_FORMS = 0.4


def edit_listed(
    terms: Terms,
    graph: Sparse,
    goals: Goals,
    guard: float,
    language: str,
    form_cosine: float,
    backend: Backend,
) -> tuple[Ints, Floats, int]:
    """The rows of the listed words and then their forms, what to add to their unit vectors, and
    how many are forms.

    Row i of `graph` holds the pairs that move word i. A phrase stays where its words put it, since
    that is where a query will look for it.
    """
    vectors = terms.vectors
    nodes = np.union1d(entry_rows(graph), graph.indices)
    before = terms.points(nodes)
    pulls = Pulls.of(sparse.csr_array(graph[nodes][:, nodes]))
    is_word = nodes < len(vectors)
    is_phrase = ~is_word & (nodes < len(vectors) + terms.phrases)
    filled = np.asarray(before.any(axis=1))
    cosines = pair_dots(before, pulls.movers, pulls.partners)
    itself = is_phrase[pulls.partners] & (pulls.signs < 0) & (cosines > _CONTAINS)
    pulls = pulls.where(
        filled[pulls.movers] & filled[pulls.partners] & ~is_phrase[pulls.movers] & ~itself
    )
    listed = nodes[is_word]
    forms, owners = followers(vectors, listed, language, form_cosine)
    rows = np.r_[listed, forms]
    after = before.copy()
    avoided = guard * other_senses(before, pulls, vectors.matrix, rows, backend) if guard else None
    goals.settle(after, pulls, avoided)

    shifts = (after - before)[is_word]
    heads = np.r_[np.arange(len(listed)), owners]
    before = terms.points(rows)
    after = unit_rows(before + shifts[heads])
    followed = after.copy()
    between_words = pulls.where(is_word[pulls.movers] & is_word[pulls.partners])
    words = [vectors.words[row] for row in rows.tolist()]
    goals.settle(after, _matching_forms(words, before, heads, between_words))
    moved = shifts[heads].any(axis=1) | (after != followed).any(axis=1)
    return rows, (after - before) * moved[:, None], len(forms)


def _matching_forms(words: list[str], points: Floats, heads: Ints, pulls: Pulls) -> Pulls:
    """A pair's forms make a pair too, if they differ from their lemmas in the same way: `sofas`
    and `couches`, or `won` and `lost`."""
    size = len(points)
    alike = [same_case(word, words[head]) for word, head in zip(words, heads.tolist(), strict=True)]
    forms = np.flatnonzero(np.array(alike, bool) & (heads != np.arange(size)))
    members = pair_matrix(heads[forms], forms, (size, size))
    signs = pair_matrix(pulls.movers, pulls.partners, (size, size), pulls.signs)
    crossed = Pulls.of(sparse.csr_array(members.T @ signs @ members))
    offsets = unit_rows(points - points[heads])
    endings = np.array([word[-1:] for word in words], str)
    likeness = pair_dots(offsets, crossed.movers, crossed.partners)
    likeness += _LIKE_FORMS * (endings[crossed.movers] == endings[crossed.partners])
    order = np.argsort(-likeness, kind="stable")
    crossed = crossed.where(order[likeness[order] >= _LIKE_FORMS / 2])
    nearest, nearest_back = [
        np.unique(own.astype(np.int64) * size + heads[other], return_index=True)[1]
        for own, other in ((crossed.movers, crossed.partners), (crossed.partners, crossed.movers))
    ]
    return crossed.where(np.intersect1d(nearest, nearest_back))
