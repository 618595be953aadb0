"""Approximate nearest neighbors by cosine, from a Faiss index that is tuned against exact ones."""

from dataclasses import dataclass

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks, unit_rows
from lexspec.data.base.memory import require_memory
from lexspec.data.base.threads import thread_count
from lexspec.data.neighbors.exact import Blocks, in_order, nearest_blocks
from lexspec.data.neighbors.faiss_index import FaissIndex, new_index

FEWEST_WORDS = 100_000
FEWEST_QUERIES = 10_000  # under this, building the index costs about what it saves
SAMPLED_QUERIES = 1000

_MOST_NEIGHBORS = 200
_RECALL = 0.96  # on the sample; about three standard errors above the 0.95 that is promised
_TRAINING_WORDS = 40  # for each cell
_BLOCK_WORDS = 8192
_TIE = 1e-6


def recall(found: Floats, exact: Floats) -> float:
    """Return the share of true neighbors found. Cosines are compared, so a tie counts as a hit."""
    return float((found >= exact[:, -1:] - _TIE).mean())


@dataclass(frozen=True, eq=False)
class NeighborIndex:
    """An approximate `Search` for up to `count` neighbors, which had that `recall` on a sample.

    A request for more neighbors is answered exactly. The cosines are always exact.
    """

    matrix: Floats
    count: int
    recall: float
    index: FaissIndex
    probes: int  # how many cells a query scans

    @classmethod
    def of(cls, matrix: Floats, rows: Ints, count: int) -> "NeighborIndex | None":
        """Build an index that finds the `count` nearest to these `rows` of `matrix`.

        The number of scanned cells grows until the recall is high enough. Return None if it never
        is, or if the exact search would be as quick.
        """
        if len(matrix) < FEWEST_WORDS or len(rows) < FEWEST_QUERIES or count > _MOST_NEIGHBORS:
            return None
        require_memory(1.25 * matrix.nbytes, "the neighbor index", "Use --limit, or --exact.")
        rng = np.random.default_rng(0)
        index = _build(matrix, count, rng)
        sample = rng.permutation(rows)
        nonzero = np.asarray(matrix.any(axis=1))  # a zero row has no true neighbors
        sample = sample[nonzero[sample]][:SAMPLED_QUERIES]
        if not len(sample):
            return None
        exact = np.vstack([cosines for _, _, cosines in nearest_blocks(matrix, sample, count)])
        cells = _cell_count(matrix)
        probes = 4
        while (found := recall(_search(index, probes, matrix, sample, count)[1], exact)) < _RECALL:
            if probes == cells:
                return None
            growth = 2 if found < _RECALL - 0.04 else 1.15
            probes = min(int(growth * probes) + 1, cells)
        return cls(matrix, count, found, index, probes)

    def __call__(self, rows: Ints, count: int) -> Blocks:
        if count > self.count:
            yield from nearest_blocks(self.matrix, rows, count)
            return
        for block in row_blocks(len(rows), _BLOCK_WORDS):
            asked = rows[block]
            nearest, cosines = _search(self.index, self.probes, self.matrix, asked, self.count)
            # A zero row has the cosine 0 with every word, so the next rows do as its neighbors.
            zero = ~self.matrix[asked].any(axis=1)
            nearest[zero] = (asked[zero, None] + np.arange(1, self.count + 1)) % len(self.matrix)
            cosines[zero] = 0
            # Where the scanned cells held too few words, search exactly.
            if len(short := np.flatnonzero((nearest < 0).any(axis=1))):
                exact = list(nearest_blocks(self.matrix, asked[short], self.count))
                nearest[short] = np.vstack([others for _, others, _ in exact])
                cosines[short] = np.vstack([values for _, _, values in exact])
            yield asked, nearest[:, :count], cosines[:, :count]


def _cell_count(matrix: Floats) -> int:
    return int(1.6 * len(matrix) ** 0.5)


def _build(matrix: Floats, count: int, rng: np.random.Generator) -> FaissIndex:
    cells = _cell_count(matrix)
    sample = unit_rows(matrix[rng.permutation(len(matrix))[: _TRAINING_WORDS * cells]])
    index = new_index(sample, cells, count + 1, thread_count())
    for block in row_blocks(len(matrix), 8 * _BLOCK_WORDS):
        index.add(unit_rows(matrix[block]))
    return index


def _search(
    index: FaissIndex, probes: int, matrix: Floats, rows: Ints, count: int
) -> tuple[Ints, Floats]:
    cosines, nearest = index.search(unit_rows(matrix[rows]), probes)
    nearest, cosines = in_order(nearest, np.where(nearest == rows[:, None], np.inf, -cosines))
    return nearest[:, :count], cosines[:, :count]
