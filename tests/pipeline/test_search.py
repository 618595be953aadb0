"""Searches: their samplers, their objectives, and going on after a break."""

import csv
from unittest.mock import Mock

import optuna
import pytest

from lexspec import InputError
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.runs.search.engine import Search
from lexspec.pipeline.runs.search.objectives import Objectives


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def search(objective, sampler="optuna.samplers.TPESampler", name="s", **config):
    sampler = {"_target_": sampler} if isinstance(sampler, str) else sampler
    return Search(
        study_name=name,
        config=SearchConfig(name="own", sampler=sampler, **{"trials": 13, **config}),
        seed=0,
        space={"x": {"low": 0.0, "high": 1.0}},
        first_trial={"x": 0.5},
    ).carry_out(lambda values, report: objective(values["x"]), Mock())


def test_a_resumed_study_equals_an_unbroken_one(tmp_path):
    unbroken, broken = [], []

    def objective(x, tried, stop_at=None):
        tried.append(x)
        if len(tried) == stop_at:
            raise KeyboardInterrupt
        return -abs(x - 0.3)

    search(lambda x: objective(x, unbroken), name="other")
    with pytest.raises(KeyboardInterrupt):
        search(lambda x: objective(x, broken, 12))
    with (tmp_path / "outputs/studies/s.journal").open("a") as journal:
        journal.write('{"op_code": 5, "wor')
    search(lambda x: objective(x, broken))
    assert broken == unbroken[:12] + unbroken[11:] and unbroken[0] == 0.5


def test_a_failed_trial_is_recorded_and_the_study_goes_on():
    found = search(lambda x: 1 / (x - 0.5), trials=4)
    assert "ZeroDivisionError" in found.trials[0].user_attrs["error"]
    assert len(found.trials) == 4 and found.best.number > 0
    with pytest.raises(InputError, match="every trial failed"):
        search(lambda x: 1 / 0, trials=2, name="other")


@pytest.mark.parametrize(
    ("limits", "chosen"), [({}, 1), ({"strangers": 5}, 0), ({"gain": 75}, 2), ({"gain": 99}, 2)]
)
def test_the_choice_on_the_front_follows_the_rule(limits, chosen):
    values = [(50, 2), (70, 10), (80, 40), (69, 11)]
    trials = [optuna.create_trial(values=each) for each in values]
    front = Objectives({"gain": 1, "strangers": 1}, limits).front(trials)
    assert front[0] is trials[chosen]
    assert sorted(tuple(trial.values) for trial in front) == values[:3]


def test_tune_weighs_objectives_with_the_users_sampler(cli, workdir, small_starter):
    (workdir / "own/search").mkdir(parents=True)
    (workdir / "own/search/evolve.yaml").write_text(
        "sampler: {_target_: optuna.samplers.NSGAIISampler, population_size: 2}\n"
        "trials: 5\nobjectives: [simlex_tuning, kept_neighbors_dev]"
    )
    command = ["tune", "--config-dir", "own", "model=retrofit", "search=evolve", "task=harm"]
    command += ["task.reported=[ws353]", "--json"]
    for weighted in ("simlex_tuning", "kept_neighbors_dev"):
        (outcome,) = cli(*command, f"task.weights.{weighted}=1e6")
        newest = max(workdir.glob("outputs/runs/*/pareto.csv"), key=lambda p: p.stat().st_mtime)
        front = list(csv.DictReader(newest.read_text().splitlines()))
        best = max(float(row[weighted]) for row in front)
        assert outcome["value"] == pytest.approx(best, abs=0.01) and len(front) > 1
        assert newest.with_suffix(".png").exists()
    assert len(list(workdir.glob("outputs/studies/*.journal"))) == 1
    cli(*command, "search.objectives=[simlex,ws353]", status=1)


def test_a_task_as_an_objective_is_the_weighted_mean_of_its_benchmarks(cli, workdir, small_starter):
    (workdir / "own/task").mkdir(parents=True)
    (workdir / "own/task/both.yaml").write_text("development: [ws353, simlex_tuning]")
    keys = ["model=retrofit", "search=random", "search.trials=1", "task=harm", "baseline=false"]
    keys += ["task.reported=[ws353,simlex_tuning]", "task.weights.ws353=3"]
    objectives = "search.objectives=[both,kept_neighbors_dev]"
    first, second = cli("run", "--config-dir", "own", *keys, objectives, "--json")["scores"]
    (front,) = workdir.glob("outputs/runs/*/pareto.csv")
    (row,) = csv.DictReader(front.read_text().splitlines())
    assert float(row["both"]) == pytest.approx((3 * first["value"] + second["value"]) / 4, abs=0.01)
