"""Which documents of an index a taught model gives other vectors."""

from collections.abc import Sequence

import numpy as np

from lexspec.data import Encoder, Floats, InputError, Ints
from lexspec.data.base.arrays import row_blocks, row_lengths
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.roles import search_vectors
from lexspec.evaluation.words.rated import pair_scores

_ROUNDING = 1e-6
_TEXTS_PER_BLOCK = 8192


def compared(before: Floats, after: Floats) -> tuple[Floats, np.ndarray]:
    """Each pair of rows' cosine, and whether the two differ by more than rounding."""
    differ = np.abs(before - after).max(axis=1) > _ROUNDING * row_lengths(before)
    cosines = pair_scores(before, after)
    return np.where(differ, cosines, 1), differ


def both_indexes(before: Encoder, after: Encoder, texts: Sequence[str]) -> tuple[Floats, Floats]:
    """The vectors of the documents `texts` from `before` and from `after`. Where the two differ
    only in their tokenizers, a text that they read alike is encoded once."""
    old = search_vectors(before, texts, "document")
    retokenized = _retokenized(before, after, texts)
    if retokenized is None:
        return old, _of_same_width(old, search_vectors(after, texts, "document"))
    new = old.copy()
    new[retokenized] = search_vectors(after, [texts[at] for at in retokenized], "document")
    return old, new


def changed_documents(
    before: Encoder, after: Encoder, texts: Sequence[str], *, cosines: bool
) -> tuple[Ints, Floats | None]:
    """The positions of the `texts` to which `before` and `after` give other vectors. With
    `cosines`, also the cosine of each one's two vectors, for which they must be encoded."""
    retokenized = _retokenized(before, after, texts)
    if retokenized is not None and not cosines:
        return retokenized, None
    suspects = np.arange(len(texts)) if retokenized is None else retokenized
    found = np.ones(len(suspects), np.float32)
    differ = np.zeros(len(suspects), bool)
    for block in row_blocks(len(suspects), _TEXTS_PER_BLOCK):
        some = [texts[at] for at in suspects[block]]
        old, new = (search_vectors(encoder, some, "document") for encoder in (before, after))
        found[block], differ[block] = compared(old, _of_same_width(old, new))
    return suspects[differ], found[differ] if cosines else None


def _of_same_width(old: Floats, new: Floats) -> Floats:
    if old.shape != new.shape:
        raise InputError(
            f"one encoder has {old.shape[1]} dimensions and the other {new.shape[1]}, "
            "so every document must be encoded again"
        )
    return new


def _retokenized(before: Encoder, after: Encoder, texts: Sequence[str]) -> Ints | None:
    """The positions of the `texts` that two transformers with the same weights split into other
    tokens. It is None for any other two encoders."""
    if not isinstance(before, TransformerEncoder) or not isinstance(after, TransformerEncoder):
        return None
    if not before.has_network_of(after):
        return None
    pairs = zip(
        before.token_ids(texts, "document"), after.token_ids(texts, "document"), strict=True
    )
    return np.flatnonzero([old != new for old, new in pairs])
