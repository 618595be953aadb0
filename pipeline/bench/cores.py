"""What the further cores gain skip-gram and CBOW, beside what they gain GloVe."""

from collections.abc import Callable
from functools import partial

from lexspec.data import Lexicon
from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.data.corpus import Corpus
from lexspec.models.catalog import load_model
from lexspec.models.joint.glove import Trainer
from lexspec.pipeline.bench.inputs import min_count, plain_corpus
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds


def _measured(name: str, epoch: Callable[[int], object], repeats: int) -> Measurement:
    every_core = best_seconds(partial(epoch, 1), repeats)
    with limit_threads(1):
        one_core = best_seconds(partial(epoch, 1), repeats)
    what = f"one epoch of {name} on {thread_count()} threads"
    return Measurement(what=what, unit="s", ours=every_core, peer="one thread", theirs=one_core)


def run(options: BenchOptions) -> list[Measurement]:
    corpus = Corpus([plain_corpus(options)], min_count=min_count(options), prose=False)
    glove, counts = load_model("joint_glove", {"lam": 0, "dim": 100}), corpus.cooccurrence()
    weights = glove.pair_weights(counts, Lexicon.from_pairs())
    epochs: dict[str, Callable[[int], object]] = {"GloVe": Trainer(glove, counts, weights).epoch}
    for name in ("skip_gram", "cbow"):
        model = load_model(name, {"dim": glove.dim})
        state = model.first_state(len(corpus.tokens.words))
        epochs[name] = model.epoch_trainer(corpus.tokens, state, [])
    return [_measured(name, epoch, 1 if options.quick else 3) for name, epoch in epochs.items()]
