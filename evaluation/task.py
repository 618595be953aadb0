"""A task: the benchmarks that a search may see, and those that are reported."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.base.errors import unknown_name
from lexspec.data.base.settings import Count, Positive
from lexspec.data.senses.vectors import SenseVectors
from lexspec.data.words.vocabulary import AnySpelling, spellings
from lexspec.evaluation.benchmarks import BENCHMARK_NAMES, is_own, load_benchmarks
from lexspec.evaluation.protocols import (
    AnalogyCase,
    Benchmark,
    Options,
    Scorer,
    ScoringProtocol,
    UnknownPolicy,
)
from lexspec.evaluation.score import Score
from lexspec.evaluation.senses.in_context import PairsInContext
from lexspec.evaluation.words.harm import NEEDS_REFERENCE
from lexspec.evaluation.words.rated import RatedPairs


def takes_texts(benchmark: Benchmark) -> bool:
    return bool(getattr(benchmark, "takes_texts", False))


def _as_seen_by(benchmark: Benchmark, encoder: Encoder) -> Encoder:
    """Return what `benchmark` can score. For a word benchmark, that is a table of its words."""
    if isinstance(encoder, Vectors) or takes_texts(benchmark):
        return encoder
    if isinstance(encoder, SenseVectors):
        return encoder if isinstance(benchmark, PairsInContext) else encoder.mixed
    if not benchmark.pairs:
        raise InputError(f"{benchmark.name} scores word vectors only")
    words = list(dict.fromkeys(benchmark.words))
    return Vectors(words, encoder.encode(words))


@lru_cache(maxsize=1)
def _listed_words(lexicon: Lexicon) -> frozenset[str]:
    degrees = np.diff(lexicon.synonyms.indptr) + np.diff(lexicon.antonyms.indptr)
    return frozenset(lexicon.words[row] for row in np.flatnonzero(degrees).tolist())


def in_context(options: Options, reference: Encoder | None, lexicon: Lexicon | None) -> Options:
    """Add to `options` what linking and the measures of harm need: the input and the lexicon."""
    listed = frozenset[str]() if lexicon is None else _listed_words(lexicon)
    return replace(options, reference=reference, listed_words=listed, lexicon=lexicon)


def score_all(
    benchmarks: Iterable[Benchmark],
    vectors: Encoder,
    lexicon: Lexicon | None,
    options: Options,
    relations: Collection[str] | None = None,
) -> list[Score]:
    """Score `vectors` on each benchmark.

    With a `lexicon`, each score also says how many of the benchmark's pairs it lists in one of
    `relations`, or by default in any relation.
    """
    scores = []
    for benchmark in benchmarks:
        score = benchmark.score(_as_seen_by(benchmark, vectors), options)
        if lexicon is not None:
            score = score.split_by(lexicon, benchmark.pairs, relations)
        scores.append(score)
    return scores


@dataclass(frozen=True, kw_only=True)
class Task:
    """A benchmark is given by its name, or as the path of a user's own, read with `encoding`."""

    name: str
    development: tuple[str, ...]  # a search maximizes the mean of these scores
    reported: tuple[str, ...]
    reported_after_search: tuple[str, ...] | None = None  # if `reported` has development pairs
    weights: dict[str, Positive] = field(default_factory=dict)  # in that mean; by default, 1
    vocabulary: Literal["task", "all"] = "task"
    trials: Count = 60
    folds: Count = 1
    unknown: UnknownPolicy = "skip"
    protocol: ScoringProtocol = "lexspec"
    scorer: Scorer | None = None  # None: the one that the model's file names
    analogy_case: AnalogyCase = "exact"
    compose: bool = False
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        for name in self.locations:
            if name not in BENCHMARK_NAMES and not is_own(name):
                raise unknown_name("benchmark", name, BENCHMARK_NAMES)
        if not self.development or not self.reported:
            raise InputError("`development` and `reported` each need a benchmark")
        for name in self.weights.keys() - set(self.development):
            raise unknown_name("development benchmark in `weights`,", name, set(self.development))

    @property
    def locations(self) -> tuple[str, ...]:
        return (*self.development, *self.reported, *(self.reported_after_search or ()))

    @property
    def files(self) -> list[str]:
        return [name for name in dict.fromkeys(self.locations) if is_own(name)]

    @property
    def needs_every_word(self) -> bool:
        return any(name in NEEDS_REFERENCE for name in self.locations)

    @cached_property
    def _loaded(self) -> dict[str | Path, Benchmark]:
        return load_benchmarks(self.locations, self.encoding, development=self.development)

    def options(
        self, fold: int = 0, reference: Encoder | None = None, lexicon: Lexicon | None = None
    ) -> Options:
        plain = Options(
            unknown=self.unknown,
            protocol=self.protocol,
            scorer=self.scorer or "cosine",
            fold=fold,
            analogy_case=self.analogy_case,
            compose=self.compose,
        )
        return in_context(plain, reference, lexicon)

    def benchmark(self, location: str) -> Benchmark:
        """Return the benchmark that is named `location` in the task's lists."""
        return self._loaded[location]

    def benchmarks(self) -> list[Benchmark]:
        return [self._loaded[name] for name in (*self.development, *self.reported)]

    def pairs(self) -> list[tuple[str, str]]:
        """Return the word pairs of every split."""
        return [pair for benchmark in self.benchmarks() for pair in benchmark.pairs]

    def words(self) -> list[str]:
        return sorted({word for benchmark in self.benchmarks() for word in benchmark.words})

    def single_words(self) -> list[str]:
        """Return the words that `disjoint` removes. Of a text, only the swapped words count."""
        found = {word for each in self.benchmarks() if not takes_texts(each) for word in each.words}
        return sorted(found.union(*self.pairs()))

    def _any_case_words(self) -> list[str]:
        rated = (found for found in self.benchmarks() if isinstance(found, RatedPairs))
        return [word for benchmark in rated if benchmark.any_case for word in benchmark.words]

    def spellings(self) -> Collection[str]:
        """Return every spelling under which one of the task's words could be found."""
        if self._any_case_words():
            return AnySpelling(self.words())
        return {form for word in self.words() for form in spellings(word)}

    def restrict(self, vectors: Vectors) -> Vectors:
        """Return only the rows that the task's words find."""
        exact = vectors.find(self.words(), any_case=False)
        rows = np.r_[exact, vectors.find(self._any_case_words())]
        return vectors.take(np.unique(rows[rows >= 0]))

    @property
    def development_weights(self) -> dict[str, float]:
        """Each development benchmark's weight. It counts as often as it is named."""
        names = self.development
        return {name: self.weights.get(name, 1) * names.count(name) for name in names}

    def check_development(self) -> None:
        for name in self.development:
            if getattr(self._loaded[name], "split", "dev") != "dev":
                raise InputError(f"{name} is a test set, and no search may tune on it")

    def development_scores(
        self,
        vectors: Encoder,
        fold: int = 0,
        reference: Encoder | None = None,
        lexicon: Lexicon | None = None,
    ) -> dict[str, float]:
        """Score each development benchmark. The measures of harm need the last two arguments."""
        names = list(dict.fromkeys(self.development))
        options = self.options(fold, reference, lexicon)
        scores = score_all((self._loaded[name] for name in names), vectors, None, options)
        values = {}
        for name, score in zip(names, scores, strict=True):
            if score.split != "dev":
                raise InputError(f"{score.benchmark} is a test set, and no search may tune on it")
            if score.value is None:
                raise InputError(
                    f"{score.benchmark} has no score: {score.covered} items are covered"
                )
            values[name] = score.value
        return values

    def objective(
        self,
        vectors: Encoder,
        fold: int = 0,
        reference: Encoder | None = None,
        lexicon: Lexicon | None = None,
    ) -> float:
        """Return the weighted mean of `development_scores`."""
        values = self.development_scores(vectors, fold, reference, lexicon)
        weights = [self.weights.get(name, 1) for name in self.development]
        return float(np.average([values[name] for name in self.development], weights=weights))

    def evaluate(
        self,
        vectors: Encoder,
        lexicon: Lexicon | None,
        *,
        fold: int = 0,
        searched: bool = False,
        reference: Encoder | None = None,
        relations: Collection[str] | None = None,
    ) -> list[Score]:
        names = (searched and self.reported_after_search) or self.reported
        options = self.options(fold, reference, lexicon)
        return score_all((self._loaded[n] for n in names), vectors, lexicon, options, relations)
