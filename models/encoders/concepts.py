"""Settles each of a glossary's concepts in closed form, by sparse least squares."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from lexspec.data import Floats
from lexspec.data.base.arrays import indicator, without
from lexspec.data.encoders.texts import WORD, shorter_spans
from lexspec.data.words.abbreviations import is_abbreviation
from lexspec.models.encoders.pair_sampler import PairSampler

_ABBREVIATION_SAY = 0.02  # its letters tell little of what a concept means
_LONGEST_PART = 10  # words


def _uses_within(terms: Sequence[str]) -> Floats:
    """How often each of the `terms` stands in the others, as whole words."""
    phrases = [tuple(WORD.findall(term.lower())) for term in terms]
    parts = Counter(span for words in set(phrases) for span in shorter_spans(words, _LONGEST_PART))
    return np.array([parts[words] for words in phrases], np.float32)


def settled(sampler: PairSampler, vectors: Floats, spread: float) -> Floats:
    """The terms' `vectors`, with those of each concept of `sampler` drawn together.

    Term i solves `spread` * say_i * (x_i - v_i) + sum over its synonyms j of (x_i - x_j) = 0. So a
    concept gathers where its common, spelled-out terms are. The right side of a one-way rule is
    not drawn to the left.
    """
    rows = np.flatnonzero(sampler.concepts >= 0)
    result = vectors.copy()
    if not len(rows):
        return result
    links = without(indicator(sampler.synonyms.weights), sparse.csr_array(sampler.one_way.T))
    links = links[rows][:, rows].astype(np.float64)
    spelled_out = np.array([not is_abbreviation(sampler.terms[row]) for row in rows])
    # Where a term is part of longer ones, to move it would move them too, unlisted ones included.
    say = sampler.term_weights[rows] * (1 + _uses_within(sampler.terms)[rows])
    say = np.where(spelled_out, say, _ABBREVIATION_SAY)
    concepts = sampler.concepts[rows]
    anchors = spread * say / np.bincount(concepts, say)[concepts]
    system = sparse.csc_array(sparse.diags_array(anchors + links.sum(axis=1)) - links)
    result[rows] = splu(system).solve(anchors[:, None] * vectors[rows])
    return result
