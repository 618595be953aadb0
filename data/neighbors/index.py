"""Approximate nearest neighbors by cosine, from a Faiss index that is tuned against exact ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks, unit_rows
from lexspec.data.base.memory import require_memory
from lexspec.data.base.threads import thread_count
from lexspec.data.neighbors.exact import Blocks, in_order, nearest_blocks

FEWEST_WORDS = 100_000
FEWEST_QUERIES = 10_000  # under this, building the index costs about what it saves
SAMPLED_QUERIES = 1000

_MOST_NEIGHBORS = 200
_RECALL = 0.96  # on the sample; about three standard errors above the 0.95 that is promised
_TRAINING_WORDS = 40  # for each cell
_BLOCK_WORDS = 8192
_TIE = 1e-6


def recall(found: Floats, exact: Floats) -> float:
    """From the cosines of the `found` and the `exact` neighbors, so that a tie counts as a hit."""
    return float((found >= exact[:, -1:] - _TIE).mean())


@dataclass(frozen=True, eq=False)
class NeighborIndex:
    """A `Search` for up to `count` neighbors, with that `recall` on a sample. Any more are found
    exactly. The cosines are always exact."""

    matrix: Floats
    count: int
    recall: float
    index: Any

    @classmethod
    def of(cls, matrix: Floats, rows: Ints, count: int) -> "NeighborIndex | None":
        """For the `count` nearest to these `rows` of `matrix`. It scans more and more of its cells
        until the recall is enough. None if the exact search is as quick, or the only one to do."""
        if len(matrix) < FEWEST_WORDS or len(rows) < FEWEST_QUERIES or count > _MOST_NEIGHBORS:
            return None
        import faiss

        size = 1.25 * matrix.nbytes
        require_memory(size, "the neighbor index", "Use --limit, or --exact.")
        faiss.omp_set_num_threads(thread_count())
        rng = np.random.default_rng(0)
        index = _filled(faiss, matrix, rng)
        index.k_factor = max(100 / (count + 1), 3)  # this many times more are ranked exactly
        cells = faiss.extract_index_ivf(index)
        sample = rng.permutation(rows)[:SAMPLED_QUERIES]
        exact = np.vstack([cosines for _, _, cosines in nearest_blocks(matrix, sample, count)])
        cells.nprobe = 4
        while (found := recall(_search(index, matrix, sample, count)[1], exact)) < _RECALL:
            if cells.nprobe == cells.nlist:
                return None
            growth = 2 if found < _RECALL - 0.04 else 1.15
            cells.nprobe = min(int(growth * cells.nprobe) + 1, cells.nlist)
        return cls(matrix, count, found, index)

    def __call__(self, rows: Ints, count: int) -> Blocks:
        if count > self.count:
            yield from nearest_blocks(self.matrix, rows, count)
            return
        for block in row_blocks(len(rows), _BLOCK_WORDS):
            nearest, cosines = _search(self.index, self.matrix, rows[block], self.count)
            # The scanned cells may hold too few words.
            if len(short := np.flatnonzero((nearest < 0).any(axis=1))):
                exact = list(nearest_blocks(self.matrix, rows[block][short], self.count))
                nearest[short] = np.vstack([others for _, others, _ in exact])
                cosines[short] = np.vstack([values for _, _, values in exact])
            yield rows[block], nearest[:, :count], cosines[:, :count]


def _filled(faiss: Any, matrix: Floats, rng: np.random.Generator) -> Any:
    """Cells of four-bit codes, one for each dimension of a random rotation, or for each two."""
    size, dim = matrix.shape
    cells = int(1.6 * size**0.5)
    even = dim + dim % 2
    codes = even if dim < 100 else even // 2
    layout = f"RR{even},IVF{cells},PQ{codes}x4fs,RFlat"
    index = faiss.index_factory(dim, layout, faiss.METRIC_INNER_PRODUCT)
    clustering = faiss.extract_index_ivf(index).cp
    clustering.niter = 6
    clustering.min_points_per_centroid = 1  # or it prints advice
    index.train(unit_rows(matrix[rng.permutation(size)[: _TRAINING_WORDS * cells]]))
    for block in row_blocks(size, 8 * _BLOCK_WORDS):
        index.add(unit_rows(matrix[block]))
    return index


def _search(index: Any, matrix: Floats, rows: Ints, count: int) -> tuple[Ints, Floats]:
    cosines, nearest = index.search(unit_rows(matrix[rows]), count + 1)
    nearest, cosines = in_order(nearest, np.where(nearest == rows[:, None], np.inf, -cosines))
    return nearest[:, :count], cosines[:, :count]
