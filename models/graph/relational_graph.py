"""Bollegala, Maehara, Yoshida and Kawarabayashi, "Learning Word Representations from Relational
Graphs" (AAAI 2015)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors
from lexspec.data.base.arrays import entry_rows, pair_matrix, with_values, without
from lexspec.data.base.memory import require_memory
from lexspec.data.base.settings import Count, Natural, NonNegative, Positive
from lexspec.data.words.relations import ANTONYM_LIKE, DIRECTED, SIGNED
from lexspec.models.catalog import defaults_from
from lexspec.models.kernels.backend import pair_dots

_BATCH = 512  # words, with all their edges in one relation
_START_LENGTH = 0.1


@dataclass(frozen=True, eq=False)
class GraphEmbedding:
    """The edge (u, v) of a relation scores `matrix[u] @ relations[name] @ matrix[v]`."""

    matrix: Floats
    relations: Mapping[str, Floats]


@dataclass(frozen=True, kw_only=True)
@defaults_from("relational_graph")
class RelationalGraph:
    """Words are vectors x and relations are matrices G. AdaGrad minimizes the sum over edges of
    (x[u]' G x[v] - w)^2 / 2, in steps that alternate between x and G.

    Only the input's words and dimension are used, not its values. A word in no edge gets a zero
    vector. A word outside the vocabulary takes part if it links two that are inside.

    A reconstruction. The lexicon's pairs are the edges, with w = strength^`strength_power`. For
    each, `negatives` absent edges with w = 0 are drawn anew in every epoch. G starts as the
    identity, or its negative for antonyms, so that cosines mean something. AdaGrad keeps one
    accumulator for each word and for each G.
    """

    dim: Count | None
    epochs: Count
    negatives: Natural
    strength_power: NonNegative
    learning_rate: Positive
    relation_rate: NonNegative
    seed: int = 0

    @property
    def reads(self) -> tuple[str, ...]:
        return (*SIGNED, "derivation", "part_holonym", "member_holonym")

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        embedding = self.embed(vectors.words, lexicon, self.dim or vectors.dim)
        return Vectors(vectors.words, embedding.matrix)

    def embed(self, words: list[str], lexicon: Lexicon, dim: int) -> GraphEmbedding:
        aligned = lexicon.align(words, keep_outside=True)
        edges = self._edges(aligned, len(words))
        size = len(aligned.words)
        require_memory(12 * size * dim, "relational_graph", "Lower model.dim, or use --limit.")
        ends = [end for matrix in edges.values() for end in matrix.nonzero()]
        linked = np.unique(np.concatenate([np.empty(0, np.int32), *ends]))
        rng = np.random.default_rng(self.seed)
        x = np.zeros((size, dim), np.float32)
        x[linked] = rng.standard_normal((len(linked), dim), np.float32) * _START_LENGTH / dim**0.5
        identity = np.eye(dim, dtype=np.float32)
        relations = {name: -identity if name in ANTONYM_LIKE else identity.copy() for name in edges}
        word_squares, relation_squares = np.full(size, 1e-8, np.float32), dict.fromkeys(edges, 1.0)

        for _ in range(self.epochs):
            batches = [
                (name, batch)
                for name, matrix in edges.items()
                for sources in [rng.permutation(np.flatnonzero(np.diff(matrix.indptr)))]
                for batch in np.array_split(sources, -(-len(sources) // _BATCH))
            ]
            for turn in rng.permutation(len(batches)).tolist():
                name, sources = batches[turn]
                targets, wanted = self._with_absent(edges[name], sources, linked, rng)
                relation = relations[name]

                left, right = x[sources] @ relation, x[targets]
                errors = _errors(left, right, wanted)
                self._step(x, word_squares, sources, errors @ right @ relation.T)
                self._step(x, word_squares, targets, errors.T @ left)

                left, right = x[sources], x[targets]
                gradient = left.T @ (_errors(left @ relation, right, wanted) @ right)
                relation_squares[name] += float(np.vdot(gradient, gradient))
                relation -= self.relation_rate / relation_squares[name] ** 0.5 * gradient
        return GraphEmbedding(x[: len(words)].copy(), relations)

    def _edges(self, aligned: Lexicon, inside: int) -> dict[str, Sparse]:
        """Return each relation's matrix of w. The first `inside` words are the vocabulary."""
        present = [name for name in self.reads if name in aligned.relations]
        useful = aligned.union(present)[:, :inside].sum(axis=1) > 1
        useful[:inside] = True
        edges = {}
        for name in present:
            listed = aligned.strengths(name)
            pairs = (listed if name in ANTONYM_LIKE else without(listed, aligned.antonyms)).tocoo()
            # For a symmetric pair with an outside word, one direction is enough.
            first = np.minimum(pairs.row, pairs.col) if name in DIRECTED else pairs.row
            kept = (first < inside) & useful[pairs.row] & useful[pairs.col]
            if kept.any():
                weights = pairs.data[kept] ** self.strength_power
                edges[name] = pair_matrix(pairs.row[kept], pairs.col[kept], listed.shape, weights)
        return edges

    def _with_absent(
        self, edges: Sparse, sources: Ints, linked: Ints, rng: np.random.Generator
    ) -> tuple[Ints, Sparse]:
        """Return the target words, and w for sources x targets with drawn absent edges stored as
        0."""
        true = edges[sources]
        rows = entry_rows(true)
        drawn_rows = np.repeat(rows, self.negatives)
        # Drawing from a small pool keeps down the number of rows that one step touches.
        drawn = rng.choice(rng.choice(linked, _BATCH), len(drawn_rows))
        other = drawn != sources[drawn_rows]
        targets, columns = np.unique(np.r_[true.indices, drawn[other]], return_inverse=True)
        weights = np.r_[true.data, np.zeros(other.sum(), np.float32)]
        shape = (len(sources), len(targets))
        # A draw that hits a true edge adds its 0 to that edge's w.
        return targets, sparse.csr_array(
            (weights, (np.r_[rows, drawn_rows[other]], columns)), shape
        )

    def _step(self, x: Floats, squares: Floats, rows: Ints, gradient: Floats) -> None:
        squares[rows] += np.einsum("ij,ij->i", gradient, gradient)
        gradient *= (self.learning_rate / np.sqrt(squares[rows]))[:, None]
        x[rows] -= gradient


def _errors(left: Floats, right: Floats, wanted: Sparse) -> Sparse:
    dots = pair_dots(np.vstack([left, right]), entry_rows(wanted), wanted.indices + len(left))
    return with_values(wanted, dots - wanted.data)
