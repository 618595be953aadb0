"""One result for a cell that ran with several seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
from scipy import special

from lexspec.evaluation import Score
from lexspec.evaluation.score import Listed
from lexspec.evaluation.statistics import Difference, Interval, paired_bootstrap_of_means
from lexspec.pipeline.jobs.saved.result import Result


def with_seed_spread(value: float, interval: Interval, by_seed: Sequence[float]) -> Interval:
    """Widen `interval` by the spread between seeds.

    Items and seeds are independent causes of error, so their margins add as squares. The margin
    for the seeds is Student's, for their mean.
    """
    count = len(by_seed)
    if count < 2:
        return interval
    margin = special.stdtrit(count - 1, 0.975) * np.std(by_seed, ddof=1) / np.sqrt(count)
    low, high = np.hypot(np.subtract(interval, value), margin)
    return value - float(low), value + float(high)


@dataclass(frozen=True, kw_only=True)
class PooledScore(Score):
    """The mean of `runs`, which has one score for each seed."""

    runs: Sequence[Score] = field(repr=False, compare=False)

    def minus(self, other: Score) -> Difference | None:
        return mean_difference([self], [other])


def runs_of(score: Score) -> Sequence[Score]:
    """Return the score of each seed."""
    return score.runs if isinstance(score, PooledScore) else [score]


def mean_difference(firsts: Sequence[Score], seconds: Sequence[Score]) -> Difference | None:
    """Compare the means of two lists of scores on one benchmark, paired by item and by seed."""
    sides = [[runs_of(score) for score in side] for side in (firsts, seconds)]
    if not all(run.outcomes and run.value is not None for s in sides for runs in s for run in runs):
        return None
    outcomes = ([r.outcomes for runs in side for r in runs if r.outcomes] for side in sides)
    found = paired_bootstrap_of_means(firsts[0].metric, *outcomes)
    if found is None:
        return None
    ours, theirs = (np.mean([[r.value or 0.0 for r in runs] for runs in s], axis=0) for s in sides)
    return replace(found, interval=with_seed_spread(found.value, found.interval, ours - theirs))


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.mean(known)) if len(known) == len(values) else None


def pooled_score(runs: Sequence[Score]) -> Score:
    """Return the mean of the scores of several seeds."""
    value = _mean([run.value for run in runs])
    if len(runs) == 1 or value is None:
        return min(runs, key=lambda run: run.value is not None)
    values = [run.value or 0.0 for run in runs]
    low, high = np.mean([run.interval or (value, value) for run in runs], axis=0).tolist()
    shared = set.intersection(*(set(run.details) for run in runs))
    details = {name: float(np.mean([run.details[name] for run in runs])) for name in shared}
    parts = [run.listed for run in runs if run.listed]
    listed = None
    if parts:
        listed = Listed(
            float(np.mean([part.share for part in parts])),
            _mean([part.listed_value for part in parts]),
            _mean([part.unlisted_value for part in parts]),
        )
    first = PooledScore(**{f.name: getattr(runs[0], f.name) for f in fields(Score)}, runs=runs)
    return replace(
        first,
        value=value,
        interval=with_seed_spread(value, (low, high), values),
        covered=min(run.covered for run in runs),
        listed=listed,
        details=details | {"spread": float(np.std(values, ddof=1)), "seeds": len(runs)},
    )


def pooled(results: Sequence[Result]) -> Result:
    """Return the first seed's settings and counts, with every seed's scores and times."""
    first = results[0]
    if len(results) == 1:
        return first
    times = {
        "fit": float(np.median([result.seconds["fit"] for result in results])),
        "fastest_fit": min(result.seconds["fastest_fit"] for result in results),
        "slowest_fit": max(result.seconds["slowest_fit"] for result in results),
    }
    return replace(
        first,
        scores=[pooled_score(runs) for runs in zip(*(r.scores for r in results), strict=True)],
        seconds=first.seconds | times,
        fit_mb=max(result.fit_mb for result in results),
    )
