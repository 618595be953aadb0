"""Counting and one epoch beside Stanford's GloVe, or without it beside gensim's skip-gram."""

import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lexspec.data import InputError, Lexicon
from lexspec.data.base.threads import thread_count
from lexspec.data.corpus import Cooccurrence, Corpus
from lexspec.models.catalog import load_model
from lexspec.models.joint.glove import JointGlove, Trainer
from lexspec.pipeline.bench.inputs import min_count, plain_corpus
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds, timed

_RECORD = np.dtype([("row", "<i4"), ("column", "<i4"), ("value", "<f8")])  # of Stanford's files


def epoch_seconds(model: JointGlove, counts: Cooccurrence, repeats: int = 3) -> float:
    trainer = Trainer(model, counts, model.pair_weights(counts, Lexicon.from_pairs()))
    return best_seconds(partial(trainer.epoch, 1), repeats)


class _Stanford:
    def __init__(self, programs: Path, scratch: Path) -> None:
        self._programs, self._scratch = programs, scratch

    def seconds(self, command: str, source: str = "corpus.txt", target: str = "log") -> float:
        program, *arguments = command.split()
        if not (self._programs / program).is_file():
            raise InputError(
                f"{self._programs} has no program {program}; give GloVe's build folder"
            )
        with (
            (self._scratch / source).open("rb") as given,
            (self._scratch / target).open("wb") as out,
        ):
            call = [str(self._programs / program), *arguments, "-verbose", "0"]
            done, seconds = timed(
                lambda: subprocess.run(
                    call, cwd=self._scratch, stdin=given, stdout=out, stderr=subprocess.PIPE
                )
            )
        if done.returncode:
            raise InputError(f"{program} failed: {done.stderr.decode(errors='replace')[-300:]}")
        return seconds

    def counting_seconds(self, least: int) -> float:
        return (
            self.seconds(f"vocab_count -min-count {least}", target="words")
            + self.seconds("cooccur -memory 4 -vocab-file words -window-size 10", target="counts")
            + self.seconds("shuffle -memory 4", "counts", "shuffled")
        )

    def epoch_seconds(self, dim: int) -> float:
        """The difference between one epoch and none leaves out starting up and saving."""
        files = "-input-file shuffled -vocab-file words -binary 1"
        train = f"glove {files} -threads {thread_count()} -vector-size {dim}"
        return self.seconds(f"{train} -iter 1") - self.seconds(f"{train} -iter 0")

    def agreement(self, counts: Cooccurrence) -> str:
        lines = (self._scratch / "words").read_text("utf-8").rstrip("\n").split("\n")
        words, records = (
            [line.rpartition(" ")[0] for line in lines],
            np.fromfile(self._scratch / "counts", _RECORD),
        )
        if set(words) != set(counts.words) or len(records) != counts.nonzeros:
            return f"the counts differ: it has {len(words):,} words and {len(records):,} nonzeros"
        index = {word: row for row, word in enumerate(counts.words)}
        rows = np.array([-1, *(index[word] for word in words)])
        records = records[:: len(records) // 1_000_000 + 1]
        ours = counts.matrix[rows[records["row"]], rows[records["column"]]]
        error = np.abs(ours / records["value"] - 1).max()
        return f"the same words and nonzeros; values within {error:.0e}"


def run(options: BenchOptions) -> list[Measurement]:
    path = plain_corpus(options)
    model = load_model("joint_glove", {"lam": 0, "dim": 32 if options.quick else 300})

    def count() -> Cooccurrence:
        return Corpus([path], min_count=min_count(options), prose=False).cooccurrence()

    counts, counting = count(), best_seconds(count, 2)
    what = f"counting {len(counts.words):,} words, {counts.nonzeros:,} nonzeros"
    if options.glove:
        stanford, peer = _Stanford(options.glove, options.scratch), "Stanford GloVe"
        their_counting = stanford.counting_seconds(min_count(options))
        theirs = stanford.epoch_seconds(model.dim)
        found = [
            Measurement(
                what=what,
                unit="s",
                ours=counting,
                peer=peer,
                theirs=their_counting,
                note=stanford.agreement(counts),
            )
        ]
    else:
        from gensim.models import Word2Vec

        settings = {
            "vector_size": model.dim,
            "min_count": min_count(options),
            "workers": thread_count(),
        }
        gensim, peer = Word2Vec(sg=1, window=model.window, **settings), "gensim's skip-gram"
        gensim.build_vocab(corpus_file=str(path))
        theirs = timed(
            lambda: gensim.train(
                corpus_file=str(path), total_words=gensim.corpus_total_words, epochs=1
            )
        )[1]
        found = [Measurement(what=what, unit="s", ours=counting)]
    for variant in (model, replace(model, accumulators="coordinate")):
        what = f"one epoch, {model.dim} dimensions, accumulators={variant.accumulators}"
        found.append(
            Measurement(
                what=what, unit="s", ours=epoch_seconds(variant, counts), peer=peer, theirs=theirs
            )
        )
    return found
