"""How the time grows with ten times the jobs in a sweep, or ten times the runs in a store.

The jobs change nothing and have no lexicon, so that all but a little of their time is what a sweep
adds. Everything runs in this process, where the time of starting up cannot hide the growth.
"""

import os
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

from lexspec.data import InputError
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.sweeps import plan
from lexspec.pipeline.render.scores import comparison
from lexspec.pipeline.runs.experiment import run_experiment
from lexspec.pipeline.runs.history import over_seeds, past_results
from lexspec.pipeline.runs.launch import Launcher
from lexspec.pipeline.runs.parents import run_sweep
from lexspec.pipeline.runs.store_access import OUTPUTS, open_client
from lexspec.pipeline.runs.tracking import Batch, Store
from lexspec.pipeline.runs.tracking.batch import NAME_TAG, PARENT_TAG
from lexspec.pipeline.runs.tracking.dashboard import save_views

_EMPTY_JOB = ("model=none", "lexicon=none", "baseline=false")
_SEARCH = ("model=retrofit", "search=random", "search.trials=2", "baseline=false")
_TRIALS = 9  # of each stored job, which so stands for ten runs


def run(options: BenchOptions) -> list[Measurement]:
    jobs, stored = (1, 2) if options.quick else (20, 300)
    with patch.dict(os.environ, MLFLOW_TRACKING_URI=""), chdir(options.scratch):
        return [_in_a_sweep(jobs), *_in_a_store(stored)]


def _sweep(count: int) -> None:
    """Do what `lexspec run -m` does, from its overrides to its table."""
    planned = plan([*_EMPTY_JOB, f"seed=range({count})", f"sweep={count}"], Files(), multirun=True)
    jobs = [compose(overrides, Files()) for overrides in planned.jobs]
    outcomes = run_sweep(Launcher.of(planned.jobs[0], Files()), jobs)
    results = [outcome.value for outcome in outcomes if outcome.value]
    if len(results) < count:
        raise InputError(f"{count - len(results)} of the sweep's jobs failed")
    comparison(results).terminal()


def _search() -> None:
    run_experiment(compose(_SEARCH, Files()))


def _growth(what: str, unit: str, count: int, small: float, large: float) -> Measurement:
    note = f"{small:.3g} s with {count:,} {unit}, and {large:.3g} s with {10 * count:,}"
    return Measurement(
        what=f"{what}, ten times the {unit}", unit="x", ours=large / small, note=note
    )


def _in_a_sweep(jobs: int) -> Measurement:
    def seconds(count: int) -> float:
        return best_seconds(partial(_sweep, count), 1)

    seconds(2)  # creates the store, and loads the modules
    return _growth("a sweep", "jobs", jobs, seconds(jobs), seconds(10 * jobs))


def _in_a_store(jobs: int) -> list[Measurement]:
    work: dict[str, Callable[[], object]] = {
        "resuming a search": _search,
        "`results`": lambda: over_seeds(past_results()),
        "the dashboard's views": lambda: save_views(*open_client("lexspec")),
    }
    seconds = []
    for count in (jobs, 10 * jobs):
        Path(f"with_{count}").mkdir()
        with chdir(f"with_{count}"):
            _search()
            _add_copies(count)
            seconds.append({what: best_seconds(each, 2) for what, each in work.items()})
    runs = jobs * (1 + _TRIALS)
    return [_growth(what, "runs", runs, seconds[0][what], seconds[1][what]) for what in work]


def _add_copies(count: int) -> None:
    """Store that many copies of the last job, in sweeps of ten, each with its own trials."""
    result, store = past_results()[-1], Store("lexspec")
    logged = open_client("lexspec")[0].get_run(result.run_id).data
    job = Batch(params=logged.params, metrics=logged.metrics, status="FINISHED")
    for number in range(count):
        sweep = f"sweep{number // 10}"
        run_id = store.create(job.time, replace(job, tags={**logged.tags, "sweep": sweep}))
        for trial in range(_TRIALS):
            tags = {"study": run_id, "trial": str(trial), PARENT_TAG: run_id, NAME_TAG: "trial"}
            store.create(job.time, Batch(metrics={"development": 1}, tags=tags, status="FINISHED"))
        folder = OUTPUTS / "runs" / run_id
        folder.mkdir()
        replace(result, run_id=run_id, sweep=sweep, seed=number).save(folder / "result.json")
    store.flush()
