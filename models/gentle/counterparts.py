"""Counterparts, such as king and queen: words of one kind that differ in one regular way.

A lexicon lists many of them as antonyms, like hot and cold. But pushing each pair apart in a
direction of its own destroys the difference that the pairs share. So they are found here, and then
move together and are parted along that shared direction, their axis.
"""

from dataclasses import dataclass

import numpy as np

from lexspec.data import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.arrays import entry_rows, with_values
from lexspec.models.kernels.backend import pair_dots

_NEAR = 0.45  # the least cosine between the words of a pair
_PARALLEL = 0.42  # the least cosine between a pair's difference and the axis
_PARALLEL_IF_UNRELATED = 0.6
_FEWEST_PAIRS = 8  # fewer can be parallel by chance, or because their words are synonyms
_MOST_CANDIDATES = 2000
_TRIED_AXES = 12
_REFINEMENTS = 4
_WORDS_PER_SIDE = 1000


@dataclass(frozen=True, eq=False)
class Counterparts:
    """`pairs` are rows of `points`, with no row twice. `axes` has each pair's unit axis, which
    points toward its first word. Each pair will end at `cosine`."""

    points: Floats
    pairs: Ints
    axes: Floats
    cosine: float

    @classmethod
    def of(cls, points: Floats, graph: Sparse, cosine: float) -> "Counterparts":
        """Find them among the unit vectors `points`, whose signed pairs are in `graph`."""
        attracting = with_values(graph, (graph.data > 0).astype(np.float32))
        pairs: list[Ints] = []
        axes: list[Floats] = []
        taken: set[int] = set()
        for axis in _axes(points, graph, attracting):
            for pair in _pairs_along(axis, points, graph, attracting):
                if taken.isdisjoint(pair.tolist()):
                    taken.update(pair.tolist())
                    pairs.append(pair)
                    axes.append(axis)
        return cls(
            points,
            np.array(pairs, np.int64).reshape(-1, 2),
            np.array(axes, np.float32).reshape(-1, points.shape[1]),
            cosine,
        )

    def without_pushes(self, graph: Sparse) -> Sparse:
        """Return `graph` with a weight of 0 for each pair of counterparts."""
        partners = np.full(len(self.points), -1)
        partners[self.pairs] = self.pairs[:, ::-1]
        between = partners[entry_rows(graph)] == graph.indices
        return with_values(graph, np.where(between, 0, graph.data))

    def parted(self, moved: Floats) -> Floats:
        """Put each pair at `cosine`, around the middle of its two rows in `moved`, which
        this changes. They differ half along the axis, and half as they did in the input."""
        first, second = self.pairs.T
        across = unit_rows(self.axes + _differences(self.points, self.pairs))
        middle = moved[first] + moved[second]
        middle = unit_rows(middle - np.sum(middle * across, axis=1, keepdims=True) * across)
        middle *= np.sqrt((1 + self.cosine) / 2)
        across *= np.sqrt((1 - self.cosine) / 2)
        moved[first] = middle + across
        moved[second] = middle - across
        return moved


def _differences(points: Floats, pairs: Ints) -> Floats:
    return unit_rows(points[pairs[:, 0]] - points[pairs[:, 1]])


def _axes(points: Floats, graph: Sparse, attracting: Sparse) -> list[Floats]:
    """Return the directions in which many near antonyms differ, if most of those pairs share a
    synonym or a hypernym. The pairs like good and bad have a direction too, but share neither."""
    rows = entry_rows(graph)
    antonyms = np.column_stack([rows, graph.indices])[(graph.data < 0) & (rows < graph.indices)]
    cosines = pair_dots(points, antonyms[:, 0], antonyms[:, 1])
    nearest = np.argsort(-cosines, kind="stable")[:_MOST_CANDIDATES]
    pairs = antonyms[nearest[cosines[nearest] > _NEAR]]
    if len(pairs) < _FEWEST_PAIRS:
        return []
    of_one_kind = (attracting[pairs[:, 0]] * attracting[pairs[:, 1]]).sum(axis=1) > 0
    differences = _differences(points, pairs)
    parallel = np.abs(differences @ differences.T)
    for left in pairs.T:  # pairs that share a word are parallel for that reason
        for right in pairs.T:
            parallel[left[:, None] == right] = 0
    support = np.sort(parallel, axis=1)[:, -_FEWEST_PAIRS:].sum(axis=1) * of_one_kind
    axes = []
    for _ in range(_TRIED_AXES):
        seed = np.argmax(support)
        if not support[seed]:
            break
        axis = differences[seed]
        for _ in range(_REFINEMENTS):
            along = differences @ axis
            members = np.abs(along) > _PARALLEL
            axis = unit_rows(np.sign(along[None, members]) @ differences[members])[0]
        enough = len(np.unique(pairs[members])) >= 2 * _FEWEST_PAIRS
        if enough and of_one_kind[members].mean() >= 0.5:
            axes.append(axis)
        support[members] = 0
        support[seed] = 0
    return axes


def _pairs_along(axis: Floats, points: Floats, graph: Sparse, attracting: Sparse) -> Ints:
    """Return the near pairs that differ along `axis`, the most parallel first.

    A pair that the lexicon neither lists nor gives a common synonym or hypernym must be more
    parallel. Otherwise stereotypes would be paired, such as decorator and carpenter.
    """
    order = np.argsort(points @ axis, kind="stable")
    count = min(_WORDS_PER_SIDE, len(order) // 2)
    low = order[:count]
    high = order[-count:]
    related = (attracting[high] @ attracting[low].T + abs(graph[high][:, low])).toarray() > 0
    near = np.argwhere(points[high] @ points[low].T > _NEAR)
    pairs = np.column_stack([high[near[:, 0]], low[near[:, 1]]])
    along = _differences(points, pairs) @ axis
    needed = np.where(related[near[:, 0], near[:, 1]], _PARALLEL, _PARALLEL_IF_UNRELATED)
    ranked = np.argsort(-along, kind="stable")
    return np.asarray(pairs[ranked[(along > needed)[ranked]]])
