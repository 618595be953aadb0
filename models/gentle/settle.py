"""The least turning that brings each pair to its cosine."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import entry_rows, pair_matrix, row_blocks, row_lengths
from lexspec.data.derived.lazy import window_size
from lexspec.data.neighbors.exact import nearest_by_window
from lexspec.models.kernels.backend import Array, Backend, pair_dots, sparse_product

SYNONYM_COSINE = 0.65
ANTONYM_COSINE = -0.05  # so that opposites end with a negative cosine

_ROUNDS = 80
_RATE = 0.3
_OVERSHOOT = 0.01  # aiming past the goal reaches it in a few rounds
_GUARDS = 24
_GUARD_RIDGE = 0.3
_FOREIGN = 0.2  # a guard is this much nearer to the partner than to the word that moves
_TWIN_COSINE = 0.95
_SEARCHED_COSINES = 200_000_000


@dataclass(frozen=True, eq=False)
class Pulls:
    """Row `movers[k]` turns toward `partners[k]` if `signs[k]` is positive, or else away."""

    movers: Ints
    partners: Ints
    signs: Floats

    @classmethod
    def of(cls, graph: Sparse) -> "Pulls":
        return cls(entry_rows(graph), graph.indices, np.sign(graph.data))

    def where(self, chosen: np.ndarray) -> "Pulls":
        return Pulls(self.movers[chosen], self.partners[chosen], self.signs[chosen])


def _nudge_twins(points: Floats, pulls: Pulls) -> None:
    """Nudge antonyms that have the same vector, which no push along it could part."""
    opposed = pulls.where(pulls.signs < 0)
    same = pair_dots(points, opposed.movers, opposed.partners) > 0.9999
    twins = np.unique(opposed.movers[same])
    noise = np.random.default_rng(0).standard_normal((len(twins), points.shape[1]), np.float32)
    points[twins] = unit_rows(points[twins] + 0.2 * unit_rows(noise))


def other_senses(
    points: Floats, pulls: Pulls, matrix: Floats, spared: Ints, backend: Backend
) -> Floats:
    """For each pull toward a synonym, the part of it that leads to the partner's own neighbors
    instead: for `cheap` and `budget`, to `deficit`. The neighbors are rows of `matrix`, less those
    that are `spared`."""
    found = np.zeros((len(pulls.movers), points.shape[1]), np.float32)
    drawn = np.flatnonzero(pulls.signs > 0)
    partners, which = np.unique(pulls.partners[drawn], return_inverse=True)
    searched = min(len(matrix), max(_SEARCHED_COSINES // max(len(partners), 1), 50_000))
    if searched <= _GUARDS + len(spared) or not len(drawn):
        return found
    lengths = np.empty(searched, np.float32)
    is_spared = np.zeros(len(matrix), bool)
    is_spared[spared] = True

    def search(queries: Array, window: slice, values: Floats) -> tuple[Ints, Floats]:
        own = row_lengths(values)
        lengths[window] = np.where((own == 0) | is_spared[window], np.inf, own)
        distances = queries @ backend.put(values).T / backend.put(lengths[window])
        return backend.smallest(distances, _GUARDS)

    nearest = np.empty((len(partners), _GUARDS), np.int64)
    for block in row_blocks(len(partners), 2**24 // window_size(searched)):
        opposites = backend.put(-points[partners[block]])
        nearest[block] = nearest_by_window(matrix, partial(search, opposites), _GUARDS, searched)[0]

    ridge = _GUARD_RIDGE * np.eye(_GUARDS, dtype=np.float32)
    for block in row_blocks(len(drawn), 1024):
        rows = nearest[which[block]]
        guards = matrix[rows] / lengths[rows][:, :, None]
        own = points[pulls.movers[drawn[block]]][:, :, None]
        theirs = points[pulls.partners[drawn[block]]][:, :, None]
        guards *= guards @ (theirs - own) > _FOREIGN
        leaks = guards @ (theirs - own * (own * theirs).sum(axis=1, keepdims=True))
        weights = np.linalg.solve(guards @ guards.transpose(0, 2, 1) + ridge, leaks)
        found[drawn[block]] = (weights * guards).sum(axis=1)
    return found


@dataclass(frozen=True)
class Goals:
    """Synonyms reach at least one cosine, and antonyms at most the other."""

    synonym: float = SYNONYM_COSINE
    antonym: float = ANTONYM_COSINE

    def settle(self, points: Floats, pulls: Pulls, avoided: Floats | None = None) -> None:
        """Turn the unit `points` in place. A pair that meets its goal moves nothing.

        Each pull leaves out its row of `avoided`, which fades in the last half of the rounds so
        that the goal wins. Goals that contradict each other end in a compromise.
        """
        _nudge_twins(points, pulls)
        goals = np.where(pulls.signs > 0, self.synonym, self.antonym)
        for done in range(_ROUNDS):
            cosines = pair_dots(points, pulls.movers, pulls.partners)
            gaps = pulls.signs * (goals - cosines)
            unmet = np.flatnonzero(gaps > 0)
            if not len(unmet):
                return
            rows, owners, counts = np.unique(
                pulls.movers[unmet], return_inverse=True, return_counts=True
            )
            sines = np.sqrt(np.maximum(1 - cosines[unmet] ** 2, 0.1))
            rates = _RATE * pulls.signs[unmet] * (gaps[unmet] + _OVERSHOOT) / sines / counts[owners]
            toward = pair_matrix(owners, pulls.partners[unmet], (len(rows), len(points)), rates)
            steps = sparse_product(toward, points)
            if avoided is not None:
                fading = rates * min(2 - 2 * done / _ROUNDS, 1) ** 2
                shape = (len(rows), len(avoided))
                steps -= sparse_product(pair_matrix(owners, unmet, shape, fading), avoided)
            moving = points[rows]
            steps -= moving * np.einsum("ij,ij->i", steps, moving)[:, None]
            points[rows] = unit_rows(moving + steps)


def twins_parted(points: Floats, graph: Sparse) -> Floats:
    """With antonyms of nearly one vector turned apart. Diffusion would only flip both."""
    pulls = Pulls.of(graph)
    pulls = pulls.where(pulls.signs < 0)
    pulls = pulls.where(pair_dots(points, pulls.movers, pulls.partners) > _TWIN_COSINE)
    if len(pulls.movers):
        points = points.copy()
        Goals().settle(points, pulls)
    return points
