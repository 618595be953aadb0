"""Retrofitting beside the authors' script, or without it beside a loop over a dict of vectors."""

import runpy
from collections.abc import Mapping

import numpy as np

from lexspec.data import Floats, InputError, unit_rows
from lexspec.data.loading import load_lexicon
from lexspec.models.catalog import load_model
from lexspec.pipeline.bench.inputs import starter_sample
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds


def _loop(
    vectors: Mapping[str, Floats], lists: Mapping[str, list[str]], sweeps: int
) -> dict[str, Floats]:
    fitted = dict(vectors)
    for _ in range(sweeps):
        for word, others in lists.items():
            fitted[word] = (
                vectors[word] + sum(fitted[other] for other in others) / len(others)
            ) / 2
    return fitted


def run(options: BenchOptions) -> list[Measurement]:
    vectors = starter_sample(2000 if options.quick else 50_000)
    lexicon = load_lexicon("wordnet").align(vectors.words)
    model = load_model("retrofit", task="none")  # ten sweeps, like the peer
    lists: dict[str, list[str]] = {}
    for row, column in zip(*lexicon.synonyms.nonzero(), strict=True):
        lists.setdefault(vectors.words[row], []).append(vectors.words[column])
    start = dict(zip(vectors.words, unit_rows(vectors.matrix.astype(np.float64)), strict=True))
    peer, name = _loop, "a loop over a dict"
    if options.retrofit:
        try:
            peer, name = runpy.run_path(str(options.retrofit))["retrofit"], "the authors' script"
        except (KeyError, SyntaxError) as error:
            raise InputError(f"{options.retrofit} defines no `retrofit` for Python 3") from error
    fitted: dict[str, Floats] = {}
    theirs = best_seconds(lambda: fitted.update(peer(start, lists, model.sweeps)), 2)
    ours = best_seconds(lambda: model.specialize(vectors, lexicon))
    gap = np.abs(
        model.specialize(vectors, lexicon).matrix - np.array([fitted[w] for w in vectors.words])
    ).max()
    what = f"retrofit, {lexicon.synonyms.nnz // 2:,} WordNet pairs"
    return [
        Measurement(
            what=what,
            unit="s",
            ours=ours,
            peer=name,
            theirs=theirs,
            note=f"values differ by at most {gap:.1g}",
        )
    ]
