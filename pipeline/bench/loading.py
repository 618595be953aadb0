"""Reading vector files beside gensim."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from lexspec.data.formats.vectors.reading import read_vectors
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.pipeline.bench.inputs import starter_sample
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds


def _peak_bytes(work: Callable[[], object]) -> int:
    """Of what Python and NumPy allocate, which leaves out the libraries' own code."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def run(options: BenchOptions) -> list[Measurement]:
    from gensim.models import KeyedVectors

    vectors, found = starter_sample(300 if options.quick else 50_000), []
    for kind, name in (("text", "vectors.txt"), ("binary", "vectors.bin")):
        path = options.scratch / name
        write_vectors(vectors, path)
        ours = partial(read_vectors, path)
        theirs = partial(KeyedVectors.load_word2vec_format, str(path), binary=kind == "binary")
        found.append(
            Measurement(
                what=f"reading {len(vectors):,} x {vectors.dim} as {kind}",
                unit="s",
                ours=best_seconds(ours),
                peer="gensim",
                theirs=best_seconds(theirs, 2),
                note=f"peak {_peak_bytes(ours) / vectors.matrix.nbytes:.2f} times the matrix",
            )
        )
    return found
