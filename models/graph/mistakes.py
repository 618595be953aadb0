"""The chance that a listed pair is a mistake, by which the audit ranks pairs.

`doubts` only asks which sign a pair looks like. But true opposites, such as `sit` and `stand`, look
like synonyms, because they share a hypernym and their contexts. So this module also counts paths by
their kind of link, weighs which relations list the pair, and allows for how rare mistakes are.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse, special

from lexspec.data import Floats, Ints, Lexicon, Vectors
from lexspec.data.base.arrays import without
from lexspec.data.words.relations import ANTONYM_LIKE, DIRECTED, SYNONYM_LIKE
from lexspec.models.graph.doubt import (
    PRIOR,
    Doubts,
    can_learn,
    fit_signs,
    pair_features,
    path_counts,
)

_SAME_MEANING = tuple(relation for relation in SYNONYM_LIKE if relation not in DIRECTED)
# In log-odds. They cannot be fitted, since a relation that lists a pair gives its sign away.
_AGREEMENT = 3.0  # for each further relation that lists the pair with its sign
_CONTRADICTION = 2.0  # for each that lists a pair of antonyms as meaning the same
# Paraphrases are mined from translations, and take in many true opposites.
_CURATED = tuple(relation for relation in _SAME_MEANING if relation != "paraphrase")


def mistake_chances(vectors: Vectors, lexicon: Lexicon) -> Doubts:
    """Return, for each pair that has vectors, the chance that it has the other sign.

    With too few pairs of one sign, the rate of mistakes cannot be estimated. Both signs are then
    taken as equally likely, so 0.5 means that there is no evidence.
    """
    lexicon = lexicon.align(vectors.words, keep_outside=True)
    left, right, signs, features = pair_features(vectors, lexicon)
    if not len(signs):
        return Doubts(left=left, right=right, signs=signs, doubt=np.zeros(0))
    more = _graph_features(lexicon, left, right, signs)
    features = np.column_stack([features, more])
    weights = fit_signs(features, signs, np.r_[PRIOR, np.zeros(more.shape[1])])
    odds = -signs * (features @ weights)
    listing_odds, outweighed = _listings(lexicon, left, right, signs)
    odds += listing_odds
    if can_learn(signs):
        # Mistakes are rare in general, but not among the outweighed antonyms.
        for ordinary in (signs > 0, (signs < 0) & ~outweighed):
            odds[ordinary] += special.logit(_mistake_rate(odds[ordinary]))
    return Doubts(left=left, right=right, signs=signs, doubt=special.expit(odds))


def _listings(lexicon: Lexicon, left: Ints, right: Ints, signs: Floats) -> tuple[Floats, Any]:
    """Return the log-odds that each pair's relations add, and which antonyms are outweighed.

    Antonyms are outweighed if they are listed at least as strongly as synonyms, which happens when
    they are synonyms in their more common senses.
    """

    def strengths(relations: Iterable[str]) -> Floats:
        stored = map(lexicon.strengths, relations)
        return np.array([np.maximum(m[left, right], m[right, left]) for m in stored])

    opposite = strengths(ANTONYM_LIKE)
    same = strengths(_CURATED) * (signs < 0)  # a pair with both signs counts as antonyms
    listings = np.where(signs > 0, (strengths(SYNONYM_LIKE) > 0).sum(0), (opposite > 0).sum(0))
    ratio = same.max(axis=0) / np.maximum(opposite.max(axis=0), 1e-6)
    odds = _CONTRADICTION * (same > 0).sum(axis=0) - _AGREEMENT * (listings - 1)
    return odds + np.log(np.maximum(ratio, 1)), ratio >= 1


def _graph_features(lexicon: Lexicon, left: Ints, right: Ints, signs: Floats) -> Floats:
    """Count paths by the kind of their links, and each word's other links of each sign."""
    same = without(lexicon.union(_SAME_MEANING), lexicon.antonyms)
    counts = [
        path_counts(same, left, right)[:, 0],
        path_counts(sparse.csr_array(same - lexicon.antonyms), left, right)[:, 1],
        path_counts(lexicon.antonyms, left, right)[:, 0],
    ]
    for links, own in ((lexicon.synonyms, signs > 0), (lexicon.antonyms, signs < 0)):
        counts.extend(np.sort(np.diff(links.indptr)[[left, right]] - own, axis=0))
    return np.asarray(np.log1p(np.column_stack(counts)))


def _mistake_rate(odds: Floats) -> float:
    """Estimate the share of mistakes from these log-odds, by expectation maximization.

    Add-one smoothing keeps it above zero.
    """
    rate = 0.01
    for _ in range(30):
        rate = (special.expit(odds + special.logit(rate)).sum() + 1) / (len(odds) + 2)
    return rate
