"""Skip-gram and CBOW beside gensim's at equal settings, each from the text file to the vectors."""

from functools import partial

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.threads import thread_count
from lexspec.data.corpus import Corpus
from lexspec.data.downloads.catalog import is_at_hand
from lexspec.data.formats.vectors.gensim_files import from_gensim
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.models.catalog import load_model
from lexspec.pipeline.bench.inputs import min_count, plain_corpus
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, timed
from lexspec.pipeline.render.scores import coverage_text, value_text


def quality_note(ours: Vectors, theirs: Vectors) -> str:
    name = "men" if is_at_hand("men/EN-MEN-TR-3k.txt") else "ws353"
    first, second = (named_benchmark(name).score(vectors, Options()) for vectors in (ours, theirs))
    scores = f"{value_text(first)} against {value_text(second)}"
    return f"{name.upper()} {scores}, on {coverage_text(first)}"


def run(options: BenchOptions) -> list[Measurement]:
    from gensim.models import Word2Vec

    path, epochs, found = plain_corpus(options), 1 if options.quick else 3, []
    for name in ("skip_gram", "cbow"):
        model = load_model(name, {"epochs": epochs})
        model.train(Corpus([path], min_count=1, share=0.01), Lexicon.from_pairs())  # compiles
        corpus = Corpus([path], min_count=min_count(options), prose=False)
        ours, our_seconds = timed(partial(model.train, corpus, Lexicon.from_pairs()))
        settings = {
            "sg": name == "skip_gram",
            "alpha": model.learning_rate,
            "epochs": epochs,
            "min_count": corpus.min_count,
        }
        theirs, their_seconds = timed(
            partial(Word2Vec, corpus_file=str(path), workers=thread_count(), **settings)
        )
        found.append(
            Measurement(
                what=f"{name}, {model.dim} dimensions, {epochs} epochs",
                unit="s",
                ours=our_seconds,
                peer=f"gensim, {thread_count()} workers",
                theirs=their_seconds,
                note=quality_note(ours, from_gensim(theirs)),
            )
        )
    return found
