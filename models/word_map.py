"""A map from input vectors to specialized ones, for words that no lexicon pair reaches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse

from lexspec.data import Floats, InputError, Ints, Sparse, Vectors, unit_rows
from lexspec.data.base.archives import load_archive, save_archive
from lexspec.data.base.arrays import pair_matrix, row_blocks
from lexspec.models.backend import sparse_product
from lexspec.models.gentle.moves import Moves
from lexspec.models.whiten import centered

__all__ = ["FORMAT_VERSION", "MOST_ANCHORS", "WordMap", "centered"]

FORMAT_VERSION = 2  # adds `is_ridge` and `moves`; a map without them is written as version 1

MOST_ANCHORS = 50_000  # bounds the work per word, whatever the lexicon's size
_RIDGE = 10.0
_CELL_WORDS = 192
_PROBED_CELLS = 24
_BLOCK_WORDS = 16_384
# An anchor counts as much as no anchor when its cosine is this many deviations of a random one.
_REACH = 5.0
# The ridge kernel starts at this many deviations, or later if more anchors than this would be near.
_RIDGE_REACH = 3.0
_RIDGE_NEIGHBORS = 200
_SOLVER_STEPS = 6


@dataclass(frozen=True, kw_only=True, eq=False)
class WordMap:
    """With u = unit(unit(x) - center), a word goes to

        unit(u + u linear + sum_a k_a residual_a / (1 + sum_a k_a)),
        k_a = weight_a exp(temperature (u . anchor_a - threshold)):

    the linear trend of how the anchor words moved, plus what that leaves unexplained among the
    nearest of them. Anchors are grouped in cells, and a word consults only its nearest cells.

    The fields are the formula's `center`, `linear`, `anchors`, `residuals`, `weights`,
    `temperature` and `threshold`, and the cells' `centroids` and `cell_starts`.

    With `is_ridge`, the last term is kernel ridge regression: sum_a k_a residual_a, with
    k_a = max(0, (u . anchor_a - threshold) / (1 - threshold)) ^ temperature.

    With `moves`, a call also reads the words: a listed word and its forms get that word's own move,
    and any other goes only a share of the way.
    """

    center: Floats
    linear: Floats
    anchors: Floats
    residuals: Floats
    weights: Floats
    centroids: Floats
    cell_starts: Ints
    temperature: float
    threshold: float
    is_ridge: bool = False
    moves: Moves | None = None

    @classmethod
    def fit(
        cls,
        before: Floats,
        after: Floats,
        *,
        center: Floats | None = None,
        weights: Floats | None = None,
        sharpness: float = 1.3,
        gain: float = 1.0,
    ) -> "WordMap":
        """Learn from the same words' vectors `before` and `after`, about `center` (default 0), with
        the words' `weights` (default 1). `sharpness` is the temperature in units of a random
        cosine's deviation, so it suits any dimension; `gain` scales the residuals."""
        dim = before.shape[1]
        center = np.zeros(dim, np.float32) if center is None else center
        weights = np.ones(len(before), np.float32) if weights is None else weights
        chosen = np.argsort(-weights, kind="stable")[:MOST_ANCHORS]
        chosen = chosen[before[chosen].any(axis=1) & after[chosen].any(axis=1)]
        anchors, weights = centered(before[chosen], center), weights[chosen]
        moves = unit_rows(after[chosen]) - anchors
        gram = anchors.T @ anchors
        linear = np.linalg.solve(gram + _RIDGE * np.eye(dim, dtype=np.float32), anchors.T @ moves)
        residuals = np.float32(gain) * (moves - anchors @ linear)
        count = max(len(anchors), 2)
        mean_square = (np.square(gram, dtype=np.float64).sum() - count) / (count * (count - 1))
        deviation = float(np.sqrt(max(mean_square, 1 / dim) if count > dim else 1.5 / dim))
        centroids, cells = _cluster(anchors)
        order = np.argsort(cells, kind="stable")
        return cls(
            center=center,
            linear=linear,
            anchors=anchors[order],
            residuals=residuals[order],
            weights=weights[order].astype(np.float32),
            centroids=centroids,
            cell_starts=np.searchsorted(cells[order], np.arange(len(centroids) + 1)),
            temperature=min(sharpness / deviation, 60.0),  # more would overflow float32
            threshold=min(_REACH * deviation, 0.9),
        )

    def as_ridge(self, power: float) -> "WordMap":
        """The map with the same trend, and a kernel of that `power` fitted by ridge regression.

        A weighted mean counts ten near-identical anchors ten times, and this counts them about
        once. An anchor's penalty is 0.2 (1 + 3 / weight^2).
        """
        if not len(self.anchors):
            return self
        cosines = self.anchors[:: len(self.anchors) // 256 + 1] @ self.anchors.T
        crowded = float(np.quantile(cosines, max(1 - _RIDGE_NEIGHBORS / len(self.anchors), 0)))
        threshold = min(max(self.threshold * _RIDGE_REACH / _REACH, crowded), 0.9)
        ridge = replace(self, is_ridge=True, temperature=power, threshold=threshold)
        kernel = ridge._kernel(self.anchors)
        penalties = sparse.diags_array(0.2 * (1 + 3 / np.maximum(self.weights, 0.1) ** 2))
        system = sparse.csr_array(kernel.maximum(kernel.T) + penalties, dtype=np.float32)
        return replace(ridge, residuals=_solved(system, self.residuals))

    def apply(self, matrix: Floats, rows: Ints | None = None) -> Floats:
        """The mapped `matrix`, of unit rows. With `rows`, every other row is left zero."""
        self._check(matrix)
        rows = np.arange(len(matrix)) if rows is None else rows
        share = 1.0 if self.moves is None else self.moves.share
        out = np.zeros(matrix.shape, np.float32)
        for block in row_blocks(len(rows), _BLOCK_WORDS):
            given = matrix[rows[block]]
            points = centered(given, self.center)
            moved = self.destinations(points)
            if share != 1:
                moved = unit_rows(points + share * (moved - points))
            out[rows[block]] = moved * given.any(axis=1, keepdims=True)
        return out

    def __call__(self, vectors: Vectors) -> Vectors:
        if self.moves is None:
            return Vectors(vectors.words, self.apply(vectors.matrix))
        self._check(vectors.matrix)
        return self.moves.carry(vectors, self)

    def destinations(self, points: Floats) -> Floats:
        """Where the formula takes `points`, which are already centered."""
        moved = points + points @ self.linear
        if self.is_ridge:
            moved += sparse_product(self._kernel(points), self.residuals)
        else:
            moved += self._local_moves(points)
        return unit_rows(moved, out=moved)

    def _check(self, matrix: Floats) -> None:
        if matrix.shape[1] != len(self.center):
            raise InputError(f"the map is for {len(self.center)} dimensions, not {matrix.shape[1]}")

    def _probes(self, points: Floats) -> Iterator[tuple[Ints, slice, Floats]]:
        """For each cell: the points that consult it, its anchors, and their cosines."""
        nearness = points @ self.centroids.T
        rank = max(len(self.centroids) - _PROBED_CELLS, 0)
        probed = nearness >= np.partition(nearness, rank, axis=1)[:, rank, None]
        for cell, asking in enumerate(map(np.flatnonzero, probed.T)):
            members = slice(self.cell_starts[cell], self.cell_starts[cell + 1])
            yield asking, members, points[asking] @ self.anchors[members].T

    def _kernel(self, points: Floats) -> Sparse:
        rows, columns, values = [], [], []
        for asking, members, cosines in self._probes(points):
            near = np.flatnonzero(cosines > self.threshold)
            point, anchor = np.divmod(near, max(cosines.shape[1], 1))
            rows.append(asking[point])
            columns.append(members.start + anchor)
            values.append(cosines.ravel()[near])
        closeness = (np.concatenate(values) - self.threshold) / (1 - self.threshold)
        ends = np.concatenate(rows), np.concatenate(columns)
        shape = (len(points), len(self.anchors))
        return pair_matrix(*ends, shape, np.abs(closeness) ** self.temperature)

    def _local_moves(self, points: Floats) -> Floats:
        moves, mass = np.zeros_like(points), np.ones(len(points), np.float32)
        for asking, members, kernel in self._probes(points):
            kernel -= np.float32(self.threshold)
            kernel *= np.float32(self.temperature)
            np.exp(kernel, out=kernel)
            kernel *= self.weights[members]
            moves[asking] += kernel @ self.residuals[members]
            mass[asking] += kernel.sum(axis=1)
        return moves / mass[:, None]

    def save(self, path: str | Path) -> None:
        """Write the map to the file at `path`."""
        arrays = dict(vars(self))
        del arrays["moves"]
        version = FORMAT_VERSION if self.is_ridge or self.moves else 1
        if version == 1:
            del arrays["is_ridge"]
        if self.moves is not None:
            arrays |= {f"moves.{name}": value for name, value in self.moves.arrays().items()}
        save_archive(Path(path), "word map", version, arrays)

    @classmethod
    def load(cls, path: str | Path) -> "WordMap":
        """The map that `save` wrote to `path`."""
        arrays = load_archive(Path(path), "word map", FORMAT_VERSION)
        arrays |= {name: float(arrays[name]) for name in ("temperature", "threshold")}
        arrays["is_ridge"] = bool(arrays.get("is_ridge"))
        names = [name for name in arrays if name.startswith("moves.")]
        stored = {name.removeprefix("moves."): arrays.pop(name) for name in names}
        return cls(**arrays, moves=Moves.from_arrays(stored) if stored else None)


def _solved(system: Sparse, targets: Floats) -> Floats:
    """A few steps of conjugate gradients, on all columns as one."""
    solution = np.zeros_like(targets)
    remainder = targets.copy()
    direction = targets.copy()
    error = float(np.vdot(remainder, remainder))
    for _ in range(_SOLVER_STEPS):
        image = sparse_product(system, direction)
        if (curvature := float(np.vdot(direction, image))) <= 1e-12:
            break
        solution += error / curvature * direction
        remainder -= error / curvature * image
        earlier, error = error, float(np.vdot(remainder, remainder))
        direction *= error / earlier
        direction += remainder
    return solution


def _cluster(points: Floats) -> tuple[Floats, Ints]:
    """A few rounds of spherical k-means: the centroids, and each point's cell."""
    count = len(points) // _CELL_WORDS
    if count <= _PROBED_CELLS:
        return np.zeros((1, points.shape[1]), np.float32), np.zeros(len(points), np.int64)
    centroids = points[np.random.default_rng(0).choice(len(points), count, replace=False)]
    for _ in range(4):
        cells = (points @ centroids.T).argmax(axis=1)
        members = pair_matrix(cells, np.arange(len(points)), (count, len(points)))
        centroids = unit_rows(members @ points)
    return centroids, (points @ centroids.T).argmax(axis=1)
