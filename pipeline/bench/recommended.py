"""The recommended model beside gensim reading its input, and beside itself at a tenth the size."""

import sys

from lexspec.data.downloads.catalog import is_at_hand
from lexspec.data.formats.vectors.writing import write_vectors
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.loading import load_lexicon
from lexspec.models.catalog import recommended_model
from lexspec.pipeline.bench.inputs import fit_seconds, starter_sample
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds, run_measured

_SYNTHETIC = """
import sys, lexspec
from lexspec.pipeline.bench import inputs, measure
def seconds(words, repeats):
    vectors = inputs.synthetic_vectors(words)
    lexicon = inputs.synthetic_lexicon(vectors.words, 5 * words)
    return measure.best_seconds(lambda: lexspec.specialize(vectors, lexicon), repeats)
print(seconds(int(sys.argv[1]), 3), seconds(10 * int(sys.argv[1]), 1))
"""


def run(options: BenchOptions) -> list[Measurement]:
    from gensim.models import KeyedVectors

    vectors, path = (
        starter_sample(300 if options.quick else 50_000),
        options.scratch / "vectors.txt",
    )
    write_vectors(vectors, path)
    reading = best_seconds(lambda: KeyedVectors.load_word2vec_format(str(path)), 2)
    found = []
    for name in ("wordnet", "extended")[: 1 if options.quick else 2]:
        if is_at_hand(*LEXICON_FILES[name].values()):
            lexicon = load_lexicon(name)
            seconds = fit_seconds(vectors, lexicon, recommended_model("words"))
            what = f"the recommended model, {len(vectors):,} words, {name}"
            found.append(
                Measurement(
                    what=what,
                    unit="s",
                    ours=seconds,
                    peer="gensim reading them as text",
                    theirs=reading,
                )
            )

    usage = run_measured([sys.executable, "-c", _SYNTHETIC, str(len(vectors))])
    small, large = map(float, usage.output.split())
    scaled = Measurement(
        what=f"... {10 * len(vectors):,} words and {50 * len(vectors):,} pairs, synthetic",
        unit="s",
        ours=large,
        peer="ten times a tenth of both",
        theirs=10 * small,
        note=f"peak {usage.peak_gb:.2f} GB",
    )
    return [*found, scaled]
