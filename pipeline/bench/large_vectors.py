"""Three million synthetic vectors from file to file, beside gensim loading and saving them."""

import sys

from lexspec.data import Vectors
from lexspec.data.formats import write_vectors
from lexspec.data.loading import load_vectors
from lexspec.pipeline.bench.inputs import synthetic_vectors
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, run_measured

_COPY = """
from gensim.models import KeyedVectors
vectors = KeyedVectors.load_word2vec_format("in.bin", binary=True)
vectors.save_word2vec_format("out.bin", binary=True)
"""


def run(options: BenchOptions) -> list[Measurement]:
    n = 2000 if options.quick else 3_000_000
    # The starter words are among them, so that WordNet applies.
    starter, filler = load_vectors("starter", limit=n // 2), synthetic_vectors(n)
    filler.matrix[: len(starter)] = starter.matrix
    write_vectors(
        Vectors(starter.words + filler.words[len(starter) :], filler.matrix),
        options.scratch / "in.bin",
    )
    del filler
    command = [*LEXSPEC, "specialize", "in.bin", "-o", "out.bin", "model=diffusion_plus"]
    ours = run_measured(command, options.scratch)
    theirs = run_measured([sys.executable, "-c", _COPY], options.scratch)
    peer = "gensim, only loading and saving"
    return [
        Measurement(
            what=f"diffusion_plus, file to file, {n:,} x 300",
            unit="s",
            ours=ours.seconds,
            peer=peer,
            theirs=theirs.seconds,
        ),
        Measurement(
            what="... peak memory", unit="GB", ours=ours.peak_gb, peer=peer, theirs=theirs.peak_gb
        ),
    ]
