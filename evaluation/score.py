"""A score, with everything needed to judge it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from lexspec.data import Lexicon
from lexspec.data.words.vocabulary import match_words
from lexspec.evaluation import statistics
from lexspec.evaluation.statistics import Difference, Interval, Metric, Outcomes


@dataclass(frozen=True)
class Listed:
    """How much of a benchmark the lexicon gives away.

    `share` is the percentage of the covered pairs that the lexicon lists. The two values are the
    scores on those pairs and on the rest.
    """

    share: float
    listed_value: float | None
    unlisted_value: float | None


@dataclass(frozen=True, kw_only=True)
class Score:
    """One benchmark's result, on the `covered` of its `total` items.

    `value` is the metric times 100, and `interval` is its 95% interval. Both are None where too
    few items are covered.
    """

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
        cls,
        benchmark: str,
        metric: Metric,
        split: str,
        outcomes: Outcomes,
        total: int,
        **fields: Any,
    ) -> "Score":
        """Measure `outcomes`. `fields`, such as `covered` and `details`, are set as given."""
        value = statistics.measure(metric, outcomes)
        score = cls(
            benchmark=benchmark,
            metric=metric,
            split=split,
            value=value,
            covered=len(outcomes.items),
            total=total,
            interval=None if value is None else statistics.interval(metric, value, outcomes),
            outcomes=outcomes,
        )
        return replace(score, **fields)

    def split_by(
        self,
        lexicon: Lexicon,
        pairs: Sequence[tuple[str, str]],
        relations: Collection[str] | None = None,
    ) -> "Score":
        """Return the score with `listed` filled in.

        `pairs` are the benchmark's items. One counts as listed if `lexicon` has it in one of
        `relations`, or by default in any relation.
        """
        if self.outcomes is None or not self.covered or not pairs:
            return self
        listed = _listed(lexicon, pairs, relations)[self.outcomes.items]
        parts = (statistics.measure(self.metric, self.outcomes.where(m)) for m in (listed, ~listed))
        return replace(self, listed=Listed(100 * float(listed.mean()), *parts))

    def minus(self, other: "Score") -> Difference | None:
        """Compare with `other` by a paired bootstrap. Return None if it scored other items."""
        if self.outcomes is None or other.outcomes is None:
            return None
        if self.total != other.total or not _same_answers(
            self.metric, self.outcomes, other.outcomes
        ):
            return None
        return statistics.paired_bootstrap_of_means(self.metric, [self.outcomes], [other.outcomes])

    def differs_from(self, other: "Score") -> bool:
        """Test against `other` at 5%, as the joint paper does: by Fisher or Clopper-Pearson."""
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


def _same_answers(metric: Metric, first: Outcomes, second: Outcomes) -> bool:
    """Check that the right answers agree, since two benchmarks may share a name and a size."""
    _, left, right = np.intersect1d(first.items, second.items, return_indices=True)
    # For accuracy, `gold` holds weights, which depend on what each model covers.
    return metric == "accuracy" or np.array_equal(first.gold[left], second.gold[right])


def _listed(
    lexicon: Lexicon, pairs: Sequence[tuple[str, str]], relations: Collection[str] | None
) -> np.ndarray:
    rows = match_words([word for pair in pairs for word in pair], lexicon.words).reshape(-1, 2)
    known = (rows >= 0).all(axis=1)
    left, right = rows[known].T
    listed = np.zeros(len(pairs), bool)
    for relation in lexicon.relations if known.any() else ():
        if relations is None or relation in relations:
            matrix = lexicon.relations[relation]
            listed[known] |= matrix[left, right] + matrix[right, left] > 0
    return listed


def mean_over_folds(scores: Sequence[Score]) -> Score:
    """Return the mean score over several splits of a benchmark, with its spread in `details`.

    The splits overlap, so an item counts once in the interval, with its mean outcome.
    """
    parts = [score.outcomes for score in scores if score.outcomes is not None]
    values = [score.value for score in scores if score.value is not None]
    if len(values) < 2:
        return scores[0]
    first = scores[0]
    details = {
        "spread": float(np.std(values, ddof=1)),
        **{f"fold{fold}": value for fold, value in enumerate(values)},
    }
    if all(np.array_equal(part.items, parts[0].items) for part in parts):
        # The benchmark has one split, on which each fold's model was scored.
        if len(set(values)) == 1:
            return first
        low, high = np.mean([score.interval for score in scores if score.interval], axis=0).tolist()
        averaged = replace(first, value=float(np.mean(values)), interval=(low, high))
        return replace(averaged, details=details, listed=None, outcomes=None)
    items, position = np.unique(np.concatenate([p.items for p in parts]), return_inverse=True)
    times = np.bincount(position).astype(float)
    right = np.bincount(position, np.concatenate([part.predicted for part in parts])) / times
    return Score.of(
        first.benchmark,
        first.metric,
        first.split,
        Outcomes(items, right, times),
        sum(score.total for score in scores),
        covered=sum(score.covered for score in scores),
        details=details,
    )
