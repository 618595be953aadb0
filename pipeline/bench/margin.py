"""Attract-Repel and LEAR beside the same batches in PyTorch, the path that a GPU takes."""

from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.data.loading import load_lexicon, load_vectors
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.models.catalog import load_model
from lexspec.models.margin.trainer import StepsType, steps_for, train
from lexspec.pipeline.bench.inputs import best_connected
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, timed
from lexspec.pipeline.render.scores import coverage_text, value_text


def _fit(model: Any, vectors: Vectors, lexicon: Lexicon, steps_type: StepsType) -> Vectors:
    losses = model.losses(lexicon.align(vectors.words))
    fitted = train(model, unit_rows(vectors.matrix), losses, steps_type)
    return Vectors(vectors.words, model.finish(fitted))


def _compare(name: str, vectors: Vectors, lexicon: Lexicon, epochs: int) -> Measurement:
    model = load_model(name, {"epochs": epochs, "batch_size": 64})
    model.specialize(vectors.take(np.arange(200)), lexicon)  # compiles
    ours, seconds = timed(partial(model.specialize, vectors, lexicon))
    found = Measurement(
        what=f"{name}, {len(vectors):,} words, {epochs} epochs", unit="s", ours=seconds
    )
    if not find_spec("torch"):
        return replace(found, note="the peer needs the torch extra")
    theirs, seconds = timed(partial(_fit, model, vectors, lexicon, steps_for("cuda")))
    first, second = (
        named_benchmark("simlex").score(fitted, Options()) for fitted in (ours, theirs)
    )
    note = f"SimLex {value_text(first)} against {value_text(second)}, on {coverage_text(first)}"
    return replace(found, peer="the same steps in PyTorch", theirs=seconds, note=note)


def run(options: BenchOptions) -> list[Measurement]:
    vectors = load_vectors("starter", limit=2000 if options.quick else None)
    wordnet = load_lexicon("wordnet")
    few = best_connected(vectors, wordnet, 2000)
    cases = (("attract_repel", vectors, 20), ("lear", vectors, 12), ("attract_repel", few, 20))
    return [
        _compare(name, words, wordnet, 1 if options.quick else epochs)
        for name, words, epochs in cases
    ]
