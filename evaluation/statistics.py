"""Metrics over per-item outcomes, their 95% intervals, and tests between two models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from lexspec.data import Floats, Ints

Metric: TypeAlias = Literal["spearman", "f1", "accuracy", "auc", "ndcg", "mrr", "share"]
Interval: TypeAlias = tuple[float, float]

_RESAMPLES = 1000
_BATCH = 25


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The covered `items` of a benchmark, by position, with the model's and the right answers.

    For accuracy, `predicted` is 1 where the model was right, and `gold` is the item's weight.
    For nDCG, MRR or a share, `predicted` is the item's own, and `gold` its weight. For AUC,
    `gold` is 1 for the items that should rank high, and 0 for the rest.
    """

    items: Ints
    predicted: Floats
    gold: Floats

    def where(self, chosen: np.ndarray) -> "Outcomes":
        return Outcomes(self.items[chosen], self.predicted[chosen], self.gold[chosen])


def _ranks(values: Floats, counts: Floats) -> Floats:
    """Return centered average ranks, where item i occurs `counts[r, i]` times in resample r.

    One sort serves every resample.
    """
    if not len(values):
        return counts
    order = np.argsort(values)
    _, firsts, groups = np.unique(values[order], return_index=True, return_inverse=True)
    sizes = np.add.reduceat(counts[:, order], firsts, axis=1)
    ranks = np.cumsum(sizes, axis=1) - sizes / 2 - len(values) / 2
    return np.asarray(ranks[:, groups[np.argsort(order)]])


def _weighted(metric: Metric, outcomes: Outcomes, counts: Floats) -> Floats:
    """Return the metric times 100 for each row of item counts, or NaN where it is undefined."""
    predicted, gold = outcomes.predicted, outcomes.gold
    with np.errstate(invalid="ignore", divide="ignore"):
        if metric in ("accuracy", "ndcg", "mrr", "share"):
            value = counts @ (predicted * gold) / (counts @ gold)
        elif metric == "f1":
            value = 2 * (counts @ (predicted * gold)) / (counts @ (predicted + gold))
        elif metric == "auc":  # Mann and Whitney's U, as a share of the high-low pairs
            pairs = (counts @ gold) * (counts @ (1 - gold))
            value = 0.5 + (counts * _ranks(predicted, counts)) @ gold / pairs
        else:
            x, y = _ranks(predicted, counts), _ranks(gold, counts)
            xy, xx, yy = (
                np.einsum("ri,ri,ri->r", counts, a, b) for a, b in ((x, y), (x, x), (y, y))
            )
            value = xy / np.sqrt(xx * yy)
    return np.asarray(100 * value)


def measure(metric: Metric, outcomes: Outcomes) -> float | None:
    """Return the metric times 100, or None if the items are too few or all alike."""
    value = float(_weighted(metric, outcomes, np.ones((1, len(outcomes.items))))[0])
    return None if np.isnan(value) else value


def _resampled(metric: Metric, outcomes: Outcomes) -> Floats:
    """Return the metric on each resample. Two models with the same items get the same draws."""
    rng = np.random.default_rng(0)
    size = len(outcomes.items)
    values = []
    for _ in range(_RESAMPLES // _BATCH):
        draws = rng.integers(size, size=(_BATCH, size)) + size * np.arange(_BATCH)[:, None]
        counts = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
        values.append(_weighted(metric, outcomes, counts.astype(float)))
    return np.concatenate(values)


def _middle_95(values: Floats) -> Interval:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def _fisher_z(correlation: float) -> float:
    return float(np.arctanh(np.clip(correlation / 100, -1 + 1e-12, 1 - 1e-12)))


def clopper_pearson(accuracy: float, count: int) -> Interval:
    from scipy import stats

    bounds = stats.binomtest(round(accuracy / 100 * count), count).proportion_ci(method="exact")
    return 100 * float(bounds.low), 100 * float(bounds.high)


def interval(metric: Metric, value: float, outcomes: Outcomes) -> Interval:
    """Use Fisher's transformation for Spearman, Clopper-Pearson for accuracy, or a bootstrap."""
    count = len(outcomes.items)
    if metric == "accuracy":
        return clopper_pearson(value, count)
    if metric != "spearman":
        return _middle_95(_resampled(metric, outcomes))
    if count <= 3:
        return -100.0, 100.0
    # Ranks widen Fisher's variance by 1 + r^2 / 2 (Bonett and Wright's correction).
    margin = special.ndtri(0.975) * np.sqrt((1 + (value / 100) ** 2 / 2) / (count - 3))
    low, high = 100 * np.tanh(_fisher_z(value) + np.array([-margin, margin]))
    return float(low), float(high)


def fisher_p_value(first: float, first_count: int, second: float, second_count: int) -> float:
    """Test whether two correlations differ. The test is two-sided, and assumes independence."""
    if min(first_count, second_count) <= 3:
        return 1.0
    deviation = np.sqrt(1 / (first_count - 3) + 1 / (second_count - 3))
    return float(2 * special.ndtr(-abs(_fisher_z(first) - _fisher_z(second)) / deviation))


@dataclass(frozen=True)
class Difference:
    """The first model's score less the second's, on the items that both cover."""

    value: float
    interval: Interval
    p_value: float
    items: int


def paired_bootstrap_of_means(
    metric: Metric, firsts: Sequence[Outcomes], seconds: Sequence[Outcomes]
) -> Difference | None:
    """Compare the mean of the runs `firsts` with that of `seconds`, on the same resamples."""
    shared = reduce(np.intersect1d, (run.items for run in (*firsts, *seconds)))
    value = 0.0
    gaps = np.zeros(_RESAMPLES)
    for sign, runs in ((1, firsts), (-1, seconds)):
        for run in (run.where(np.isin(run.items, shared)) for run in runs):
            if (score := measure(metric, run)) is None:
                return None
            value += sign * score / len(runs)
            gaps += sign * _resampled(metric, run) / len(runs)
    gaps = gaps[~np.isnan(gaps)]
    rarer_side = min((gaps <= 0).sum(), (gaps >= 0).sum())
    p_value = min(1.0, 2 * float(rarer_side + 1) / (len(gaps) + 1))
    return Difference(value, _middle_95(gaps), p_value, len(shared))
