"""What the bookkeeping of a job and of a trial costs, beside MLflow's and Optuna's usual calls."""

import os
import sys
import time
from contextlib import chdir
from unittest.mock import patch

import optuna

from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds, run_measured
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.runs.search.engine import Search
from lexspec.pipeline.runs.store_access import QUIET_MLFLOW, open_client, tracking_uri
from lexspec.pipeline.runs.tracking import Store
from lexspec.pipeline.runs.trial_log import TrialLog

_SPACE = {name: {"low": 0.0, "high": 1.0} for name in "abcde"}


# Each prints the seconds of its own part, without those of the modules that any job loads.
_TIMED = """
import time
import lexspec.pipeline.fit.steps
start = time.perf_counter()
params, metrics = {{f"p{{n}}": n for n in range(60)}}, {{f"m{{n}}": n for n in range(20)}}
{}
print(time.perf_counter() - start)
"""
_OUR_JOB = """
from lexspec.pipeline.runs.tracking import Batch, Store
with Store("bench").run("a job", {}) as run:
    run.log(Batch(params=params, metrics=metrics))
    for stage in range(5):
        with run.child("a stage", Batch(params={"a": 1})) as child:
            child.log(Batch(metrics={"seconds": 1}))
"""
_USUAL_JOB = """
import mlflow
mlflow.set_tracking_uri("sqlite:///outputs/mlflow.db")
mlflow.set_experiment("bench")
with mlflow.start_run():
    mlflow.log_params(params)
    mlflow.log_metrics(metrics)
"""


def run(options: BenchOptions) -> list[Measurement]:
    trial = _one_trial(options)
    with patch.dict(os.environ, QUIET_MLFLOW, MLFLOW_TRACKING_URI=""):
        ours, theirs = (_seconds_of(code, options) for code in (_OUR_JOB, _USUAL_JOB))
    job = Measurement(
        what="logging a job and five stages, in a new process",
        unit="s",
        ours=ours,
        peer="start_run, for the job alone",
        theirs=theirs,
    )
    return [job, trial]


def _seconds_of(code: str, options: BenchOptions) -> float:
    command = [sys.executable, "-c", _TIMED.format(code)]
    repeats = range(1 if options.quick else 3)
    return min(float(run_measured(command, options.scratch).output) for _ in repeats)


def _one_trial(options: BenchOptions) -> Measurement:
    trials = 2 if options.quick else 60
    with chdir(options.scratch), patch.dict(os.environ, MLFLOW_TRACKING_URI=""):
        store = Store("bench")
        experiment_id = open_client("bench")[1]
        import mlflow

        search = Search(
            study_name="bench",
            config=SearchConfig(
                name="random", sampler={"_target_": "optuna.samplers.RandomSampler"}, trials=trials
            ),
            seed=0,
            space=_SPACE,
            first_trial={},
        )
        with store.run("bench", {}) as parent:
            start = time.perf_counter()
            search.carry_out(lambda values, report: values["a"], TrialLog(parent))
        ours = time.perf_counter() - start

        def usual_trial(trial: optuna.Trial) -> float:
            with mlflow.start_run(nested=True, experiment_id=experiment_id):
                mlflow.log_params({name: trial.suggest_float(name, 0, 1) for name in _SPACE})
                mlflow.log_metric("development", trial.params["a"])
            return float(trial.params["a"])

        mlflow.set_tracking_uri(tracking_uri())
        study = optuna.create_study(
            storage="sqlite:///study.db", sampler=optuna.samplers.RandomSampler()
        )
        with mlflow.start_run(experiment_id=experiment_id):
            theirs = best_seconds(lambda: study.optimize(usual_trial, trials), 1)
        mlflow.set_tracking_uri(None)
    peer = "start_run, and Optuna on SQLite"
    return Measurement(
        what="bookkeeping for one trial",
        unit="s",
        ours=ours / trials,
        peer=peer,
        theirs=theirs / trials,
    )
