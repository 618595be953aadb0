"""How a static model's new rows are made up of its old ones and of the terms' corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Sparse
from lexspec.data.base.arrays import pair_matrix
from lexspec.data.encoders import StaticEncoder
from lexspec.data.encoders.own_tokens import case_variants, ignores_case, with_own_tokens
from lexspec.models.encoders.pair_sampler import PairSampler


@dataclass(frozen=True, eq=False)
class TermRows:
    """A fit's table has the model's rows, and then a correction for each term in `corrected`."""

    tokenizer: Any
    rows: Ints  # of the terms' own tokens, in the new model
    owners: Ints  # the term of each of those, of which it may be a variant in case
    corrected: Ints
    token_bags: Sparse  # the new model's rows, as sums of the fit's
    term_bags: Sparse  # the sampler's terms, likewise

    @classmethod
    def of(
        cls, encoder: StaticEncoder, sampler: PairSampler, chosen: Ints, varied: np.ndarray
    ) -> "TermRows":
        """Gives `encoder` a token for the `chosen` terms of `sampler`, and for the variants in
        case of those that are marked as `varied`."""
        spellings = [(sampler.terms[term], term) for term in chosen.tolist()]
        if not ignores_case(encoder.tokenizer):
            spellings += [
                (variant, term)
                for text, term in spellings
                if varied[term]
                for variant in case_variants(text)
            ]
        tokenizer = encoder.tokenizer
        spelling_of: dict[int, tuple[str, int]] = {}
        if spellings:
            tokenizer, ids = with_own_tokens(tokenizer, [text for text, _ in spellings])
            for row, spelling in zip(ids, spellings, strict=True):
                if row is not None:
                    spelling_of.setdefault(row, spelling)
        rows = np.array(list(spelling_of), np.int64)
        owners = np.array([term for _, term in spelling_of.values()], np.int64)
        corrected = np.unique(owners)
        corrections = _ones(
            corrected, np.arange(len(corrected)), len(sampler.terms), len(corrected)
        )
        pieces = encoder.bags([text for text, _ in spelling_of.values()])
        own = sparse.hstack([pieces, corrections[owners]], format="csr")
        size = max(len(encoder.rows), int(rows.max(initial=0)) + 1)
        others = np.setdiff1d(np.arange(len(encoder.rows)), rows)
        placed = _ones(rows, np.arange(len(rows)), size, len(rows)) @ own
        token_bags = sparse.csr_array(_ones(others, others, size, own.shape[1]) + placed)
        term_bags = sparse.hstack([encoder.bags(sampler.terms), corrections], format="csr")
        return cls(tokenizer, rows, owners, corrected, token_bags, sparse.csr_array(term_bags))


def _ones(rows: Ints, columns: Ints, height: int, width: int) -> Sparse:
    return pair_matrix(rows, columns, (height, width))


def with_spellings(
    encoder: StaticEncoder, spellings: Sequence[str], vectors: Floats
) -> StaticEncoder:
    """Return a copy of `encoder` with a token for each of the `spellings`, which has its row of
    `vectors`. Where spellings share a token, the first decides."""
    tokenizer, rows = with_own_tokens(encoder.tokenizer, spellings)
    added = max(tokenizer.get_vocab_size() - len(encoder.rows), 0)
    table = np.pad(encoder.matrix, ((0, added), (0, 0)))
    for row, vector in reversed(list(zip(rows, vectors, strict=True))):
        if row is not None:
            table[row] = vector
    return encoder.with_matrix(table, tokenizer)
