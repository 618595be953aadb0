"""The sense network on all of WordNet, which may take a minute, beside retrofitting."""

from lexspec.data import Vectors
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.loading import load_lexicon
from lexspec.pipeline.bench.inputs import synthetic_vectors
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, run_measured


def run(options: BenchOptions) -> list[Measurement]:
    """Whole commands, from start to written file. No vectors that are at hand cover every word of
    WordNet, so they are random, which changes no step's cost."""
    words = load_lexicon("wordnet").words[: 300 if options.quick else None]
    write_vectors(Vectors(words, synthetic_vectors(len(words)).matrix), options.scratch / "in.npz")
    ours, theirs = (
        run_measured([*LEXSPEC, command, "in.npz", f"model={model}", "-o", out], options.scratch)
        for command, model, out in (
            ("senses", "sense_network", "senses.npz"),
            ("specialize", "retrofit", "words.npz"),
        )
    )
    what = f"sense network, {ours.output.rpartition(': ')[2].strip()}"
    peer = "retrofitting, a vector a word"
    return [
        Measurement(what=what, unit=unit, ours=first, peer=peer, theirs=second)
        for unit, first, second in (
            ("s", ours.seconds, theirs.seconds),
            ("GB", ours.peak_gb, theirs.peak_gb),
        )
    ]
