"""Hydra's flags and keys, as its users expect them."""

from argparse import Namespace
from pathlib import Path

import pytest
import yaml

from lexspec.pipeline.commands.choices import complete_override
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.sweeps import plan

SEEDS = "# @package _global_\nhydra:\n  sweeper:\n    params:\n      seed: range(2)\n"


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own" / "experiment").mkdir(parents=True)
    (tmp_path / "own" / "experiment" / "seeds.yaml").write_text(SEEDS)
    return Files(config_dir=str(tmp_path / "own"))


def test_an_experiment_runs_its_sweep_and_typed_keys_win():
    whole = plan(["experiment=robustness"], Files(), multirun=False, model="none")
    assert whole.is_sweep and len({tuple(job) for job in whole.jobs}) == 72
    assert not any("model=none" in job for job in whole.jobs)
    fewer = plan(["+experiment=robustness", "seed=7", "model=retrofit"], Files(), multirun=False)
    job = compose(fewer.jobs[-1], Files())
    assert len(fewer.jobs) == 12
    assert (job.seed, job.model.name, job.perturbation.ratio) == (7, "retrofit", 0.5)
    assert not plan(["experiment=robustness", "hydra.mode=RUN"], Files(), multirun=False).is_sweep


def test_saved_params_need_a_sweep_or_are_reported(cli, own):
    show = ["run", "-cd", own.config_dir, "-c", "job", "-p", "seed"]
    assert cli(*show, "experiment=seeds", "-m", "--json") == [0, 1]
    assert cli(*show, "experiment=seeds", "hydra.mode=MULTIRUN").err == ""
    assert "no effect without -m" in cli(*show, "experiment=seeds").err
    assert cli(*show, "-m", "+hydra.sweeper.params.seed='4,5'", "--json") == [4, 5]
    assert cli(*show, "-m", "experiment=seeds,strict", "--json") == [0, 1, 0]


def test_a_primary_config_of_the_users(cli, own):
    path = Path(own.config_dir, "mine.yaml")
    path.write_text("defaults: [config, _self_, {override model: retrofit}]\nmodel: {sweeps: 2}\n")
    show = ["run", "-cd", own.config_dir, "--config-name", "mine.yaml", "--cfg", "job"]
    model = cli(*show, "search=random", "-p", "model", "--json")
    assert (model["name"], model["sweeps"]) == ("retrofit", 2) and "sweeps" not in model["space"]
    path.write_text("seed: 1\n")
    assert "defaults: [config, _self_]" in cli(*show, status=1).err
    assert "experiment=NAME" in cli("run", "-cn", "robustness", status=1).err


def test_hydras_own_settings_and_reports(cli):
    show = ["run", "--cfg", "hydra", "-p", "hydra.sweep.dir"]
    assert "${now:" in cli(*show).out and "${" not in cli(*show, "--resolve").out
    both = yaml.safe_load(cli("run", "--cfg", "all", "hydra/launcher=joblib").out)
    assert "Joblib" in both["hydra"]["launcher"]["_target_"] and both["seed"] == 0
    assert "'model'" in cli("run", "--cfg", "job", "-p", "modle", status=1).err
    assert "--cfg" in cli("run", "--resolve", status=2).err
    assert "model: retrofit" in cli("run", "model=retrofit", "--info", "defaults-tree").out
    assert "search=gp" in cli("run", "-m", "hydra/sweeper=optuna", status=1).err


def test_no_report_shows_a_password(cli):
    storage = ["search=tpe", "search.storage=postgresql://me:hush@127.0.0.1/db"]
    for flags in (["--info", "config"], ["--cfg", "all"]):
        shown = cli("run", *storage, *flags).out
        assert "me:***@" in shown and "hush" not in shown


def test_tags_change_neither_the_job_nor_its_name():
    plain, named, listed = (compose(o, Files()) for o in ([], ["tags.run=3"], ["tags=[a,b]"]))
    assert (named.tags, listed.tags) == ({"run": "3"}, {"a": "true", "b": "true"})
    assert (named.digest(), named.label) == (plain.digest(), plain.label)


def test_help_and_completion_know_the_options(cli, own):
    assert "ant_adv, none, syn_adv" in cli("run", "--help").out
    assert "lexspec" in cli("run", "-sc", "install=bash").out
    typed = Namespace(arguments=["model=retrofit"], config_dir=own.config_dir)
    for prefix, expected in {
        "see": "seed=",
        "experiment=se": "experiment=seeds",
        "model=none,retr": "model=none,retrofit",
        "model.anch": "model.anchor_weight=",
        "perturbation.r": "perturbation.ratio=",
    }.items():
        assert complete_override(prefix, typed) == [expected]
