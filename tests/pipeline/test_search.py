"""Searches: their samplers, their objectives, and going on after a break."""

import csv
import random
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import optuna
import pytest
from scipy.optimize import approx_fprime

from lexspec import InputError
from lexspec.data.base.errors import UsageError
from lexspec.pipeline.jobs.composing import compose, sweep
from lexspec.pipeline.jobs.groups import Files, SearchConfig
from lexspec.pipeline.runs.search.engine import Search
from lexspec.pipeline.runs.search.gaussian_process import GaussianProcess, negative_log_posterior
from lexspec.pipeline.runs.search.importance import importances
from lexspec.pipeline.runs.search.objectives import Objectives

GP = "lexspec.pipeline.runs.search.gp_sampler.QuickGPSampler"
LINE = {"x": {"low": 0.0, "high": 1.0}}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(sampler=GP, name="s", space=LINE, **config):
    sampler = {"_target_": sampler} if isinstance(sampler, str) else sampler
    return Search(
        study_name=name,
        config=SearchConfig(name="own", sampler=sampler, **{"trials": 13, **config}),
        seed=0,
        space=space,
        first_trial={"x": 0.5},
    )


def search(objective, *sampler, **config):
    return planned(*sampler, **config).carry_out(lambda values, _: objective(**values), Mock())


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


def test_parallel_trials_are_the_same_whoever_runs_them_and_whenever_one_dies():
    pruner = {"_target_": "optuna.pruners.MedianPruner", "n_startup_trials": 2}
    sampler = {"_target_": GP, "n_startup_trials": 3}
    calls = []

    def objective(values, report):
        calls.append(values)
        if len(calls) == 20:
            raise KeyboardInterrupt
        time.sleep(random.random() / 50)
        report(1, score := -abs(values["x"] - 0.3))
        return score

    alone = planned(sampler, "alone", jobs=3, pruner=pruner).carry_out(objective, Mock())
    team = planned(sampler, "team", jobs=3, pruner=pruner)

    def member(leads):
        try:
            return team.carry_out(objective, Mock()) if leads else team.help(objective)
        except KeyboardInterrupt:
            return member(leads)

    with ThreadPoolExecutor(3) as pool:
        together, *_ = pool.map(member, [True, False, False])
    first, second = ([(t.params, t.state) for t in found.trials] for found in (alone, together))
    assert first == second and len(calls) == 2 * 13 + 1
    assert optuna.trial.TrialState.PRUNED in [state for _, state in first]
    assert len({params["x"] for params, _ in first}) == 13


def test_a_timeout_ends_a_search_that_the_same_command_continues():
    assert len(search(lambda x: time.sleep(0.06) or x, timeout=0.05).trials) == 1
    assert len(search(lambda x: x, timeout=60, trials=3).trials) == 3


def test_samplers_that_walk_a_sequence_or_run_out():
    grid = {"_target_": "optuna.samplers.GridSampler", "search_space": {"x": [0.1, 0.2, 0.9]}}
    assert sorted(t.params["x"] for t in search(lambda x: x, grid).trials) == [0.1, 0.2, 0.5, 0.9]
    sobol = search(lambda x: x, "optuna.samplers.QMCSampler", name="qmc", trials=9).trials[1:]
    assert sorted(int(8 * trial.params["x"]) for trial in sobol) == list(range(8))
    for wrong in ("optuna.pruners.NopPruner", "optuna.nothing", {"_target_": GP, "typo": 1}):
        with pytest.raises(InputError, match=r"search\.sampler"):
            search(lambda x: x, wrong)


def test_the_gaussian_process_finds_a_peak_and_what_matters():
    space = {**LINE, "rate": {"low": 1e-4, "high": 1.0, "log": True}}
    space |= {"idle": {"low": 2, "high": 8, "step": 2}, "kind": {"choices": ["a", "b", "c"]}}

    def peak(x, rate, idle, kind):
        return -8 * (x - 0.8) ** 2 - (np.log10(rate) + 2) ** 2 / 4 - (kind != "b") / 2

    found = search(peak, space=space, trials=30)
    assert found.best.value > -0.02
    shares = importances(found.trials, found.objectives)
    assert max(shares, key=shares.get) == "x" and min(shares, key=shares.get) == "idle"


def test_the_gaussian_process_has_the_right_gradients():
    rng = np.random.default_rng(0)
    data = rng.random((12, 3)), rng.normal(size=12), np.array([0, 1, 1])
    process = GaussianProcess.fit(*data)
    for function, start in (
        (lambda logs: negative_log_posterior(logs, *data), rng.normal(size=4)),
        (lambda point: [each[0] for each in process.log_improvement(point[None])], rng.random(3)),
    ):
        numerical = approx_fprime(start, lambda at: function(at)[0])  # noqa: B023
        np.testing.assert_allclose(function(start)[1], numerical, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize(
    ("override", "bounds"),
    [
        ("lam=interval(0,1)", {"low": 0.0, "high": 1.0}),
        ("epochs=interval(2,9)", {"low": 2, "high": 9}),
        ("epochs=tag(log,int(interval(1,20)))", {"low": 1, "high": 20, "log": True}),
        ("epochs=range(5,25,5)", {"low": 5, "high": 20, "step": 5}),
        ("batch_size=choice(8,16)", {"choices": [8, 16]}),
        ("space.epochs.low=3", {"low": 3, "high": 15}),
    ],
)
def test_an_override_gives_a_range(override, bounds):
    job = ["model=attract_repel", "task=simplification", "search=gp", f"model.{override}"]
    name = override.removeprefix("space.").split("=")[0].split(".")[0]
    assert repr(dict(compose(job, Files()).space[name])) == repr(bounds)


def test_a_range_needs_a_search_and_a_sweep_keeps_its_own_lists():
    ranges = ["model.a=interval(0,1)", "model.b=tag(search,choice(0,1))"]
    assert sweep([*ranges, "model.beta0=choice(0,1)"]) == [
        [f"model.beta0={value}", *ranges] for value in (0, 1)
    ]
    with pytest.raises(UsageError, match="search=gp"):
        compose(ranges, Files())
    with pytest.raises(InputError, match=r"model\.KEY"):
        sweep(["seed=interval(0,9)"])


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
