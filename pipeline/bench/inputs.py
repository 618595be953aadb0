"""Real and synthetic inputs of a chosen size."""

from pathlib import Path

import numpy as np

from lexspec.data import Lexicon, Vectors
from lexspec.data.formats.source import open_source
from lexspec.data.lexicon import relation_matrix
from lexspec.data.loading import corpus_path, load_vectors
from lexspec.pipeline.bench.measure import BenchOptions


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
