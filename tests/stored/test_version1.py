"""Files in version 1 of each of our formats. Every release must open them as they are."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.data.corpus import corpus
from lexspec.data.storage.archives import save_archive
from lexspec.models.joint.glove import JointGlove
from lexspec.models.protocols import Supervision
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.runs.search.engine import Search
from lexspec.pipeline.runs.tracking import Store
from lexspec.pipeline.runs.trial_log import TrialLog


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("version1"), tmp_path / "stored")


@pytest.mark.parametrize("name", ["vectors.npz", "vectors.safetensors"])
def test_vectors_and_a_map(stored, name):
    vectors = lexspec.load_vectors(stored / name)
    assert vectors.words == ["big", "large", "low cost"]
    np.testing.assert_allclose(vectors.matrix, [[1, 0], [0.6, 0.8], [0, -1]])
    mapped = lexspec.WordMap.load(stored / "words.map")(vectors)
    np.testing.assert_allclose(mapped["large"], [0.58261, 0.81275], atol=1e-4)


def test_counts_and_a_checkpoint(stored, monkeypatch):
    for name in ("write_tokens", "count_span"):
        monkeypatch.setattr(corpus, name, lambda *_, **__: pytest.fail("counted again"))
    saved = lexspec.Corpus([stored / "corpus.txt"], min_count=1, cache=stored / "corpora")
    np.testing.assert_allclose(saved.cooccurrence().matrix.toarray()[0], [1, 3, 4 / 3])
    model, none, epochs = JointGlove(dim=2, epochs=2), lexspec.Lexicon.from_pairs(), []
    resumed = model.train(
        saved, none, Supervision(on_epoch=epochs.append, checkpoint=stored / "checkpoint.npz")
    )
    assert [epoch.number for epoch in epochs] == [2]
    np.testing.assert_allclose(resumed.matrix, model.train(saved, none).matrix, atol=1e-5)


def test_scores(stored):
    score = Result.load(stored / "result.json").score("simlex")
    assert (score.covered, score.total, len(score.outcomes.predicted)) == (2, 999, 2)


def test_a_study(stored, workdir):
    shutil.copytree(stored, workdir / "outputs" / "studies")
    space = {"x": {"low": 0.0, "high": 1.0}}
    search = Search(
        study_name="study",
        config=SearchConfig(
            name="random", sampler={"_target_": "optuna.samplers.RandomSampler"}, trials=2
        ),
        seed=0,
        space=space,
        first_trial={},
    )
    with Store("lexspec").run("again", {}) as run:
        assert (
            search.carry_out(lambda *_: pytest.fail("tried again"), TrialLog(run)).best.value >= 0.5
        )


def test_a_later_version_is_refused(tmp_path):
    save_archive(tmp_path / "later.map", "word map", 99, {})
    with pytest.raises(lexspec.InputError, match="upgrade lexspec"):
        lexspec.WordMap.load(tmp_path / "later.map")
