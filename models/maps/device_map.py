"""A `WordMap` on a GPU."""

from typing import Any

import numpy as np

from lexspec.data import Sparse
from lexspec.data.base.arrays import pair_matrix, row_blocks
from lexspec.models.kernels.backend import Array, TorchBackend

BLOCK_COSINES = 1 << 26


class DeviceMap:
    """Computes the map's formula by dense products, masking the cells that a word does not consult.

    A loop over the cells would wait for the device hundreds of times per block.
    """

    def __init__(self, word_map: Any, backend: TorchBackend) -> None:
        self._map = word_map
        self._backend = backend
        self.center = backend.put(word_map.center)
        self.linear = backend.put(word_map.linear)
        self._anchors = backend.put(word_map.anchors)
        self._residuals = backend.put(word_map.residuals)
        self._weights = backend.put(word_map.weights)
        self._centroids = backend.put(word_map.centroids)
        sizes = np.diff(word_map.cell_starts)
        self._cells = backend.put_indices(np.repeat(np.arange(len(sizes)), sizes))
        self._block_rows = BLOCK_COSINES // max(len(word_map.anchors), 1)

    def destinations(self, points: Array, cells: int) -> Array:
        moved = points + points @ self.linear
        for block in row_blocks(len(points), self._block_rows):
            kernel = self._dense_kernel(points[block], cells)
            local = kernel @ self._residuals
            moved[block] += local if self._map.is_ridge else local / (1 + kernel.sum(1)[:, None])
        return self._backend.unit_rows(moved)

    def anchor_kernel(self, cells: int) -> Sparse:
        parts = []
        for block in row_blocks(len(self._anchors), self._block_rows):
            kernel = self._dense_kernel(self._anchors[block], cells)
            rows, columns = kernel.nonzero(as_tuple=True)
            found = (rows + block.start, columns, kernel[rows, columns])
            parts.append([part.cpu().numpy() for part in found])
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        return pair_matrix(rows, columns, (len(self._anchors), len(self._anchors)), values)

    def _dense_kernel(self, points: Array, cells: int) -> Array:
        nearness = points @ self._centroids.T
        probed = nearness >= nearness.topk(min(cells, len(self._centroids))).values[:, -1:]
        kernel = (points @ self._anchors.T).sub_(self._map.threshold)
        if self._map.is_ridge:
            kernel.clamp_min_(0).div_(1 - self._map.threshold).pow_(self._map.temperature)
        else:
            kernel.mul_(self._map.temperature).exp_().mul_(self._weights)
        return kernel.mul_(probed[:, self._cells])
