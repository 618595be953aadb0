"""A score, with everything needed to judge it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from lexspec.data import Lexicon
from lexspec.evaluation import statistics
from lexspec.evaluation.statistics import Difference, Interval, Metric, Outcomes


@dataclass(frozen=True)
class Listed:
    """How much of a benchmark the lexicon gives away: the share of covered pairs that it lists as
    synonyms or antonyms, times 100, and the score on those pairs and on the rest."""

    share: float
    listed_value: float | None
    unlisted_value: float | None


@dataclass(frozen=True, kw_only=True)
class Score:
    """`value` is the metric times 100, or None where the covered items do not define it."""

    benchmark: str
    metric: Metric
    split: str
    value: float | None
    covered: int
    total: int
    interval: Interval | None = None
    listed: Listed | None = None
    details: Mapping[str, float] = field(default_factory=dict)
    outcomes: Outcomes | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(
        cls, benchmark: str, metric: Metric, split: str, outcomes: Outcomes, total: int
    ) -> "Score":
        value = statistics.measure(metric, outcomes)
        return cls(
            benchmark=benchmark,
            metric=metric,
            split=split,
            value=value,
            covered=len(outcomes.items),
            total=total,
            interval=None if value is None else statistics.interval(metric, value, outcomes),
            outcomes=outcomes,
        )

    def split_by(self, lexicon: Lexicon, pairs: Sequence[tuple[str, str]]) -> "Score":
        """With `listed` filled in; `pairs` are the benchmark's items."""
        if self.outcomes is None or not self.covered or not pairs:
            return self
        listed = lexicon.signs(pairs)[self.outcomes.items] != 0
        parts = (statistics.measure(self.metric, self.outcomes.where(m)) for m in (listed, ~listed))
        return replace(self, listed=Listed(100 * float(listed.mean()), *parts))

    def minus(self, other: "Score") -> Difference | None:
        """A paired bootstrap against another model's score on the same benchmark."""
        if self.outcomes is None or other.outcomes is None:
            return None
        return statistics.paired_bootstrap(self.metric, self.outcomes, other.outcomes)

    def differs_from(self, other: "Score") -> bool:
        """The joint paper's tests at 5%: Fisher's for correlations, else Clopper-Pearson's."""
        if self.value is None or other.value is None or other.interval is None:
            return False
        if self.metric == "spearman":
            sides = (self.value, self.covered, other.value, other.covered)
            return statistics.fisher_p_value(*sides) < 0.05
        return not other.interval[0] <= self.value <= other.interval[1]

    def to_dict(self, *, outcomes: bool = False) -> dict[str, Any]:
        content = asdict(self)
        arrays = content.pop("outcomes")
        if outcomes and arrays:
            content["outcomes"] = {name: values.tolist() for name, values in arrays.items()}
        return content

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> "Score":
        values = dict(content)
        if values["interval"]:
            values["interval"] = tuple(values["interval"])
        if values["listed"]:
            values["listed"] = Listed(**values["listed"])
        if arrays := values.get("outcomes"):
            values["outcomes"] = Outcomes(**{name: np.array(a) for name, a in arrays.items()})
        return cls(**values)


def mean_over_folds(scores: Sequence[Score]) -> Score:
    """One score for several splits of a benchmark: the mean, with its spread in `details`.

    The splits overlap, so an item counts once in the interval, with its mean outcome.
    """
    parts = [score.outcomes for score in scores if score.outcomes is not None]
    values = [score.value for score in scores if score.value is not None]
    if len(values) < 2:
        return scores[0]
    items, position = np.unique(np.concatenate([p.items for p in parts]), return_inverse=True)
    times = np.bincount(position).astype(float)
    right = np.bincount(position, np.concatenate([part.predicted for part in parts])) / times
    first = scores[0]
    pooled = Score.of(first.benchmark, first.metric, first.split, Outcomes(items, right, times), 0)
    folds = {f"fold{fold}": value for fold, value in enumerate(values)}
    return replace(
        pooled,
        covered=sum(score.covered for score in scores),
        total=sum(score.total for score in scores),
        details={"spread": float(np.std(values, ddof=1)), **folds},
    )
