"""Three million vectors from file to file, beside gensim loading and saving them."""

import sys
from pathlib import Path

from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.pipeline.bench.inputs import blended_vectors
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, Usage, run_measured

# lexspec flushes its output to the disk, and gensim does not; that counts against lexspec.
_COPY = """
from gensim.models import KeyedVectors
vectors = KeyedVectors.load_word2vec_format("in.bin", binary=True)
vectors.save_word2vec_format("out.bin", binary=True)
"""
_PEER = "gensim, only loading and saving"


def _measured(command: list[str], folder: Path) -> Usage:
    (folder / "out.bin").unlink(missing_ok=True)
    return run_measured(command, folder)


def run(options: BenchOptions) -> list[Measurement]:
    found = []
    for n in (2000,) if options.quick else (3_000_000, 300_000):
        vectors = blended_vectors(n)
        write_vectors(vectors, options.scratch / "in.bin")
        pair = [word for word in vectors.words[:1000] if word.isalpha()][:2]
        (options.scratch / "pair.csv").write_text(",".join(pair) + "\n", "utf-8")
        theirs = _measured([sys.executable, "-c", _COPY], options.scratch)
        lexicons = {"wordnet": "lexicon=wordnet", "one pair": "--synonyms=pair.csv"}
        for name in ["one pair"] if n == 300_000 else lexicons:
            command = [*LEXSPEC, "specialize", "in.bin", "-o", "out.bin", lexicons[name]]
            ours = _measured(command, options.scratch)
            what = f"the recommended model, file to file, {n:,} x 300, {name}"
            found += [
                Measurement(
                    what=what, unit="s", ours=ours.seconds, peer=_PEER, theirs=theirs.seconds
                ),
                Measurement(
                    what="... peak memory",
                    unit="GB",
                    ours=ours.peak_gb,
                    peer=_PEER,
                    theirs=theirs.peak_gb,
                ),
            ]
    return found
