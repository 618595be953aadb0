"""The sampler of `search=gp`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from optuna import Study
from optuna.distributions import BaseDistribution
from optuna.samplers import GPSampler, RandomSampler
from optuna.search_space import intersection_search_space
from optuna.study import StudyDirection
from optuna.trial import FrozenTrial, TrialState
from scipy import optimize

from lexspec.data import Floats
from lexspec.data.base.errors import import_extra
from lexspec.data.base.threads import one_thread
from lexspec.pipeline.runs.search.cube import Cube
from lexspec.pipeline.runs.search.gaussian_process import GaussianProcess

_CANDIDATES = 512  # anywhere, and as many again near the best trial
_CLIMBERS = 4  # of each of those two kinds


class QuickGPSampler(RandomSampler):
    """After `n_startup_trials` random ones, each trial has the highest expected improvement.

    That is the method of Optuna's `GPSampler`, whose PyTorch takes longer than most trials do.
    A search with several objectives is left to that sampler.
    """

    def __init__(self, seed: int | None = None, n_startup_trials: int = 10) -> None:
        super().__init__(seed)
        self._seed = seed
        self._n_startup_trials = n_startup_trials

    def infer_relative_search_space(
        self, study: Study, trial: FrozenTrial
    ) -> dict[str, BaseDistribution]:
        if len(study.directions) > 1:
            import_extra("torch", "torch")
        space = intersection_search_space(study.get_trials(deepcopy=False))
        return {name: kind for name, kind in space.items() if not kind.single()}

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        if len(study.directions) > 1:
            sampler = GPSampler(seed=self._seed, n_startup_trials=self._n_startup_trials)
            return sampler.sample_relative(study, trial, search_space)
        trials = study.get_trials(deepcopy=False)
        trials = [each for each in trials if each.params.keys() >= search_space.keys()]
        complete = sum(each.state == TrialState.COMPLETE for each in trials)
        if not search_space or complete < max(self._n_startup_trials, 1):
            return {}
        cube = Cube(search_space)
        sign = 1 if study.direction == StudyDirection.MAXIMIZE else -1
        with one_thread():
            process = _process(cube, trials, sign)
            return _most_promising(cube, process, np.random.default_rng(self._seed))


def _process(cube: Cube, trials: Sequence[FrozenTrial], sign: int) -> GaussianProcess:
    """A pruned trial counts as the median and a failed one as the worst, or they would be tried
    again. A running one counts as its own prediction, so that the next one goes elsewhere."""
    scores = {t.number: sign * t.values[0] for t in trials if t.state == TrialState.COMPLETE}
    known = list(scores.values())
    assumed = {TrialState.PRUNED: np.median(known), TrialState.FAIL: min(known)}
    scores |= {t.number: assumed[t.state] for t in trials if t.state in assumed}
    ended = [trial for trial in trials if trial.number in scores]
    values = _standardized(np.array([scores[trial.number] for trial in ended]))
    points = np.array([cube.point(trial.params) for trial in ended])
    process = GaussianProcess.fit(points, values, cube.owners)
    running = np.array([cube.point(t.params) for t in trials if t.state == TrialState.RUNNING])
    if not len(running):
        return process
    values = np.r_[values, process.mean(running)]
    return replace(process, points=np.vstack([points, running]), values=values)


def _standardized(scores: Floats) -> Floats:
    """A few very poor scores would otherwise hide the differences among the good ones."""
    losses = scores.max() - scores
    values = -np.log1p(losses / (np.median(losses) or 1))
    return np.asarray((values - values.mean()) / (values.std() or 1))


def _most_promising(
    cube: Cube, process: GaussianProcess, rng: np.random.Generator
) -> dict[str, Any]:
    """Climb from the best of many random points, and return the settings of the highest."""
    shape = (_CANDIDATES, len(cube.owners))
    spreads = np.geomspace(0.01, 0.5, _CANDIDATES)[:, None]
    near_the_best = process.points[process.values.argmax()] + spreads * rng.normal(size=shape)
    starts = np.vstack(
        [
            points[np.argsort(-process.log_improvement(points)[0])[:_CLIMBERS]]
            for points in map(cube.with_one_choice, (rng.random(shape), near_the_best))
        ]
    )

    def downhill(flat: Floats) -> tuple[float, Floats]:
        heights, slopes = process.log_improvement(flat.reshape(starts.shape))
        return -heights.sum(), -(slopes * cube.is_range).ravel()

    bounds = optimize.Bounds(np.zeros(starts.size), np.ones(starts.size))
    options: Any = {"maxiter": 30, "ftol": 1e-4}
    found = optimize.minimize(
        downhill, starts.ravel(), (), "L-BFGS-B", jac=True, bounds=bounds, options=options
    )
    # Whole numbers are rounded before they are compared.
    finalists = [cube.settings(point) for point in (*found.x.reshape(starts.shape), *starts)]
    heights = process.log_improvement(np.array([cube.point(each) for each in finalists]))[0]
    return finalists[int(heights.argmax())]
