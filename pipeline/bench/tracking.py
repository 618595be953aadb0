"""What a trial's bookkeeping costs, beside MLflow's and Optuna's usual calls."""

import os
from contextlib import chdir
from unittest.mock import patch

import optuna

from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.runs.search.engine import Search
from lexspec.pipeline.runs.store_access import open_client, tracking_uri
from lexspec.pipeline.runs.tracking import Store
from lexspec.pipeline.runs.trial_log import TrialLog

_SPACE = {name: {"low": 0.0, "high": 1.0} for name in "abcde"}


def run(options: BenchOptions) -> list[Measurement]:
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
            ours = best_seconds(
                lambda: search.carry_out(lambda values, report: values["a"], TrialLog(parent)), 1
            )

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
    return [
        Measurement(
            what="bookkeeping for one trial",
            unit="s",
            ours=ours / trials,
            peer=peer,
            theirs=theirs / trials,
        )
    ]
