"""A run and its study, as release 0.1 left them under outputs/."""

import shutil
from pathlib import Path

import pytest

import lexspec
from lexspec.models.graph.retrofit import Retrofit
from lexspec.pipeline.fit.checkpoints import checkpoint_name

SEARCH = ["run", "model=retrofit", "search=random", "search.trials=4", "baseline=false"]


@pytest.fixture
def outputs(workdir):
    stored = Path(__file__).with_name("outputs_0.1")
    return shutil.copytree(stored, workdir / "outputs", dirs_exist_ok=True)


def test_the_run_is_listed_and_reruns(cli, outputs):
    (saved,) = lexspec.results(each=True).to_dict("records")
    (score,) = cli("rerun", saved["run_id"], "--json")["scores"]
    assert score["benchmark"] == saved["benchmark"] == "simlex_held_out"
    assert score["value"] == pytest.approx(saved["value"], abs=0.01)


@pytest.mark.parametrize("edited", [False, True])
def test_the_study_goes_on_while_it_still_scores_the_same(cli, outputs, monkeypatch, edited):
    (journal,) = outputs.glob("studies/*.journal")
    before = journal.read_bytes()
    if edited:
        monkeypatch.setattr(Retrofit, "specialize", lambda self, vectors, lexicon: vectors)
    said = cli(*SEARCH).err
    assert ("searching anew" if edited else "3 trials are already done") in said
    assert journal.read_bytes().startswith(before)


def test_a_checkpoint_is_found_under_its_earlier_name(cli, tmp_path, monkeypatch):
    stored = shutil.copytree(Path(__file__).with_name("version1"), tmp_path / "stored")
    monkeypatch.setenv("LEXSPEC_CACHE", str(stored))
    corpus = lexspec.Corpus([stored / "corpus.txt"], min_count=1, cache=stored / "corpora")
    settings = ("JointGlove", {"dim": 2, "epochs": 2})
    lexicon = lexspec.load_lexicon("none").align(corpus.tokens.words, keep_outside=True)
    name = checkpoint_name(settings, corpus.fingerprint, lexicon.fingerprint)
    (stored / "checkpoint.npz").rename(corpus.folder / name)
    keys = ["corpus.min_count=1", "lexicon=none", "tuned_for=none", "model.dim=2", "model.epochs=2"]
    said = cli("train", stored / "corpus.txt", *keys, "-o", "v.txt").err
    assert "resuming" in said and "epoch 1/2" not in said
