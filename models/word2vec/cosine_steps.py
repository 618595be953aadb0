"""Gradient steps on a cosine, which mLCM and HyperVec both take."""

import numpy as np

from lexspec.data import Floats
from lexspec.data.base.compiled import inlined
from lexspec.models.kernels.rows import dot, mix


@inlined
def length(vectors: Floats, i: int) -> float:
    return float(np.sqrt(dot(vectors, i, vectors, i)) + 1e-12)


@inlined
def cosine(vectors: Floats, i: int, j: int) -> float:
    return float(dot(vectors, i, vectors, j) / (length(vectors, i) * length(vectors, j)))


@inlined
def add_gradient(out: Floats, vectors: Floats, i: int, j: int, weight: float) -> None:
    """out[0] += weight times the gradient of cos(x_i, x_j) in x_i, which is orthogonal to x_i."""
    own = length(vectors, i)
    mix(out, 0, 1.0, vectors, j, weight / (own * length(vectors, j)))
    mix(out, 0, 1.0, vectors, i, -weight * cosine(vectors, i, j) / own**2)
