"""The commands and the library take the same steps, for every kind of input."""

import logging
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.data.downloads.catalog import cache_dir
from lexspec.models.graph.retrofit import Retrofit
from lexspec.models.protocols import Supervision
from lexspec.pipeline.fit import checkpoints

from support import mlflow_runs, random_vectors, toy_corpus
from tiny_encoders import cosine, shrink_embedded_text, static_model, transformer_model

pytestmark = pytest.mark.filterwarnings("ignore::lexspec.InputWarning")


def test_the_documents_to_keep_may_be_an_array(tmp_path, monkeypatch):
    shrink_embedded_text(monkeypatch)
    before, texts = static_model(tmp_path), ["the heart is a muscle", "a second document"]
    lexicon = lexspec.Lexicon.from_pairs(synonym=[("heart attack", "myocardial infarction")])
    listed, array = (lexspec.specialize(before, lexicon, keep=k) for k in (texts, np.array(texts)))
    np.testing.assert_array_equal(listed.matrix, array.matrix)


def test_a_transformer_is_taught_alike_by_the_command_and_the_library(
    cli, tmp_path, monkeypatch, caplog
):
    shrink_embedded_text(monkeypatch)
    before = transformer_model(tmp_path)
    pair = ("heart attack", "myocardial infarction")
    Path("terms.csv").write_text("term,synonym\n" + ",".join(pair) + "\n")
    flags = ["--synonyms", "terms.csv", "model.steps=8", "--json"]
    summary = cli("specialize", "model", "-o", "taught", *flags)
    assert summary["model"] == "teach_transformer" and summary["drift"]["documents"] > 0

    with caplog.at_level(logging.INFO, "lexspec"):
        after = lexspec.specialize(before, lexspec.load_lexicon(synonyms="terms.csv"), steps=8)
    assert "read 1 pairs, used 1" in caplog.text and "keep their vector" in caplog.text
    assert cosine(after, *pair) > cosine(before, *pair)
    written = lexspec.load_encoder("taught")
    np.testing.assert_allclose(written.encode(pair), after.encode(pair), atol=1e-4)


def test_the_authors_protocol_specializes_unknown_words_and_counts_them(cli, workdir):
    lexspec.save_vectors(random_vectors(40), "v.npz")
    rated = [(f"w{i}", f"w{i + 20}", 0) for i in range(10)]
    unknown = [(f"w{i}", f"new{i}", 1) for i in range(10, 20)]
    Path("rated.tsv").write_text("".join(f"{a}\t{b}\t{r}\n" for a, b, r in rated + unknown))
    Path("same.tsv").write_text("w0\tw1\n" + "".join(f"{a}\t{b}\n" for a, b, _ in unknown))
    job = ["run", "--vectors", "v.npz", "--synonyms", "same.tsv", "model=retrofit", "--json"]
    job += ["task.development=[rated.tsv]", "task.reported=[rated.tsv]", "task.unknown=mean"]
    ours, theirs = (
        cli(*job, f"task.protocol={name}")["scores"][0] for name in ("lexspec", "authors")
    )
    assert ours["covered"] == theirs["covered"] == 10
    assert theirs["value"] > 80 > ours["value"]


def test_a_search_is_followed_by_one_fit(cli, workdir, monkeypatch):
    lexspec.save_vectors(random_vectors(40), "v.npz")
    Path("same.tsv").write_text("w1\tw2\nw3\tw4\n")
    Path("rated.tsv").write_text("".join(f"w{i}\tw{i + 1}\t{i % 7}\n" for i in range(39)))
    fits, specialize = [], Retrofit.specialize
    monkeypatch.setattr(Retrofit, "specialize", lambda *given: fits.append(1) or specialize(*given))
    task = ["task.development=[rated.tsv]", "task.reported_after_search=[rated.tsv]"]
    search = ["model=retrofit", "search=random", "search.trials=3", "--synonyms", "same.tsv"]
    summary = cli("specialize", "v.npz", "-o", "out.npz", *task, *search, "--json")
    (run,), trials = mlflow_runs()
    assert len(fits) == len(trials) + 1 == 4
    assert run.data.params["model.anchor_weight"] == str(summary["settings"]["anchor_weight"])


@pytest.mark.parametrize(
    "flags", ["-o out.bin", "-o out --limit 9", "-o out --save-map m", "-o out model.alpha=0.5"]
)
def test_no_suffix_flag_or_key_chooses_another_method(cli, tmp_path, flags):
    static_model(tmp_path / "model")
    status = 2 if "bin" in flags or "map" in flags else 1
    assert "model" in cli("specialize", "model", *flags.split(), status=status).err
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("resume", [False, True])
def test_the_library_saves_checkpoints_only_when_asked(tmp_path, monkeypatch, resume):
    monkeypatch.setenv("LEXSPEC_CACHE", str(tmp_path / "cache"))
    corpus, nothing = toy_corpus(tmp_path / "toy.txt"), lexspec.Lexicon.from_pairs()

    def interrupt(epoch):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        stopping = {"on_epoch": interrupt, "checkpoint_seconds": 0}
        patch.setattr(checkpoints, "Supervision", lambda **given: Supervision(**given | stopping))
        lexspec.train(corpus, nothing, dim=4, epochs=3, resume=resume)
    assert len(list(cache_dir().rglob("*.npz"))) == resume
    lexspec.train(corpus, nothing, dim=4, epochs=3, resume=resume)
    assert not list(cache_dir().rglob("*.npz"))


def test_a_sweep_says_once_how_a_file_was_read(cli, workdir):
    Path("ours.csv").write_text("big,large\nsmart,intelligent\n")
    said = cli("run", "-m", "model=none", "seed=0,1", "--synonyms", "ours.csv").err.splitlines()
    assert sum("read 2 pairs" in line for line in said) == 1 and len(said) == len(set(said))


def test_a_run_releases_its_lock_before_it_deletes_the_file(workdir, monkeypatch):
    from filelock import FileLock

    from lexspec.pipeline.runs.tracking import Store

    unlink, deleted = Path.unlink, []

    def as_on_windows(path, **options):
        if path.parent.name == "locks" and path not in deleted:
            deleted.append(path)
            FileLock(path, timeout=0).acquire().lock.release()  # raises while it is held
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    with Store("lexspec").run("a run", {}):
        pass
    assert len(deleted) == 1 and not list(workdir.glob("outputs/locks/*"))


def test_a_short_list_that_moves_nothing_says_so(cli, small_starter):
    for pair, moves in (("couch,sofa", False), ("couch,big", True)):
        Path("ours.csv").write_text(pair)
        said = cli("specialize", "starter", "-o", "out.npz", "--synonyms", "ours.csv").err
        assert ("no word moved" in said) != moves
