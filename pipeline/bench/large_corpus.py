"""Counting ten times the text in a small budget, and training at the joint paper's size."""

import sys
from itertools import pairwise

import numpy as np
from scipy import sparse

from lexspec.data.corpus import Cooccurrence
from lexspec.pipeline.bench.inputs import min_count, plain_corpus
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, run_measured

_BUDGET_MB = 200
# Memory is measured from a process that has already counted a little, and so loaded its kernels.
_COUNT = """
import sys, lexspec
from lexspec.pipeline.runs.usage import measured
copies, least, budget = map(int, sys.argv[1:])
lexspec.Corpus(["corpus.txt"], min_count=1, share=0.01, memory_mb=budget).count()
with measured() as usage:
    lexspec.Corpus(["corpus.txt"] * copies, min_count=least * copies, memory_mb=budget).count()
print(usage.seconds, usage.added_mb)
"""
_TRAIN = """
import sys
from lexspec.models.catalog import load_model
from lexspec.pipeline.bench import glove, large_corpus
counts = large_corpus.synthetic_counts(*map(int, sys.argv[1:]))
print(glove.epoch_seconds(load_model("joint_glove", {"lam": 0}), counts, 2), counts.nonzeros)
"""


def synthetic_counts(n: int, nonzeros: int) -> Cooccurrence:
    """Each word meets a few of the more frequent ones, the most frequent most often."""
    rng, ranks = np.random.default_rng(0), np.arange(n)
    lengths = (ranks + 1.0) ** -0.5
    for _ in range(10):  # the first rows are too short for their share
        lengths = np.minimum(lengths * (nonzeros / 2 / lengths.sum()), ranks // 2)
    starts = np.r_[0, np.cumsum(np.rint(lengths))].astype(np.int32)
    columns = np.empty(starts[-1], np.int32)
    for row, (first, stop) in enumerate(pairwise(starts)):
        drawn = np.sort(rng.random(stop - first)) ** 3 * (row - (stop - first))
        columns[first:stop] = drawn + np.arange(stop - first)
    values = np.exp(2 * rng.standard_normal(len(columns), np.float32)) + np.float32(0.1)
    return Cooccurrence(
        [f"w{row}" for row in ranks], sparse.csr_array((values, columns, starts), shape=(n, n))
    )


def run(options: BenchOptions) -> list[Measurement]:
    plain_corpus(options)
    (small, _), (large, added) = (
        map(
            float,
            run_measured(
                [sys.executable, "-c", _COUNT, *map(str, (copies, min_count(options), _BUDGET_MB))],
                options.scratch,
            ).output.split(),
        )
        for copies in (1, 10)
    )
    size = (2000, 100_000) if options.quick else (434_826, 58_500_000)
    usage = run_measured([sys.executable, "-c", _TRAIN, *map(str, size)])
    seconds, nonzeros = map(float, usage.output.split())
    note = f"added {added:.0f} MB, with a budget of {_BUDGET_MB}"
    return [
        Measurement(
            what="counting ten copies of the corpus",
            unit="s",
            ours=large,
            peer="ten times one copy",
            theirs=10 * small,
            note=note,
        ),
        Measurement(
            what=f"one epoch, {size[0]:,} words, {nonzeros:,.0f} nonzeros, synthetic",
            unit="s",
            ours=seconds,
            note=f"peak {usage.peak_gb:.2f} GB",
        ),
    ]
