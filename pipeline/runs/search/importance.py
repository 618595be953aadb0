"""How much each setting mattered in a search."""

from collections.abc import Sequence

import numpy as np
from optuna.trial import FrozenTrial

from lexspec.data.base.threads import one_thread
from lexspec.pipeline.runs.search.cube import Cube
from lexspec.pipeline.runs.search.gaussian_process import GaussianProcess
from lexspec.pipeline.runs.search.objectives import Objectives

_MOST_TRIALS = 300  # a fit's time grows with the cube of their number
_SAMPLES = 512


def importances(trials: Sequence[FrozenTrial], objectives: Objectives) -> dict[str, float]:
    """Return each setting's share of the score's variation, or nothing if no two trials differ.

    A Gaussian process stands in for the score. A setting's share is the mean squared change when
    it alone is drawn anew, which is Sobol's total effect, scaled so that the shares add up to 1.
    """
    scored = [trial for trial in trials if trial.state.name == "COMPLETE"]
    scored = scored[:: -(-len(scored) // _MOST_TRIALS)]
    scores = np.array([objectives.development(trial) for trial in scored], float)
    space = {name: kind for name, kind in scored[0].distributions.items() if not kind.single()}
    if not space or len(set(scores)) < 2:
        return {}
    cube = Cube(space)
    points = np.array([cube.point(trial.params) for trial in scored])
    draws = np.random.default_rng(0).random((2, _SAMPLES, len(cube.owners)))
    first, second = map(cube.with_one_choice, draws)
    with one_thread():
        process = GaussianProcess.fit(points, (scores - scores.mean()) / scores.std(), cube.owners)
        usual = process.mean(first)
        effects = {
            name: np.mean((process.mean(np.where(cube.owners == at, second, first)) - usual) ** 2)
            for at, name in enumerate(space)
        }
    total = sum(effects.values()) or 1
    return {name: float(effect / total) for name, effect in effects.items()}
