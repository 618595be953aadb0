"""What a search optimizes, and the rule that chooses one of its trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.errors import InputError
from lexspec.evaluation.words.harm import LOWER_IS_BETTER


@dataclass(frozen=True)
class Objectives:
    """`weights` has a key for each of a trial's values, in their order. `limits` holds the worst
    score that the chosen trial may have on some of them."""

    weights: Mapping[str, float] = field(default_factory=lambda: {"development": 1.0})
    limits: Mapping[str, float] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(self.weights)

    @property
    def directions(self) -> list[str]:
        return ["minimize" if name in LOWER_IS_BETTER else "maximize" for name in self.weights]

    def scores(self, trial: FrozenTrial) -> dict[str, float]:
        """Return the score of `trial` on each objective, or nothing if it has none."""
        return dict(zip(self.weights, trial.values or (), strict=False))

    def development(self, trial: FrozenTrial) -> float | None:
        """Return the weighted mean of the scores of `trial`, or None if it has none."""
        gains = self._gains(trial)
        return float(np.average(gains, weights=list(self.weights.values()))) if gains else None

    def shortfall(self, trial: FrozenTrial) -> float:
        """Return the points by which `trial` misses the limits, in all."""
        scores = self.scores(trial)
        missed = (_gain(name, at) - _gain(name, scores[name]) for name, at in self.limits.items())
        return sum(max(points, 0.0) for points in missed)

    def front(self, trials: Sequence[FrozenTrial]) -> list[FrozenTrial]:
        """Return the Pareto front, with the chosen trial first.

        It holds the complete trials that no other beats on one objective without losing on
        another. Those that miss the limits least come first, and of those the highest mean.
        """
        complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
        if not complete:
            last = trials[-1].user_attrs.get("error") if trials else None
            raise InputError(f"every trial failed, the last with: {last}")
        gains = np.array([self._gains(trial) for trial in complete])
        undominated = [
            trial
            for trial, own in zip(complete, gains, strict=True)
            if not ((gains >= own).all(axis=1) & (gains > own).any(axis=1)).any()
        ]
        return sorted(undominated, key=lambda t: (self.shortfall(t), -(self.development(t) or 0)))

    def _gains(self, trial: FrozenTrial) -> list[float]:
        return [_gain(name, score) for name, score in self.scores(trial).items()]


def _gain(name: str, score: float) -> float:
    """Return `score` on a scale where more is better."""
    return 100 - score if name in LOWER_IS_BETTER else score
