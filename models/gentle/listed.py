"""`scope=listed`: move the words of a short list and their forms, and no other word."""

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import entry_rows, pair_matrix
from lexspec.models.gentle.settle import Goals, Pulls, other_senses
from lexspec.models.gentle.terms import Terms
from lexspec.models.kernels.backend import Backend, pair_dots
from lexspec.models.maps.families import forms_of_listed, same_case

# An antonym phrase with this cosine probably contains the word itself, as `not cheap` does.
_CONTAINS_COSINE = 0.6
# Two forms match if they differ from their lemmas in a similar direction. This is added to that
# cosine if they end in the same letter.
_SAME_ENDING_BONUS = 0.4


def edit_listed(
    terms: Terms,
    graph: Sparse,
    goals: Goals,
    guard: float,
    language: str,
    form_cosine: float,
    backend: Backend,
) -> tuple[Ints, Floats, int]:
    """Return the rows to move, what to add to their unit vectors, and how many of them are forms.

    The listed words come first, and then their forms. Row i of `graph` holds the pairs that move
    word i. A phrase does not move, because a query will compose it from its words again.
    """
    vectors = terms.vectors
    nodes = np.union1d(entry_rows(graph), graph.indices)
    before = terms.points(nodes)
    pulls = Pulls.of(sparse.csr_array(graph[nodes][:, nodes]))
    is_word = nodes < len(vectors)
    is_phrase = ~is_word & (nodes < len(vectors) + terms.phrases)
    nonzero = np.asarray(before.any(axis=1))
    cosines = pair_dots(before, pulls.movers, pulls.partners)
    contains_word = is_phrase[pulls.partners] & (pulls.signs < 0) & (cosines > _CONTAINS_COSINE)
    pulls = pulls.where(
        nonzero[pulls.movers] & nonzero[pulls.partners] & ~is_phrase[pulls.movers] & ~contains_word
    )
    listed = nodes[is_word]
    forms, owners = forms_of_listed(vectors, listed, language, form_cosine)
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
    """Return pairs between the forms of paired words, such as `sofas` and `couches`.

    Two forms are paired if they differ from their lemmas in the same way, as `won` and `lost` do.
    """
    size = len(points)
    alike = [same_case(word, words[head]) for word, head in zip(words, heads.tolist(), strict=True)]
    forms = np.flatnonzero(np.array(alike, bool) & (heads != np.arange(size)))
    members = pair_matrix(heads[forms], forms, (size, size))
    signs = pair_matrix(pulls.movers, pulls.partners, (size, size), pulls.signs)
    crossed = Pulls.of(sparse.csr_array(members.T @ signs @ members))
    offsets = unit_rows(points - points[heads])
    endings = np.array([word[-1:] for word in words], str)
    likeness = pair_dots(offsets, crossed.movers, crossed.partners)
    likeness += _SAME_ENDING_BONUS * (endings[crossed.movers] == endings[crossed.partners])
    order = np.argsort(-likeness, kind="stable")
    crossed = crossed.where(order[likeness[order] >= _SAME_ENDING_BONUS / 2])
    nearest, nearest_back = [
        np.unique(own.astype(np.int64) * size + heads[other], return_index=True)[1]
        for own, other in ((crossed.movers, crossed.partners), (crossed.partners, crossed.movers))
    ]
    return crossed.where(np.intersect1d(nearest, nearest_back))
