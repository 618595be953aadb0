"""What release 0.2 stored, and what its manual showed."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

import lexspec

from support import check_long_examples

STORED = Path(__file__).with_name("release_0.2")
TOY = [
    *("--vectors", "v.txt", "--synonyms", "same.tsv", "task.development=[rated.tsv]"),
    *("task.reported=[rated.tsv]", "task.reported_after_search=null", "baseline=false"),
]


@pytest.fixture
def stored(workdir, monkeypatch):
    shutil.copytree(STORED, workdir, dirs_exist_ok=True)
    monkeypatch.setenv("LEXSPEC_CACHE", str(workdir / "cache"))


def test_its_runs_are_listed_and_rerun_even_where_a_class_has_moved(cli, stored):
    runs = lexspec.results(each=True).to_dict("records")
    assert [run["model"] for run in runs] == ["whiten", "retrofit"]
    for run in runs:
        (score,) = cli("rerun", run["run_id"], "--json")["scores"]
        assert score["value"] == pytest.approx(run["value"])


def test_its_study_goes_on(cli, stored):
    said = cli("run", *TOY, "model=retrofit", "search=random", "search.trials=4").err
    assert "3 trials are already done" in said


def test_its_checkpoint_resumes(cli, stored):
    keys = ["lexicon=none", "corpus.min_count=1", "model.dim=2", "model.epochs=3"]
    assert "resuming" in cli("train", "toy.txt", *keys, "-o", "again.txt").err
    found, expected = (lexspec.load_vectors(name).matrix for name in ("again.txt", "trained.txt"))
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("name", ["taught_static", "taught_transformer"])
def test_its_taught_models_give_the_same_vectors(name):
    saved = json.loads((STORED / "encoded.json").read_text())
    found = lexspec.load_encoder(STORED / name).encode(saved["texts"])
    np.testing.assert_allclose(found, saved[name], atol=1e-4)


def test_its_long_examples_still_parse():
    assert check_long_examples(STORED / "long_examples.md") > 20


def test_a_job_with_a_setting_that_is_gone_opens_and_says_why_it_cannot_be_rerun(cli, stored):
    (path,) = (p for p in Path("outputs/runs").glob("*/config.yaml") if "retrofit" in p.read_text())
    job = yaml.safe_load(path.read_text())
    job["model"]["layers"] = 2
    path.write_text(yaml.safe_dump(job))
    assert len(lexspec.results(each=True)) == 2
    assert "no longer has the job's settings layers" in cli("rerun", path.parent, status=1).err
