"""Distances between vectors, on a scale that holds across models.

E5 gives even unrelated texts a cosine of 0.75, and MiniLM one of 0. So 1 - cosine is divided by
its mean over unrelated texts: a distance of 0 is the same vector, and 1 an unrelated text's.
"""

import numpy as np

from lexspec.data.base.arrays import Floats


def spread_of(vectors: Floats) -> float:
    """Return the mean of 1 - cosine over all pairs of the unit `vectors`."""
    return max(1 - float(np.square(vectors.mean(axis=0)).sum()), 1e-6)


def distances(left: Floats, right: Floats, spread: float) -> Floats:
    """Return the distance between each unit row of `left` and that of `right`."""
    return np.asarray(np.square(left - right).sum(axis=1) / (2 * spread))
