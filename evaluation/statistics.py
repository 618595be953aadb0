"""Metrics over per-item outcomes, their 95% intervals, and tests between two models."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy import stats

from lexspec.data import Floats, Ints

Metric: TypeAlias = Literal["spearman", "f1", "accuracy"]
Interval: TypeAlias = tuple[float, float]

_RESAMPLES = 1000


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The covered `items` of a benchmark, by position, with the model's and the right answers.

    For accuracy, `predicted` is 1 where the model was right, and `gold` is the item's weight.
    """

    items: Ints
    predicted: Floats
    gold: Floats

    def where(self, chosen: np.ndarray) -> "Outcomes":
        return Outcomes(self.items[chosen], self.predicted[chosen], self.gold[chosen])


def _along_rows(metric: Metric, predicted: Floats, gold: Floats) -> Floats:
    """The metric times 100 over the last axis; NaN where it is undefined."""
    with np.errstate(invalid="ignore", divide="ignore"):
        if metric == "accuracy":
            value = (predicted * gold).sum(-1) / gold.sum(-1)
        elif metric == "f1":
            value = 2 * (predicted * gold).sum(-1) / (predicted + gold).sum(-1)
        else:
            middle = (gold.shape[-1] + 1) / 2
            x, y = (stats.rankdata(values, axis=-1) - middle for values in (predicted, gold))
            value = (x * y).sum(-1) / np.sqrt((x * x).sum(-1) * (y * y).sum(-1))
    return np.asarray(100 * value)


def measure(metric: Metric, outcomes: Outcomes) -> float | None:
    """The metric times 100, or None where too few items, or constant ones, leave it undefined."""
    value = float(_along_rows(metric, outcomes.predicted, outcomes.gold))
    return None if np.isnan(value) else value


def _resampled(metric: Metric, outcomes: Outcomes) -> Floats:
    """Bootstrap values. The draws depend on the item count alone, which pairs two models' values."""
    rng, size = np.random.default_rng(0), len(outcomes.items)
    draws = (rng.integers(size, size=(_RESAMPLES // 20, size)) for _ in range(20))
    return np.concatenate(
        [_along_rows(metric, outcomes.predicted[draw], outcomes.gold[draw]) for draw in draws]
    )


def _middle_95(values: Floats) -> Interval:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def _fisher_z(correlation: float) -> float:
    return float(np.arctanh(np.clip(correlation / 100, -1 + 1e-12, 1 - 1e-12)))


def clopper_pearson(accuracy: float, count: int) -> Interval:
    bounds = stats.binomtest(round(accuracy / 100 * count), count).proportion_ci(method="exact")
    return 100 * float(bounds.low), 100 * float(bounds.high)


def interval(metric: Metric, value: float, outcomes: Outcomes) -> Interval:
    """Fisher's transformation for Spearman, Clopper-Pearson for accuracy, a bootstrap for F1."""
    count = len(outcomes.items)
    if metric == "accuracy":
        return clopper_pearson(value, count)
    if metric == "f1":
        return _middle_95(_resampled(metric, outcomes))
    if count <= 3:
        return -100.0, 100.0
    # Ranks widen Fisher's variance by 1 + r^2 / 2 (Bonett and Wright's correction).
    margin = stats.norm.ppf(0.975) * np.sqrt((1 + (value / 100) ** 2 / 2) / (count - 3))
    low, high = 100 * np.tanh(_fisher_z(value) + np.array([-margin, margin]))
    return float(low), float(high)


def fisher_p_value(first: float, first_count: int, second: float, second_count: int) -> float:
    """The two-sided test that two correlations differ, treating them as independent."""
    if min(first_count, second_count) <= 3:
        return 1.0
    deviation = np.sqrt(1 / (first_count - 3) + 1 / (second_count - 3))
    return float(2 * stats.norm.sf(abs(_fisher_z(first) - _fisher_z(second)) / deviation))


@dataclass(frozen=True)
class Difference:
    """The first model's score less the second's, on the items that both cover."""

    value: float
    interval: Interval
    p_value: float
    items: int


def paired_bootstrap(metric: Metric, first: Outcomes, second: Outcomes) -> Difference | None:
    _, in_first, in_second = np.intersect1d(first.items, second.items, return_indices=True)
    first, second = first.where(in_first), second.where(in_second)
    ours, theirs = measure(metric, first), measure(metric, second)
    if ours is None or theirs is None:
        return None
    gaps = _resampled(metric, first) - _resampled(metric, second)
    gaps = gaps[~np.isnan(gaps)]
    rarer_side = min((gaps <= 0).sum(), (gaps >= 0).sum())
    p_value = min(1.0, 2 * float(rarer_side + 1) / (len(gaps) + 1))
    return Difference(ours - theirs, _middle_95(gaps), p_value, len(in_first))
