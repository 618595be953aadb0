"""A task: the benchmarks that a search may see, and those that are reported."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lexspec.data import InputError, Lexicon, Vectors
from lexspec.data.base.errors import unknown_name
from lexspec.data.base.settings import Count
from lexspec.evaluation.benchmarks import BENCHMARK_NAMES, named_benchmark
from lexspec.evaluation.lookup import UnknownPolicy, find_rows, spellings
from lexspec.evaluation.protocols import Benchmark, Options, Scorer
from lexspec.evaluation.score import Score


def score_all(
    benchmarks: Iterable[Benchmark], vectors: Vectors, lexicon: Lexicon | None, options: Options
) -> list[Score]:
    """With a lexicon, each score also says how many of its pairs are listed there."""
    scores = []
    for benchmark in benchmarks:
        score = benchmark.score(vectors, options)
        scores.append(score if lexicon is None else score.split_by(lexicon, benchmark.pairs))
    return scores


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    development: tuple[str, ...]  # a search maximizes their mean
    reported: tuple[str, ...]
    reported_after_search: tuple[str, ...] | None = None  # where `reported` holds the tuning pairs
    vocabulary: Literal["task", "all"] = "task"
    trials: Count = 60
    folds: Count = 1
    unknown: UnknownPolicy = "skip"
    scorer: Scorer | None = None  # None: the one that the model's file names

    def __post_init__(self) -> None:
        for name in (*self.development, *self.reported, *(self.reported_after_search or ())):
            if name not in BENCHMARK_NAMES:
                raise unknown_name("benchmark", name, BENCHMARK_NAMES)
        if not self.development or not self.reported:
            raise InputError("`development` and `reported` each need a benchmark")

    def options(self, fold: int = 0) -> Options:
        return Options(unknown=self.unknown, scorer=self.scorer or "cosine", fold=fold)

    def benchmarks(self) -> list[Benchmark]:
        return [named_benchmark(name) for name in (*self.development, *self.reported)]

    def pairs(self) -> list[tuple[str, str]]:
        """The word pairs of every split."""
        return [pair for benchmark in self.benchmarks() for pair in benchmark.pairs]

    def words(self) -> list[str]:
        return sorted({word for benchmark in self.benchmarks() for word in benchmark.words})

    def spellings(self) -> set[str]:
        """Every spelling under which one of the task's words could be found."""
        return {form for word in self.words() for form in spellings(word)}

    def restrict(self, vectors: Vectors) -> Vectors:
        rows = find_rows(vectors.index, self.words())
        return vectors.take(np.unique(rows[rows >= 0]))

    def objective(self, vectors: Vectors, fold: int = 0) -> float:
        benchmarks = map(named_benchmark, self.development)
        values = []
        for score in score_all(benchmarks, vectors, None, self.options(fold)):
            if score.split != "dev":
                raise InputError(f"{score.benchmark} is a test set, and no search may tune on it")
            if score.value is None:
                raise InputError(
                    f"{score.benchmark} has no score: {score.covered} items are covered"
                )
            values.append(score.value)
        return float(np.mean(values))

    def evaluate(
        self, vectors: Vectors, lexicon: Lexicon | None, *, fold: int = 0, searched: bool = False
    ) -> list[Score]:
        names = (searched and self.reported_after_search) or self.reported
        return score_all(map(named_benchmark, names), vectors, lexicon, self.options(fold))
