"""What the pipeline asks of a benchmark and of a task."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from lexspec.data import Vectors
from lexspec.evaluation.lookup import UnknownPolicy
from lexspec.evaluation.score import Score

Scorer: TypeAlias = Literal["cosine", "lear", "hypervec"]


@dataclass(frozen=True, kw_only=True)
class Options:
    unknown: UnknownPolicy = "skip"
    scorer: Scorer = "cosine"  # how far the first word is a type of the second, on HyperLex
    fold: int = 0  # which split, for a benchmark that has several


class Benchmark(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def pairs(self) -> Sequence[tuple[str, str]]:
        """Its items, if they are word pairs that a lexicon could list; else empty."""

    @property
    def words(self) -> Sequence[str]:
        """Every word that scoring looks up."""

    def score(self, vectors: Vectors, options: Options) -> Score: ...
