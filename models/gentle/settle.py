"""Turn word vectors just far enough that each pair reaches its target cosine."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import entry_rows, pair_matrix, row_blocks, row_lengths
from lexspec.data.derived.lazy import window_size
from lexspec.data.neighbors.exact import nearest_by_window
from lexspec.models.kernels.backend import Array, Backend, pair_dots, sparse_product

_ROUNDS = 80
_RATE = 0.3
_OVERSHOOT = 0.01  # aiming past the goal reaches it in a few rounds
_GUARDS = 24  # how many of a synonym's neighbors the moving word may have to avoid
_GUARD_RIDGE = 0.3
_GUARD_GAP = 0.2  # it avoids those that are this much nearer to the synonym than to itself
_NEARLY_IDENTICAL = 0.95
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


def _nudge_identical(points: Floats, pulls: Pulls) -> None:
    """Add noise to antonyms that have the same vector, since a push would have no direction."""
    opposed = pulls.where(pulls.signs < 0)
    same = pair_dots(points, opposed.movers, opposed.partners) > 0.9999
    rows = np.unique(opposed.movers[same])
    noise = np.random.default_rng(0).standard_normal((len(rows), points.shape[1]), np.float32)
    points[rows] = unit_rows(points[rows] + 0.2 * unit_rows(noise))


def other_senses(
    points: Floats, pulls: Pulls, matrix: Floats, spared: Ints, backend: Backend
) -> Floats:
    """For each pull toward a synonym, return the part that leads to the synonym's other senses.

    When `cheap` moves toward `budget`, that is the part that leads to `deficit`. It is found from
    the synonym's neighbors among the rows of `matrix`, except the `spared` rows.
    """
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
        guards *= guards @ (theirs - own) > _GUARD_GAP
        leaks = guards @ (theirs - own * (own * theirs).sum(axis=1, keepdims=True))
        weights = np.linalg.solve(guards @ guards.transpose(0, 2, 1) + ridge, leaks)
        found[drawn[block]] = (weights * guards).sum(axis=1)
    return found


@dataclass(frozen=True)
class Goals:
    """The lowest cosine that synonyms may have, and the highest for antonyms."""

    synonym: float
    antonym: float

    def settle(self, points: Floats, pulls: Pulls, avoided: Floats | None = None) -> None:
        """Turn the unit `points` in place. A pair that already meets its goal moves nothing.

        Each pull has its row of `avoided` subtracted. That correction fades over the second half of
        the rounds, so that the goal is still reached. Contradictory goals end in a compromise.
        """
        _nudge_identical(points, pulls)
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


# For steps that no model's settings govern, such as placing the terms of `add_missing`.
FIXED_GOALS = Goals(synonym=0.65, antonym=-0.05)


def separate_antonyms(points: Floats, graph: Sparse) -> Floats:
    """Return `points` with nearly identical antonyms turned apart.

    Diffusion cannot separate them: it would only flip both.
    """
    pulls = Pulls.of(graph)
    pulls = pulls.where(pulls.signs < 0)
    pulls = pulls.where(pair_dots(points, pulls.movers, pulls.partners) > _NEARLY_IDENTICAL)
    if len(pulls.movers):
        points = points.copy()
        FIXED_GOALS.settle(points, pulls)
    return points
