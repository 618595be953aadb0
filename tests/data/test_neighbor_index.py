"""The approximate search, against the exact one."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.data.neighbors import index as neighbor_index
from lexspec.data.neighbors.exact import nearest_blocks
from lexspec.data.neighbors.index import NeighborIndex

from support import cosines


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(neighbor_index, "FEWEST_WORDS", 1000)
    monkeypatch.setattr(neighbor_index, "FEWEST_QUERIES", 1000)


@pytest.fixture(scope="module")
def vectors(starter):
    some = starter.take(np.arange(0, len(starter), 20))
    return lexspec.Vectors(some.words, some.matrix[:, :51])


def whole(blocks):
    return [np.concatenate(parts) for parts in zip(*blocks, strict=True)]


def test_the_index_finds_95_percent_with_exact_cosines(vectors):
    matrix = vectors.matrix.copy()
    matrix[5] = 0
    matrix[6:20] = matrix[6]
    expected = cosines(matrix)
    matrix[30] *= 1e30
    rows = np.arange(len(matrix))
    index = NeighborIndex.of(matrix, rows, 10)
    _, nearest, found = whole(index(rows, 10))
    _, exact, best = whole(nearest_blocks(matrix, rows, 10))
    assert 0.95 <= (nearest[20:, :, None] == exact[20:, None]).any(axis=2).mean() < 1
    assert (nearest != rows[:, None]).all()
    assert (np.diff(found) <= 0).all()
    np.testing.assert_allclose(found, np.take_along_axis(expected, nearest, 1), atol=1e-5)
    np.testing.assert_array_equal(whole(index(rows, 11))[2][:, :10], best)


def test_small_work_and_a_recall_out_of_reach_are_left_to_the_exact_search(vectors, monkeypatch):
    rows = np.arange(len(vectors))
    assert NeighborIndex.of(vectors.matrix[:999], rows[:999], 10) is None
    assert NeighborIndex.of(vectors.matrix, rows[:999], 10) is None
    monkeypatch.setattr(neighbor_index, "_RECALL", 1.01)
    assert NeighborIndex.of(vectors.matrix, rows, 10) is None


@pytest.mark.parametrize("flags", [(), ("--suggest",)])
def test_a_table_says_when_it_is_approximate(flags, vectors, cli):
    lexspec.save_vectors(vectors, "in.bin")
    tables = []
    for exact in (False, True):
        said = cli("neighbors", "in.bin", "-o", "out.tsv", "--top", 3, *flags, *["--exact"] * exact)
        assert ("approximate" in said.err) != exact
        assert json.loads(Path("out.tsv.lexspec.json").read_text())["settings"]["exact"] == exact
        lines = Path("out.tsv").read_text().splitlines()
        tables.append({line.rpartition("\t")[0] for line in lines})
    assert len(tables[0]) == len(tables[1])
    assert len(tables[0] & tables[1]) >= 0.95 * len(tables[1])


def test_zero_rows_neither_spoil_the_index_nor_get_an_exact_search(vectors, monkeypatch):
    matrix = vectors.matrix.copy()
    matrix[::12] = 0
    index = NeighborIndex.of(matrix, np.arange(len(matrix)), 10)
    assert index.recall >= 0.95
    monkeypatch.setattr(neighbor_index, "nearest_blocks", None)
    rows, nearest, found = whole(index(np.arange(0, len(matrix), 12), 10))
    assert not found.any() and (nearest >= 0).all() and (nearest != rows[:, None]).all()


def test_faiss_is_not_loaded_beside_torch(vectors, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setitem(sys.modules, "faiss", None)  # importing it here would now fail
    assert NeighborIndex.of(vectors.matrix, np.arange(len(vectors)), 10).recall >= 0.95
