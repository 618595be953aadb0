"""Real and synthetic inputs of a chosen size."""

from pathlib import Path

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Vectors
from lexspec.data.derived.lazy import LazyVectors
from lexspec.data.lexicon import relation_matrix
from lexspec.data.loading import corpus_path, load_vectors
from lexspec.data.storage.source import open_source
from lexspec.pipeline.bench.measure import BenchOptions, best_seconds
from lexspec.pipeline.fit.in_memory import prepare_in_memory
from lexspec.pipeline.fit.steps import fit


def starter_sample(n: int) -> Vectors:
    starter = load_vectors("starter")
    return starter.take(np.sort(np.random.default_rng(0).permutation(len(starter))[:n]))


def best_connected(vectors: Vectors, lexicon: Lexicon, n: int) -> Vectors:
    aligned = lexicon.align(vectors.words)
    degrees = np.diff((aligned.synonyms + aligned.antonyms).indptr)
    return vectors.take(np.sort(np.argsort(-degrees)[:n]))


def synthetic_vectors(n: int, dim: int = 300) -> Vectors:
    matrix = np.random.default_rng(0).standard_normal((n, dim), np.float32)
    return Vectors([f"w{row}" for row in range(n)], matrix)


def blended_vectors(n: int) -> Vectors:
    """Starter words, so that WordNet applies, and then sums of three of their vectors. Unlike
    noise, these lie near other words, and so cost a map or an index what real ones do. Lazy."""
    starter = load_vectors("starter", limit=n // 2)
    parts = np.random.default_rng(0).integers(len(starter), size=(3, n), dtype=np.int32)

    def blends(rows: Ints) -> Floats:
        matrix: Floats = starter.matrix[parts[0, rows]]
        for part, weight in zip(parts[1:], (0.7, 0.5), strict=True):
            matrix += weight * starter.matrix[part[rows]]
        matrix[rows < len(starter)] = starter.matrix[rows[rows < len(starter)]]
        return matrix

    words = starter.words + [f"w{row}" for row in range(len(starter), n)]
    return LazyVectors(words, starter.dim, blends)


def synthetic_lexicon(words: list[str], pairs: int) -> Lexicon:
    """Three synonym pairs to each antonym pair, among half of the words."""
    left, right = 2 * np.random.default_rng(0).integers(len(words) // 2, size=(2, pairs))
    parts = {"synonym": slice(pairs // 4, None), "antonym": slice(pairs // 4)}
    return Lexicon(
        words,
        {name: relation_matrix(name, left[p], right[p], len(words)) for name, p in parts.items()},
    )


def plain_corpus(options: BenchOptions) -> Path:
    """Uncompressed, since the peers read nothing else. Give text that is already tokenized."""
    path = options.scratch / "corpus.txt"
    with (
        open_source(options.corpus or corpus_path("sample"), limited=False) as source,
        path.open("wb") as out,
    ):
        out.writelines(source.blocks())
    return path


def min_count(options: BenchOptions) -> int:
    return 20 if options.corpus else 2


def fit_seconds(vectors: Vectors, lexicon: Lexicon, model: str, repeats: int = 3) -> float:
    """Time what `lexspec.specialize(vectors, lexicon, model)` does, at its best of `repeats`."""
    return best_seconds(lambda: fit(prepare_in_memory(vectors, lexicon, model)), repeats)
