"""What the pipeline asks of a benchmark and of a task."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from lexspec.data import Encoder
from lexspec.evaluation.lookup import UnknownPolicy
from lexspec.evaluation.score import Score

Scorer: TypeAlias = Literal["cosine", "lear", "hypervec"]
AnalogyCase: TypeAlias = Literal["exact", "ignore"]


@dataclass(frozen=True, kw_only=True)
class Options:
    unknown: UnknownPolicy = "skip"
    scorer: Scorer = "cosine"  # how far the first word is a type of the second, on HyperLex
    fold: int = 0  # which split, for a benchmark that has several
    analogy_case: AnalogyCase = "exact"
    compose: bool = False  # a phrase without a vector gets the mean of its words'
    # For the measures of harm: the input vectors, and the words that are in some pair.
    reference: Encoder | None = field(default=None, repr=False)
    listed_words: frozenset[str] = field(default=frozenset(), repr=False)


class Benchmark(Protocol):
    """One with a true `takes_texts` scores any `Encoder`. The others get `Vectors`, which
    `score_all` makes from any other encoder."""

    @property
    def name(self) -> str: ...

    @property
    def pairs(self) -> Sequence[tuple[str, str]]:
        """Its items, if they are word pairs that a lexicon could list; else empty."""

    @property
    def words(self) -> Sequence[str]:
        """Every word that scoring looks up."""

    def score(self, encoder: Any, options: Options, /) -> Score: ...
