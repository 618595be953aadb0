"""What the pipeline asks of a benchmark, and what all benchmarks share."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from lexspec.data import Encoder, Lexicon
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes

Scorer: TypeAlias = Literal["cosine", "lear", "hypervec"]
AnalogyCase: TypeAlias = Literal["exact", "ignore"]
# `skip` leaves out an item with an unknown word; `mean` gives that word the mean vector.
UnknownPolicy: TypeAlias = Literal["skip", "mean"]
# `authors` scores antonymy and simplification as the HRSWE authors' code does.
ScoringProtocol: TypeAlias = Literal["lexspec", "authors"]


@dataclass(frozen=True, kw_only=True)
class Options:
    unknown: UnknownPolicy = "skip"
    protocol: ScoringProtocol = "lexspec"
    scorer: Scorer = "cosine"  # how HyperLex reads "is a type of" from two vectors
    fold: int = 0  # which random split, for a benchmark that has several
    analogy_case: AnalogyCase = "exact"
    compose: bool = False  # a phrase without a vector gets the mean of its words' vectors
    # For the measures of harm: the input vectors, and the words that the lexicon lists.
    reference: Encoder | None = field(default=None, repr=False)
    listed_words: frozenset[str] = field(default=frozenset(), repr=False)
    lexicon: Lexicon | None = field(default=None, repr=False)  # whose names linking searches

    @property
    def specializes_unknown(self) -> bool:
        """Whether an unknown word gets the mean vector before the fit, so that the lexicon moves
        it, as in the HRSWE authors' code."""
        return self.unknown == "mean" and self.protocol == "authors"


class Benchmark(Protocol):
    """A benchmark with `takes_texts = True` scores any `Encoder`. Any other scores `Vectors`."""

    @property
    def name(self) -> str: ...

    @property
    def pairs(self) -> Sequence[tuple[str, str]]:
        """The items, if they are word pairs that a lexicon could list. Otherwise it is empty."""

    @property
    def words(self) -> Sequence[str]:
        """Every word that scoring looks up."""

    def score(self, encoder: Any, options: Options, /) -> Score: ...


@dataclass(frozen=True, eq=False)
class BenchmarkBase:
    """The name, metric and split that a benchmark's declaration gives it."""

    name: str
    _: KW_ONLY
    metric: Metric
    split: str = "test"

    def score_of(self, outcomes: Outcomes, total: int, **fields: Any) -> Score:
        """Score `outcomes` on a benchmark of `total` items. `fields` go into the `Score`."""
        return Score.of(self.name, self.metric, self.split, outcomes, total, **fields)
