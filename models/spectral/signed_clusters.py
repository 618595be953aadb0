"""Signed spectral clustering: Sedoc et al., "Semantic Word Clusters Using Signed Spectral
Clustering" (ACL 2017)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import entry_rows, indicator, pair_matrix, with_values
from lexspec.data.base.settings import Count, Device, NonNegative, Positive, Share
from lexspec.data.neighbors.exact import exact_search
from lexspec.models.base.memo import remember
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.backend import backend_for, pair_dots
from lexspec.models.spectral.eigensolver import embedding
from lexspec.models.spectral.twisted import TwistedMatrix
from lexspec.models.spectral.twisting import rotated_onto

_MOST_ROUNDS = 50


@dataclass(frozen=True, kw_only=True)
@defaults_from("signed_clusters")
class SignedClusters:
    """W = K * (b0 + b_syn S - b_ant A), with the kernel K = exp(-|x_i - x_j|^2 / sigma).

    `b0` applies to each word's `neighbors` nearest words rather than to every pair, which keeps W
    sparse. There are `clusters` eigenvectors; by default as many as the input has dimensions.
    """

    sigma: Positive
    threshold: Share
    b0: NonNegative
    b_syn: NonNegative
    b_ant: NonNegative
    neighbors: Count
    clusters: Count | None
    device: Device = "cpu"

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self.refit(vectors, lexicon, {})

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, object]) -> Vectors:
        """Return the spectral embedding, with unit rows.

        An isolated word keeps its input direction if the dimensions agree, and is zero otherwise.
        """
        connected, points = self._embed(self.graph(vectors, lexicon, memo), vectors.dim)
        if points.shape[1] == vectors.dim:
            matrix, points = (
                unit_rows(vectors.matrix),
                rotated_onto(points, vectors.matrix[connected]),
            )
        else:
            matrix = np.zeros((len(vectors), points.shape[1]), np.float32)
        matrix[connected] = unit_rows(points)
        return Vectors(vectors.words, matrix)

    def cluster(self, vectors: Vectors, lexicon: Lexicon) -> Ints:
        """Return each word's cluster, numbered from 0. An isolated word gets its own."""
        connected, points = self._embed(self.graph(vectors, lexicon, {}), vectors.dim)
        labels = np.arange(len(vectors)) + points.shape[1]
        if len(connected):
            labels[connected] = discretize(unit_rows(points[:, points.any(axis=0)]))
        return np.unique(labels, return_inverse=True)[1]

    def graph(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, object]) -> Sparse:
        aligned = remember(memo, "lexicon", lambda: lexicon.align(vectors.words))
        unit = unit_rows(vectors.matrix)
        weights = self.b_syn * aligned.synonyms - self.b_ant * aligned.antonyms
        if self.b0:
            count = self.neighbors
            near = remember(memo, f"near {count}", lambda: _near(unit, count, self.device))
            weights = weights + self.b0 * indicator(near + aligned.synonyms + aligned.antonyms)
        weights = sparse.csr_array(weights)
        cosines = pair_dots(unit, entry_rows(weights), weights.indices)
        kernel = np.exp((2 * cosines - 2) / self.sigma)
        graph = with_values(weights, weights.data * kernel * (kernel >= self.threshold))
        graph.eliminate_zeros()
        return graph

    def _embed(self, graph: Sparse, dim: int) -> tuple[Ints, Floats]:
        """Return the connected words, and D^-1/2 Y for the Laplacian's lowest eigenvectors Y."""
        connected, count = np.flatnonzero(np.diff(graph.indptr)), self.clusters or dim
        if not len(connected):
            return connected, np.zeros((0, count), np.float32)
        graph = sparse.csr_array(graph[connected][:, connected])
        # 3 I - L has the same eigenvectors, with those we want on top and none near zero.
        shifted = sparse.csr_array(
            3 * sparse.identity(len(connected)) - normalized_laplacian(graph)
        )
        matrix = TwistedMatrix(
            np.zeros((len(connected), 1), np.float32), with_values(shifted, shifted.data)
        )
        found = unit_rows(embedding(matrix, count, backend_for(self.device)).T).T
        return connected, found / np.sqrt(np.asarray(abs(graph).sum(axis=1)))[:, None]


def normalized_laplacian(graph: Sparse) -> Sparse:
    scales = np.asarray(abs(graph).sum(axis=1)) ** -0.5
    scaled = with_values(graph, graph.data * scales[entry_rows(graph)] * scales[graph.indices])
    return sparse.csr_array(sparse.identity(graph.shape[0], np.float32) - scaled)


def _near(unit: Floats, count: int, device: str) -> Sparse:
    search = exact_search(unit, device)
    nearest = np.vstack([found for _, found, _ in search(np.arange(len(unit)), count)])
    rows = np.repeat(np.arange(len(unit)), nearest.shape[1])
    ends = np.array([rows, nearest.ravel()])
    nonzero = np.asarray(unit.any(axis=1))  # a zero vector is near nothing
    left, right = ends[:, nonzero[ends[0]] & nonzero[ends[1]]]
    half = pair_matrix(left, right, (len(unit), len(unit)))
    return sparse.csr_array(half + half.T)


def discretize(points: Floats) -> Ints:
    """Alternate between one-hot labels X and the rotation R that brings Z R nearest to them."""
    n, count = points.shape
    # Start from rows that are far apart. Opposite rows count as far, so no absolute value is taken.
    seeds, crowding = [0], np.full(n, -np.inf)
    while len(seeds) < count:
        crowding = np.maximum(crowding, points @ points[seeds[-1]])
        seeds.append(int(crowding.argmin()))
    rotation, labels = points[seeds].T, np.full(n, -1)
    for _ in range(_MOST_ROUNDS):
        scores = points @ rotation
        previous, labels = labels, scores.argmax(axis=1)
        for empty in np.setdiff1d(np.arange(count), labels):
            largest = np.flatnonzero(labels == np.bincount(labels).argmax())
            labels[largest[scores[largest, empty].argmax()]] = empty
        if np.array_equal(previous, labels):
            break
        left, _, right = np.linalg.svd((pair_matrix(labels, np.arange(n), (count, n)) @ points).T)
        rotation = left @ right
    return labels
