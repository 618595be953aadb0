"""Small inputs and skip conditions that several test modules share."""

import os
from pathlib import Path

import numpy as np
import pytest

from lexspec.data import Lexicon, Vectors

ROOT = Path(__file__).resolve().parents[1]
MIRROR = Path(os.environ["LEXSPEC_MIRROR"]) if os.environ.get("LEXSPEC_MIRROR") else None

needs_mirror = pytest.mark.skipif(MIRROR is None, reason="LEXSPEC_MIRROR is not set")


def beside_mirror(name):
    """A path in the mirror's parent folder, such as `inputs`; skips the test without it."""
    if MIRROR is None or not (MIRROR.parent / name).exists():
        pytest.skip(f"no {name} beside LEXSPEC_MIRROR")
    return MIRROR.parent / name


def random_vectors(n=60, dim=12, seed=0):
    matrix = np.random.default_rng(seed).normal(size=(n, dim))
    return Vectors([f"w{i}" for i in range(n)], matrix)


def random_lexicon(words, seed=0, **counts):
    """`counts` gives the number of random pairs per relation."""
    rng = np.random.default_rng(seed)
    counts = counts or {"synonym": len(words), "antonym": len(words) // 3}
    return Lexicon.from_pairs(
        **{
            relation: [(words[a], words[b]) for a, b in rng.integers(len(words), size=(count, 2))]
            for relation, count in counts.items()
        }
    )


def cosines(matrix):
    unit = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-30)
    return unit @ unit.T
