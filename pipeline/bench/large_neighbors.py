"""The table of every word's ten nearest, for 400,000 words, beside the exact search."""

import csv

import numpy as np

from lexspec.data import Vectors
from lexspec.data.formats.tables import as_text
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.loading import load_vectors
from lexspec.data.neighbors.exact import nearest_blocks
from lexspec.data.neighbors.index import recall
from lexspec.pipeline.bench.inputs import blended_vectors
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, run_measured, timed

_QUERIES = 1500


def _distinct_first(vectors: Vectors, n: int) -> Vectors:
    """A word that shares its vector with others is easy to search for, so those come last."""
    direction = np.random.default_rng(0).standard_normal((vectors.dim, 2), np.float32)
    keys = np.einsum("ij,jk->ik", vectors.matrix, direction, order="C").view(np.int64).ravel()
    is_repeat = np.ones(len(vectors), bool)
    is_repeat[np.unique(keys, return_index=True)[1]] = False
    return vectors.take(np.sort(np.argsort(is_repeat, kind="stable")[:n]))


def run(options: BenchOptions) -> list[Measurement]:
    n = 2000 if options.quick else 400_000
    path = options.scratch / "in.bin"
    if options.word_vectors:
        write_vectors(_distinct_first(load_vectors(options.word_vectors), n), path)
    else:
        write_vectors(blended_vectors(n), path)
    ours = run_measured([*LEXSPEC, "neighbors", "in.bin", "-o", "out.csv"], options.scratch)

    vectors = load_vectors(path)
    # Another seed than that of the sample on which the index tunes itself.
    rows = np.random.default_rng(1).permutation(len(vectors))[:_QUERIES]
    rows = rows[vectors.matrix[rows].any(axis=1)]
    exact, seconds = timed(lambda: list(nearest_blocks(vectors.matrix, rows, 10)))
    listed: dict[object, list[str]] = {as_text(vectors.words[row]): [] for row in rows}
    with (options.scratch / "out.csv").open(encoding="utf-8", newline="") as file:
        for word, neighbor, _ in csv.reader(file):
            if word in listed:
                listed[word].append(neighbor)
    index = {as_text(word): row for row, word in enumerate(vectors.words)}
    found = np.array([[index[word] for word in near[-10:]] for near in listed.values()])
    asked, near = (vectors.matrix[side].astype(np.float64) for side in (rows, found))
    lengths = np.linalg.norm(asked, axis=1)[:, None] * np.linalg.norm(near, axis=2)
    cosines = np.einsum("ij,ikj->ik", asked, near) / np.maximum(lengths, 1e-300)
    kind = "real" if options.word_vectors else "blended"
    return [
        Measurement(
            what=f"neighbors -o, file to file, {len(vectors):,} {kind} words",
            unit="s",
            ours=ours.seconds,
            peer=f"the exact search alone, extrapolated from {len(rows):,} words",
            theirs=seconds * len(vectors) / len(rows),
            note=f"peak {ours.peak_gb:.2f} GB",
        ),
        Measurement(
            what=f"... recall@10 of the table, for those {len(rows):,}",
            unit="",
            ours=recall(cosines, np.vstack([values for _, _, values in exact])),
        ),
    ]
