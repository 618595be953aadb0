"""Centering and whitening, which improve vectors somewhat with no lexicon at all."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

import numpy as np
from pydantic import Field

from lexspec.data import Floats, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import centered, row_blocks
from lexspec.models.catalog import defaults_from

Whitening: TypeAlias = Annotated[float, Field(ge=0, le=0.5)]

WHITENING_SAMPLE = 8192
# Means and covariances are shrunk by this many imaginary isotropic words per dimension, so that
# a lexicon of ten pairs does not reshape the whole space.
_PRIOR_WORDS = 2


def center_of(points: Floats) -> Floats:
    """Return the mean of unit rows, shrunk toward zero."""
    count, dim = points.shape
    return np.asarray(points.sum(axis=0) / np.float32(count + _PRIOR_WORDS * dim))


def whitener(sample: Any, power: float, xp: Any = np) -> Any:
    """Return C^-power, where C is the covariance of the unit rows of `sample`.

    The matrix is symmetric, so it does not rotate the vectors. `xp` is NumPy or PyTorch.
    """
    values, axes = xp.linalg.eigh(sample.T @ sample)
    return (axes * (values + _PRIOR_WORDS) ** -power) @ axes.T


@dataclass(frozen=True, kw_only=True)
@defaults_from("whiten")
class Whiten:
    """The control. What a model gains over this one is what the lexicon adds."""

    whitening: Whitening

    @property
    def reads(self) -> tuple[str, ...]:
        return ()

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        sample = vectors.matrix[:: len(vectors) // (8 * WHITENING_SAMPLE) + 1]
        center = center_of(unit_rows(sample))
        transform = whitener(centered(sample, center), self.whitening)
        matrix = np.empty_like(vectors.matrix)
        for block in row_blocks(len(vectors), WHITENING_SAMPLE):
            unit_rows(centered(vectors.matrix[block], center) @ transform, out=matrix[block])
        return Vectors(vectors.words, matrix)
