"""Counterparts are found by their shared difference, and keep it."""

import numpy as np
import pytest

import lexspec
from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.models.gentle.counterparts import Counterparts

PAIRS, DIM = 12, 100


def planted(seed):
    """Words `0a`, `0b` and so on, which differ along one axis and have a hypernym `0c`. Words
    `0x` and `0y` differ along another, but have no hypernym. All these pairs are antonyms."""
    rng = np.random.default_rng(seed)
    axes = unit_rows(rng.normal(size=(2, DIM)))
    kinds, scales = unit_rows(rng.normal(size=(2 * PAIRS, DIM))).reshape(2, PAIRS, DIM)
    rows = [kinds + 0.4 * axes[0], kinds - 0.4 * axes[0], kinds]
    rows += [scales + 0.4 * axes[1], scales - 0.4 * axes[1]]
    matrix = unit_rows(np.vstack(rows) + 0.02 * rng.normal(size=(5 * PAIRS, DIM)))
    words = [f"{number}{side}" for side in "abcxy" for number in range(PAIRS)]
    lexicon = Lexicon.from_pairs(
        antonym=[(f"{n}{a}", f"{n}{b}") for n in range(PAIRS) for a, b in ("ab", "xy")],
        hypernym=[(f"{n}{side}", f"{n}c") for n in range(PAIRS) for side in "ab"],
    )
    return Vectors(words, matrix), lexicon.align(words)


@pytest.mark.parametrize("seed", range(3))
def test_only_regular_antonyms_of_one_kind_are_counterparts(seed):
    vectors, lexicon = planted(seed)
    graph = (lexicon.synonyms - lexicon.antonyms).tocsr()
    found = Counterparts.of(vectors.matrix, graph, 0.4)
    assert sorted(map(sorted, found.pairs.tolist())) == [[n, n + PAIRS] for n in range(PAIRS)]
    assert (found.without_pushes(graph) < 0).nnz == 2 * PAIRS

    moved = found.parted(unit_rows(np.random.default_rng(seed).normal(size=vectors.matrix.shape)))
    first, second = moved[found.pairs.T]
    np.testing.assert_allclose(np.sum(first * second, axis=1), 0.4, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(moved, axis=1), 1, atol=1e-5)


def test_their_differences_stay_parallel_while_opposites_part():
    vectors, lexicon = planted(0)

    def after(cosine):
        fitted = lexspec.specialize(vectors, lexicon, scope="all", counterpart_cosine=cosine)
        a, b, _, x, y = fitted.matrix.reshape(5, PAIRS, DIM)
        differences = unit_rows(a - b)
        parallel = np.mean(differences @ differences.T)
        return parallel, np.sum(a * b, axis=1), np.sum(x * y, axis=1)

    parallel, counterparts, opposites = after(0.4)
    less_parallel, as_opposites, _ = after(None)
    np.testing.assert_allclose(counterparts, 0.4, atol=0.01)
    assert parallel > less_parallel and max(opposites.max(), as_opposites.max()) < 0.2
