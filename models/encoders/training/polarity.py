"""Which side of its scale each adjective is on.

To deny a word is to swap it for its antonym, which a network could only learn pair by pair. With a
sign for each adjective, it has one rule to learn: a negation flips the sign.
"""

import numpy as np
from scipy import sparse

from lexspec.data import Floats
from lexspec.models.encoders.pair_sampler import Pairs, PairSampler

_SWEEPS = 60
_GAIN = 4


def polarities(sampler: PairSampler, opposed: Pairs) -> Floats:
    """A value between -1 and 1 for each term of `sampler`, with unlike signs in the `opposed`
    pairs and like ones among their synonyms. Terms in no such pair get 0."""
    antonyms = opposed.weights
    member = np.diff(antonyms.indptr) > 0
    synonyms = sampler.synonyms.weights * member * member[:, None]
    links = sparse.csr_array(synonyms / 4 - antonyms)
    totals = np.maximum(abs(links).sum(axis=1), 1e-9)
    # The longer of two antonyms starts below 0, so that prefixes such as "un" agree on a sign.
    lengths = np.array(list(map(len, sampler.terms)), np.float32)
    lengths += np.linspace(0, 0.5, len(lengths))
    values = np.tanh((antonyms @ lengths - antonyms.sum(axis=1) * lengths) / totals)
    rng = np.random.default_rng(0)
    for _ in range(_SWEEPS):  # half at a time, or pairs would swap signs forever
        chosen = rng.random(len(values)) < 0.5
        values[chosen] = np.tanh(_GAIN * (links @ values) / totals)[chosen]
    return np.asarray(values, np.float32)
