"""Signed diffusion: each word repeatedly moves toward its synonyms and away from its antonyms."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field
from scipy import sparse

from lexspec.data import Floats, Ints, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import entry_rows, with_values
from lexspec.data.base.memory import require_memory
from lexspec.data.base.settings import Count, Device, NonNegative, Positive, Share
from lexspec.data.derived.lazy import derived, held_rows
from lexspec.models.base.memo import remember
from lexspec.models.baselines.whiten import WHITENING_SAMPLE, Whitening, center_of, whitener
from lexspec.models.catalog import defaults_from
from lexspec.models.graph.signed_graph import RelationWeights
from lexspec.models.kernels.backend import Array, Backend, Graph, backend_for
from lexspec.models.maps.device_map import BLOCK_COSINES
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import Term

Exponent = Annotated[float, Field(ge=-10, le=10)]


@dataclass(frozen=True, eq=False)
class State:
    """A diffusion in progress over the rows `seen`, which are the words in some pair."""

    seen: Ints
    center: Floats
    start: Array
    graph: Sparse
    current: Array


@dataclass(frozen=True, kw_only=True)
@defaults_from("diffusion")
class Diffusion(RelationWeights):
    """From centered unit vectors X, repeat V = unit((alpha X + kappa V + T V) C^-whitening).

    T is the signed graph scaled as D^-p T D^-q, with D its absolute row sums plus `smoothing`.
    C is the covariance of the bracket: without it, diffusion crowds every word into a few
    directions. Each step favors the pairs that are still wrong: a synonym's weight is scaled by
    exp(synonym_focus (0.5 - cosine)), and an antonym's by exp(antonym_focus cosine). A `WordMap`
    carries along the words that are in no pair.
    """

    steps: Count
    alpha: NonNegative
    kappa: NonNegative
    p: Share
    q: Share
    smoothing: Positive
    whitening: Whitening
    synonym_focus: Exponent
    antonym_focus: Exponent
    map_sharpness: Positive
    map_gain: NonNegative
    device: Device = "cpu"
    takes_lazy_vectors: ClassVar[bool] = True
    terms_add_up_to: ClassVar[str] = "sum: the new cosine"

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self.refit(vectors, lexicon, {})

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        return self.specialize_and_map(vectors, lexicon, memo)[0]

    def specialize_and_map(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]
    ) -> tuple[Vectors, WordMap]:
        backend = backend_for(self.device)
        state = self._diffuse(vectors, lexicon, memo, backend, self.steps)
        seen, center, moved = state.seen, state.center, backend.get(state.current)
        weights = np.sqrt(np.diff(state.graph.indptr), dtype=np.float32)
        del state
        word_map = WordMap.fit(
            vectors.matrix[seen],
            moved,
            center=center,
            weights=weights,
            sharpness=self.map_sharpness,
            gain=self.map_gain,
            device=self.device,
        )
        mapped = word_map.mapper(backend)
        positions = np.full(len(vectors), -1)
        positions[seen] = np.arange(len(seen))

        def moved_rows(rows: Ints) -> Floats:
            own = positions[rows]
            matrix = mapped(vectors.matrix[rows], np.flatnonzero(own < 0))
            matrix[own >= 0] = moved[own[own >= 0]]
            return matrix

        return derived(vectors, moved_rows), word_map

    def explain(self, vectors: Vectors, lexicon: Lexicon, left: int, right: int) -> list[Term]:
        """Split the pair's new cosine into the terms of the first word's last step.

        Each term is projected on the second word's new vector.
        """
        backend = backend_for("cpu")
        state = self._diffuse(vectors, lexicon, {}, backend, self.steps - 1)
        if not np.isin([left, right], state.seen).all():
            return []
        i, j = np.searchsorted(state.seen, [left, right])
        placed = backend.graph(state.graph)
        graph = with_values(state.graph, self._focused(state, placed, backend))
        summed = self._summed(state, placed, backend)
        white = self._whitener(summed, backend)
        length = max(float(np.linalg.norm(summed[i] @ white)), 1e-30)
        toward = white @ unit_rows(summed[[j]] @ white)[0] / length
        entries = slice(*graph.indptr[i : i + 2])
        others, weights = graph.indices[entries], graph.data[entries]
        shares = weights * (state.current[others] @ toward)
        return [
            Term("input: alpha X", self.alpha * float(state.start[i] @ toward)),
            Term("earlier steps: kappa V", self.kappa * float(state.current[i] @ toward)),
            Term("the pair itself: T V", float(shares[others == j].sum())),
            Term("other synonyms: T V", float(shares[(others != j) & (weights > 0)].sum())),
            Term("other antonyms: T V", float(shares[(others != j) & (weights < 0)].sum())),
        ]

    def _diffuse(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any], backend: Backend, steps: int
    ) -> State:
        aligned = remember(memo, "lexicon", lambda: lexicon.align(vectors.words))
        graph = self.signed_graph(vectors, aligned, memo)
        seen = np.flatnonzero(np.diff(graph.indptr))
        self._require_memory(vectors, len(seen), graph.nnz)
        graph = sparse.csr_array(graph[seen][:, seen])
        points = unit_rows(vectors.matrix[seen])
        center = center_of(points)
        start = backend.centered(backend.put(points), backend.put(center))
        del points
        return self._advance(State(seen, center, start, self._scaled(graph), start), backend, steps)

    def _require_memory(self, vectors: Vectors, listed: int, entries: int) -> None:
        advice = "Use --limit to keep the most frequent words."
        solving = 16 * vectors.dim * listed + 40 * entries
        if self.device != "cpu":
            mapping = 12 * min(BLOCK_COSINES, listed * len(vectors))
            require_memory(solving + mapping, "diffusion", advice, self.device)
        require_memory(solving + 4 * vectors.dim * held_rows(vectors), "diffusion", advice)

    def _scaled(self, graph: Sparse) -> Sparse:
        """Return D^-p `graph` D^-q."""
        rows, values = entry_rows(graph), graph.data
        degrees = np.bincount(rows, np.abs(values), graph.shape[0]).astype(np.float32)
        degrees += self.smoothing
        return with_values(
            graph, values * (degrees**-self.p)[rows] * (degrees**-self.q)[graph.indices]
        )

    def _advance(self, state: State, backend: Backend, steps: int) -> State:
        seen, center, start, graph = state.seen, state.center, state.start, state.graph
        placed = backend.graph(graph)
        for _ in range(steps if len(seen) else 0):
            summed = self._summed(state, placed, backend)
            state = State(seen, center, start, graph, None)  # frees the last step's array
            if self.whitening:
                summed = summed @ self._whitener(summed, backend)
            state = State(seen, center, start, graph, backend.unit_rows(summed))
        return state

    def _focused(self, state: State, graph: Graph, backend: Backend) -> Array:
        """Return this step's weight for each entry of `graph`."""
        if not (self.synonym_focus or self.antonym_focus):
            return graph.weights
        cosines = graph.dots(state.current)
        pulls, pushes = self.synonym_focus * (0.5 - cosines), self.antonym_focus * cosines
        return graph.weights * backend.xp.exp(backend.xp.where(graph.weights > 0, pulls, pushes))

    def _summed(self, state: State, graph: Graph, backend: Backend) -> Array:
        """Return alpha X + kappa V + T V."""
        summed = graph.product(self._focused(state, graph, backend), self.kappa, state.current)
        summed += self.alpha * state.start
        return summed

    def _whitener(self, summed: Array, backend: Backend) -> Array:
        sample = backend.xp.asarray(summed[:: len(summed) // WHITENING_SAMPLE + 1], copy=True)
        return whitener(backend.unit_rows(sample), self.whitening, backend.xp)
