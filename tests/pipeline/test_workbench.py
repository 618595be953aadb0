"""A researcher's own folder, and the way from a sweep to a table."""

import csv
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.models.catalog import model_card
from lexspec.pipeline.commands import tune

from support import mlflow_runs, random_vectors

NUDGE = """
from dataclasses import dataclass

import numpy as np
from helpers import SIGN

from lexspec import Vectors


@dataclass(frozen=True)
class Nudge:
    step: float = 0.5
    seed: int = 0

    def specialize(self, vectors, lexicon):
        pull = lexicon.align(vectors.words).synonyms @ vectors.matrix
        noise = np.random.default_rng(self.seed).normal(0, 0.3, pull.shape)
        return Vectors(vectors.words, vectors.matrix + SIGN * self.step * pull + noise)
"""
OWN = ["--config-dir", "my, folder", "--vectors", "v.npz", "--synonyms", "same.tsv", "task=mine"]


@pytest.fixture
def own(workdir, own_modules):
    folder = workdir / "my, folder"
    files = {
        "nudge.py": NUDGE,
        "helpers.py": "SIGN = 1\n",
        "model/nudge.yaml": "_target_: nudge.Nudge\ntuned: {}\n# mine\n"
        "space:\n  step: {low: 0.1, high: 2.0}\n",
        "model/far.yaml": "defaults: [nudge]\nstep: 1.5\n",
        "task/mine.yaml": "development: [a/set.tsv]\nreported: [b/set.tsv]\n",
        "a/set.tsv": "".join(f"w{i}\tw{i + 1}\t{i % 2}\n" for i in range(28)),
        "b/set.tsv": "".join(f"W{i}\tw{i + 1}\t{i % 2}\n" for i in range(30, 58)),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    lexspec.save_vectors(random_vectors(), "v.npz")
    Path("same.tsv").write_text("".join(f"w{i}\tw{i + 1}\n" for i in range(1, 59, 2)))
    return folder


def test_a_study_is_not_reused_after_an_edit_or_when_fresh(cli, own, own_modules):
    def search(*more):
        result = cli(
            "run", *OWN, "model=nudge", "search=random", "search.trials=3", *more, "--json"
        )
        return result["development"], len(mlflow_runs()[1])

    first, trials = search()
    assert search() == (first, trials)
    assert search("fresh=true") == search() == (first, 2 * trials)
    (own / "helpers.py").write_text("SIGN = -1\n")
    own_modules()
    edited, all_trials = search()
    assert edited < first and all_trials == 3 * trials
    assert not list(own.rglob("__pycache__"))


def test_a_search_logs_the_whole_study(cli, own, workdir):
    for trials in (2, 5):
        result = cli("run", *OWN, "model=nudge", "search=tpe", f"search.trials={trials}", "--json")
    logged = workdir / "outputs" / "artifacts" / result["run_id"] / "artifacts"
    rows = list(csv.DictReader((logged / "trials.csv").read_text().splitlines()))
    assert len(rows) == 5 and max(float(r["development"]) for r in rows) == result["development"]
    assert {path.name for path in logged.glob("*.png")} == {"history.png", "importance.png"}


def test_tune_writes_into_the_folder_and_its_values_apply(cli, own, monkeypatch):
    cli("tune", *OWN, "model=nudge,retrofit", "search=random", "search.trials=3")
    text = (own / "model" / "nudge.yaml").read_text()
    assert "# mine\nspace:" in text and text.count("tuned:") == 1
    assert "custom:" in (own / "model" / "retrofit.yaml").read_text()
    found = cli("specialize", "v.npz", *OWN[:2], *OWN[4:6], "model=nudge", "-o", "o.npz", "--json")
    assert f"step: {found['settings']['step']}" in text and found["settings"]["step"] != 0.5
    assert cli("run", *OWN, "model=far", "--cfg", "job", "--json")["model"]["step"] == 1.5
    monkeypatch.setattr(tune, "MODEL_DIR", Path("/venv/site-packages/lexspec/conf/model"))
    assert "--config-dir" in cli("tune", "model=retrofit", status=1).err


def test_results_over_seeds(cli, own, workdir):
    cli("run", *OWN, "model=none")
    sweep = ("run", "-m", *OWN, "model=nudge", "model.step=0.5,1", "seed=0,1,2")
    assert "std" in cli(*sweep).out
    assert len({run.data.tags.get("sweep") for run in mlflow_runs()[0]}) == 2
    each, frame = lexspec.results("last", each=True), lexspec.results("last")
    by_step = each.groupby("model.step")["value"]
    np.testing.assert_allclose(frame[["mean", "std"]], np.c_[by_step.mean(), by_step.std()])
    assert frame["seeds"].tolist() == [3, 3] and frame["covered"].tolist() == [28, 28]
    cli("rerun", each["run_id"][0])
    assert lexspec.results()["seeds"].tolist() == [1, 3, 3]
    cli("results", each["sweep"][0], "-o", "table.csv")
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert [float(row["mean"]) for row in rows] == frame["mean"].tolist()
    next(workdir.glob("outputs/runs/*none*/result.json")).write_bytes(b"\xff\0")
    assert "is damaged" in cli("results").err
    assert "unknown sweep" in cli("results", "zzz", status=1).err


def test_two_files_of_one_name_are_two_benchmarks(cli, own):
    on = ["--on", own / "a" / "set.tsv", "--on", own / "b" / "set.tsv"]
    second = cli("evaluate", "v.npz", "v.npz", *on, "--json")[1]
    assert [gap["value"] for gap in second["against_first"].values()] == [0, 0]
    assert [score["covered"] for score in second["scores"]] == [28, 28]


def test_the_contract_and_mistakes_in_the_folder(cli, own):
    lexspec.check_method("nudge", own)
    (own / "broken.py").write_text(NUDGE.replace("default_rng(self.seed)", "default_rng()"))
    (own / "model" / "loose.yaml").write_text("_target_: broken.Nudge\n")
    with pytest.raises(AssertionError, match="one seed gives one result"):
        lexspec.check_method("loose", own)
    for text, message in [("_target_: lost.Model", "cannot import"), ("a: [", "YAML")]:
        (own / "model" / "bad.yaml").write_text(text)
        assert message in cli("run", *OWN, "model=bad", status=1).err


def test_explain_and_wrong_types():
    vectors, lexicon = random_vectors(), lexspec.Lexicon.from_pairs(synonym=[("w1", "w2")])
    found = lexspec.explain(vectors, lexicon, "w1", "w2", "diffusion_plus")
    assert found.relations == ["synonym"] and found.before < found.after
    assert sum(term.value for term in found.terms) == pytest.approx(found.after, abs=1e-4)
    calls = [
        lambda: lexspec.specialize("starter", lexicon),
        lambda: lexspec.specialize(vectors, "wordnet"),
        lambda: lexspec.specialize(vectors, lexicon, 3),
        lambda: lexspec.evaluate(vectors.matrix),
        lambda: lexspec.evaluate(vectors, 5),
        lambda: lexspec.evaluate(vectors, unknown="drop"),
        lambda: lexspec.load_vectors(None),
        lambda: lexspec.load_vectors("starter", limit="5"),
        lambda: lexspec.load_lexicon(synonyms=[("big", "large")]),
        lambda: lexspec.save_vectors("out.bin", vectors),
        lambda: lexspec.neighbors(vectors, ["w1"]),
        lambda: lexspec.audit(lexicon, vectors),
        lambda: lexspec.train(None, lexicon),
    ]
    for call in calls:
        with pytest.raises(lexspec.InputError, match="expected"):
            call()


def test_a_draft_cannot_spoil_a_sweep(cli, own):
    in_place = NUDGE.replace(
        "        return V", "        vectors.matrix[:] += pull\n        return V"
    )
    (own / "broken.py").write_text(in_place)
    (own / "model" / "draft.yaml").write_text("_target_: broken.Nudge\nseed: 0\nstep: 1e-2\n")
    first, second, plain, _ = cli("run", "-m", *OWN, "model=draft,none", "seed=0,1", "--json")
    assert [result["settings"][0]["seed"] for result in (first, second)] == [0, 1]
    assert first["baseline"] == plain["scores"]
    assert model_card("draft", own).defaults["step"] == 0.01


def test_a_tasks_files_are_inputs_and_are_not_paired_with_others(cli, own):
    (own / "task" / "other.yaml").write_text("defaults: [mine]\nreported: [c/set.tsv]\n")
    (own / "c").mkdir()
    (own / "c" / "set.tsv").write_text("".join(f"w{i}\tw{i + 2}\t{i}\n" for i in range(28)))
    (own / "task" / "mine.yaml").write_text("development: [ws353]\nreported: [b/set.tsv]\n")
    table = cli("run", "-m", *OWN[:-1], "model=none", "task=mine,other").out
    assert table.count("28/28") == 2 and table.count("[") == 2  # no interval of a difference
    assert lexspec.results()["task"].tolist() == ["mine", "other"]
    report = ["--on", "other", "--report", own / "c" / "set.tsv"]
    assert (
        "a benchmark" in cli("specialize", "v.npz", *OWN[:2], "-o", "o.bin", *report, status=1).err
    )
