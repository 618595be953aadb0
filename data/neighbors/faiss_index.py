"""The Faiss index, which runs in a child process if PyTorch is loaded.

Each of the two libraries brings its own OpenMP runtime, and on macOS a process with both crashes.
Reading a spaCy pipeline is enough to load PyTorch.
"""

import multiprocessing
import multiprocessing.managers
import os
import sys
from threading import Thread
from typing import Any, cast

from lexspec.data.base.arrays import Floats, Ints


class FaissIndex:
    """Finds the `count` largest dot products. Its `cells` are learned from a `sample` of rows."""

    def __init__(self, sample: Floats, cells: int, count: int, threads: int) -> None:
        import faiss

        faiss.omp_set_num_threads(threads)
        # After a random rotation, each dimension or each two get a four-bit code.
        dim = sample.shape[1]
        even = dim + dim % 2
        codes = even if dim < 100 else even // 2
        layout = f"RR{even},IVF{cells},PQ{codes}x4fs,RFlat"
        self._count = count
        self._index = cast(Any, faiss.index_factory(dim, layout, faiss.METRIC_INNER_PRODUCT))
        self._index.k_factor = max(100 / count, 3)  # this many times `count` are ranked exactly
        self._cells = faiss.extract_index_ivf(self._index)
        self._cells.cp.niter = 6
        self._cells.cp.min_points_per_centroid = 1  # otherwise Faiss prints a warning
        self._index.train(sample)

    def add(self, rows: Floats) -> None:
        self._index.add(rows)

    def search(self, queries: Floats, probes: int) -> tuple[Floats, Ints]:
        """Return the dot products and the rows that each query finds in its `probes` best cells."""
        self._cells.nprobe = probes
        return cast(tuple[Floats, Ints], self._index.search(queries, self._count))


class _ChildProcess(multiprocessing.managers.BaseManager):
    """Holds an index, and ends when the index is no longer used."""


_ChildProcess.register("FaissIndex", FaissIndex)


def _end_with_parent() -> None:
    """Make sure that a killed command leaves no index in memory."""

    def wait() -> None:
        cast(Any, multiprocessing.parent_process()).join()
        os._exit(1)

    Thread(target=wait, daemon=True).start()


def new_index(sample: Floats, cells: int, count: int, threads: int) -> FaissIndex:
    """Return a `FaissIndex`, or a proxy for one in a child process."""
    if "torch" not in sys.modules:
        return FaissIndex(sample, cells, count, threads)
    child: Any = _ChildProcess(ctx=multiprocessing.get_context("spawn"))
    child.start(_end_with_parent)
    return cast(FaissIndex, child.FaissIndex(sample, cells, count, threads))
