"""A map from input vectors to specialized ones, for words that no lexicon pair reaches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse

from lexspec.data import Floats, InputError, Ints, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import pair_matrix, row_blocks
from lexspec.data.derived.lazy import derived
from lexspec.data.storage.archives import load_archive, save_archive
from lexspec.models.kernels.backend import Array, Backend, TorchBackend, backend_for, sparse_product
from lexspec.models.maps.device_map import DeviceMap
from lexspec.models.maps.moves import PROBED_CELLS, Moves

FORMAT_VERSION = 2  # version 1 had no `is_ridge` and no `moves`

MOST_ANCHORS = 50_000  # bounds the work per word, whatever the lexicon's size
_RIDGE = 10.0
_CELL_WORDS = 192
_BLOCK_WORDS = 16_384
# Cosines are measured in standard deviations of the cosine between two random words. At this many,
# one anchor moves a word halfway.
_REACH = 5.0
# The ridge kernel is zero below this many. The threshold rises if a word would otherwise have more
# than `_RIDGE_NEIGHBORS` anchors above it.
_RIDGE_REACH = 3.0
_RIDGE_NEIGHBORS = 200
_SOLVER_STEPS = 6


@dataclass(frozen=True, kw_only=True, eq=False)
class WordMap:
    """Moves any word the way that a model moved the listed words near it, which are the anchors.

    With u = unit(unit(x) - center), a word goes to

        unit(u + u linear + sum_a k_a residual_a / (1 + sum_a k_a)),
        k_a = weight_a exp(temperature (u . anchor_a - threshold)).

    `linear` is the overall trend of the anchors' moves, and `residuals` are what it leaves
    unexplained. The `anchors` and their `weights` are grouped in cells, described by `centroids`
    and `cell_starts`, and a word consults only its nearest cells.

    With `is_ridge`, the last term is the kernel ridge regression sum_a k_a residual_a, where k_a =
    max(0, (u . anchor_a - `threshold`) / (1 - `threshold`)) ^ `temperature`.

    With `moves`, the map also looks at the words themselves. A listed word and its forms get that
    word's own move, and any other word goes only a share of the way.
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
        device: str = "cpu",
    ) -> "WordMap":
        """Learn a map from the same words' vectors `before` and `after` a model moved them.

        `center` (default 0) is subtracted first, and `weights` (default 1) say how much each word
        counts. A higher `sharpness` makes a word follow only its nearest anchors, and `gain` scales
        the residuals. The work is done on `device`.
        """
        backend = backend_for(device)
        dim = before.shape[1]
        center = np.zeros(dim, np.float32) if center is None else center
        weights = np.ones(len(before), np.float32) if weights is None else weights
        chosen = np.argsort(-weights, kind="stable")[:MOST_ANCHORS]
        chosen = chosen[before[chosen].any(axis=1) & after[chosen].any(axis=1)]
        anchors = backend.centered(backend.put(before[chosen]), backend.put(center))
        weights = weights[chosen]
        moves = backend.unit_rows(backend.put(after[chosen])) - anchors
        gram = anchors.T @ anchors
        ridge = backend.put(_RIDGE * np.eye(dim, dtype=np.float32))
        linear = backend.xp.linalg.solve(gram + ridge, anchors.T @ moves)
        residuals = float(gain) * (moves - anchors @ linear)
        count = max(len(anchors), 2)
        squares = np.square(backend.get(gram), dtype=np.float64).sum()
        mean_square = (squares - count) / (count * (count - 1))
        deviation = float(np.sqrt(max(mean_square, 1 / dim) if count > dim else 1.5 / dim))
        centroids, cells = _cluster(anchors, backend)
        order = np.argsort(cells, kind="stable")
        return cls(
            center=center,
            linear=backend.get(linear),
            anchors=backend.get(anchors)[order],
            residuals=backend.get(residuals)[order],
            weights=weights[order].astype(np.float32),
            centroids=centroids,
            cell_starts=np.searchsorted(cells[order], np.arange(len(centroids) + 1)),
            temperature=min(sharpness / deviation, 60.0),  # more would overflow float32
            threshold=min(_REACH * deviation, 0.9),
        )

    def as_ridge(self, power: float, device: str = "cpu") -> "WordMap":
        """Return a map with the same trend, whose residuals are fitted by kernel ridge regression.

        A weighted mean counts ten near-identical anchors ten times, but this counts them about
        once. The kernel has the given `power`, and an anchor's penalty is 0.2 (1 + 3 / weight^2).
        The work is done on `device`.
        """
        if not len(self.anchors):
            return self
        backend = backend_for(device)
        anchors = backend.put(self.anchors)
        cosines = backend.get(anchors[:: len(anchors) // 256 + 1] @ anchors.T)
        crowded = float(np.quantile(cosines, max(1 - _RIDGE_NEIGHBORS / len(self.anchors), 0)))
        threshold = min(max(self.threshold * _RIDGE_REACH / _REACH, crowded), 0.9)
        ridge = replace(self, is_ridge=True, temperature=power, threshold=threshold)
        kernel = ridge.placed(backend).anchor_kernel(PROBED_CELLS)
        penalties = sparse.diags_array(0.2 * (1 + 3 / np.maximum(self.weights, 0.1) ** 2))
        system = sparse.csr_array(kernel.maximum(kernel.T) + penalties, dtype=np.float32)
        return replace(ridge, residuals=_conjugate_gradients(system, self.residuals, backend))

    def apply(self, matrix: Floats, rows: Ints | None = None, device: str = "cpu") -> Floats:
        """Map the rows of `matrix` on `device`, and return them at unit length.

        If `rows` is given, every other row of the result is zero.
        """
        self._check(matrix)
        rows = np.arange(len(matrix)) if rows is None else rows
        return self.mapper(backend_for(device))(matrix, rows)

    def __call__(self, vectors: Vectors, device: str = "cpu") -> Vectors:
        self._check(vectors.matrix)
        backend = backend_for(device)
        if self.moves is not None:
            return self.moves.apply(vectors, self, backend=backend)
        mapped = self.mapper(backend)
        return derived(vectors, lambda rows: mapped(vectors.matrix[rows], np.arange(len(rows))))

    def placed(self, backend: Backend) -> "WordMap | DeviceMap":
        """Return the map with its arrays on the device of `backend`."""
        return DeviceMap(self, backend) if isinstance(backend, TorchBackend) else self

    def mapper(self, backend: Backend) -> Callable[[Floats, Ints], Floats]:
        """Return a function like `apply`, whose calls share one copy of the map on `backend`."""
        placed = self.placed(backend)
        share = 1.0 if self.moves is None else self.moves.share

        def mapped(matrix: Floats, rows: Ints) -> Floats:
            out = np.zeros(matrix.shape, np.float32)
            for block in row_blocks(len(rows), _BLOCK_WORDS):
                given = backend.put(matrix[rows[block]])
                points = backend.centered(given, placed.center)
                moved = placed.destinations(points, PROBED_CELLS)
                if share != 1:
                    moved = backend.unit_rows(points + share * (moved - points))
                out[rows[block]] = backend.get(moved * given.any(axis=1, keepdims=True))
            return out

        return mapped

    def destinations(self, points: Floats, cells: int = PROBED_CELLS) -> Floats:
        """Apply the formula to centered `points`, each of which consults its nearest `cells`."""
        moved = points + points @ self.linear
        if self.is_ridge:
            moved += sparse_product(self._kernel(points, cells), self.residuals)
        else:
            moved += self._local_moves(points, cells)
        return unit_rows(moved, out=moved)

    def anchor_kernel(self, cells: int) -> Sparse:
        """Return the ridge kernel between anchors, each of which consults its nearest `cells`."""
        return self._kernel(self.anchors, cells)

    def _check(self, matrix: Floats) -> None:
        if matrix.shape[1] != len(self.center):
            raise InputError(f"the map is for {len(self.center)} dimensions, not {matrix.shape[1]}")

    def _probes(self, points: Floats, cells: int) -> Iterator[tuple[Ints, slice, Floats]]:
        """For each cell, yield the points that consult it, its anchors, and their cosines."""
        nearness = points @ self.centroids.T
        rank = max(len(self.centroids) - cells, 0)
        probed = nearness >= np.partition(nearness, rank, axis=1)[:, rank, None]
        for cell, asking in enumerate(map(np.flatnonzero, np.ascontiguousarray(probed.T))):
            members = slice(self.cell_starts[cell], self.cell_starts[cell + 1])
            yield asking, members, points[asking] @ self.anchors[members].T

    def _kernel(self, points: Floats, cells: int) -> Sparse:
        rows, columns, values = [], [], []
        for asking, members, cosines in self._probes(points, cells):
            near = np.flatnonzero(cosines > self.threshold)
            point, anchor = np.divmod(near, max(cosines.shape[1], 1))
            rows.append(asking[point])
            columns.append(members.start + anchor)
            values.append(cosines.ravel()[near])
        closeness = (np.concatenate(values) - self.threshold) / (1 - self.threshold)
        ends = np.concatenate(rows), np.concatenate(columns)
        shape = (len(points), len(self.anchors))
        return pair_matrix(*ends, shape, np.abs(closeness) ** self.temperature)

    def _local_moves(self, points: Floats, cells: int) -> Floats:
        moves, mass = np.zeros_like(points), np.ones(len(points), np.float32)
        for asking, members, kernel in self._probes(points, cells):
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
        if self.moves is not None:
            arrays |= {f"moves.{name}": value for name, value in self.moves.arrays().items()}
        save_archive(Path(path), "word map", FORMAT_VERSION, arrays)

    @classmethod
    def load(cls, path: str | Path) -> "WordMap":
        """Read the map that `save` wrote to `path`."""
        arrays = load_archive(Path(path), "word map", FORMAT_VERSION)
        arrays |= {name: float(arrays[name]) for name in ("temperature", "threshold")}
        arrays["is_ridge"] = bool(arrays.get("is_ridge"))
        names = [name for name in arrays if name.startswith("moves.")]
        stored = {name.removeprefix("moves."): arrays.pop(name) for name in names}
        return cls(**arrays, moves=Moves.from_arrays(stored) if stored else None)


def _conjugate_gradients(system: Sparse, targets: Floats, backend: Backend) -> Floats:
    """Solve `system @ x = targets` roughly, treating all columns as one long vector."""

    def dot(left: Array, right: Array) -> float:
        return float(backend.xp.vdot(left.ravel(), right.ravel()))

    multiply = backend.multiplier(system)
    remainder = backend.put(targets.copy())
    direction = backend.put(targets.copy())
    solution = backend.xp.zeros_like(remainder)
    error = dot(remainder, remainder)
    for _ in range(_SOLVER_STEPS):
        image = multiply(direction)
        if (curvature := dot(direction, image)) <= 1e-12:
            break
        solution += error / curvature * direction
        remainder -= error / curvature * image
        earlier, error = error, dot(remainder, remainder)
        direction *= error / earlier
        direction += remainder
    return backend.get(solution)


def _cluster(points: Array, backend: Backend) -> tuple[Floats, Ints]:
    """Run a few rounds of spherical k-means, and return the centroids and each point's cell."""
    count = len(points) // _CELL_WORDS
    if count <= PROBED_CELLS:
        return np.zeros((1, points.shape[1]), np.float32), np.zeros(len(points), np.int64)

    def cells(centroids: Array) -> Ints:
        return backend.get((points @ centroids.T).argmax(axis=1)).astype(np.int64)

    centroids = points[np.random.default_rng(0).choice(len(points), count, replace=False)]
    for _ in range(4):
        members = pair_matrix(cells(centroids), np.arange(len(points)), (count, len(points)))
        centroids = backend.unit_rows(backend.sums(members, points))
    return backend.get(centroids), cells(centroids)
