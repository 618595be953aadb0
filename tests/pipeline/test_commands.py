import csv
import json
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

import lexspec
from lexspec.models import catalog
from lexspec.pipeline.commands import tune
from lexspec.pipeline.render.table import Table

from support import mlflow_runs, needs_mirror, random_vectors, toy_corpus

ODD_WORDS = ["<script>", "=1+1", "a,b", "#tag"]


@pytest.fixture
def files(tmp_path):
    vectors = random_vectors()
    lexspec.save_vectors(
        lexspec.Vectors(ODD_WORDS + vectors.words[4:], vectors.matrix), tmp_path / "é a,b=${c}.txt"
    )
    (tmp_path / "same.json").write_text(
        json.dumps([ODD_WORDS[:2], ODD_WORDS[1:3], ["w5", "w6"], ["w5", "zzz"]])
    )
    (tmp_path / "opposite.txt").write_text("w6 w7\nw5 w7\n")
    return ["é a,b=${c}.txt", "--synonyms", "same.json", "--antonyms", "opposite.txt"]


def test_the_main_job_runs_offline_and_is_tracked(cli, workdir, monkeypatch):
    monkeypatch.delenv("LEXSPEC_MIRROR", raising=False)
    monkeypatch.delenv("LEXSPEC_OFFLINE")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was opened"))
    result = cli("run", "--json")
    (before,), (after,) = result["baseline"], result["scores"]
    assert (after["benchmark"], after["covered"], after["total"]) == ("simlex", 995, 999)
    assert before["value"] < 45 and 65 <= after["value"] < after["interval"][1]
    assert result["cosines"][0]["after"] < 0 < result["cosines"][0]["before"]
    assert result["neighbors"]["easy"]["before"] != result["neighbors"]["easy"]["after"]
    (run,), _ = mlflow_runs()
    assert (run.info.status, run.info.run_name) == ("FINISHED", "hrswe3 wordnet simlex")
    assert run.data.metrics["simlex"] == after["value"]
    assert {f"seconds.{stage}" for stage in ("load", "constraints", "fit", "evaluate")} <= set(
        run.data.metrics
    )
    assert {"checksum.vectors", "code.lexspec", "model.beta0"} <= set(run.data.params)
    assert {path.name for path in workdir.glob(f"outputs/artifacts/{run.info.run_id}/*/*")} == {
        "config.yaml",
        "result.json",
    }


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("run model=hrswe4", 1, "Choices: attract_repel"),
        ("run model.bta0=1", 1, "Did you mean 'beta0'"),
        ("run +typo=1", 1, "unknown key 'typo'"),
        ("run perturbation=syn_adv perturbation.ratio=2", 1, "perturbation.ratio=2"),
        ("run model.beta0=-1", 1, "model.beta0=-1"),
        ("run model.space.a.low=5", 1, "model.space.a"),
        ("run model=[", 1, "bad override"),
        ("run model=hrswe3 -m seed=0,-1", 1, "seed=-1"),
        ("run model=hrswe2,hrswe3", 2, "-m"),
        ("run stray", 2, "overrides"),
        ("specialize starter", 2, "-o"),
        ("specialize missing.txt -o out.bin", 1, "missing.txt: no such file"),
        ("specialize missing.txt -o nowhere/out.bin", 1, "cannot write nowhere/out.bin"),
        ("specialize starter -o out.what", 1, "--format"),
        ("specialize starter -o out.bin model=cbow", 1, "lexspec train"),
        ("evaluate startr", 1, "Did you mean 'starter'"),
        ("explain cheap expensiv", 1, "Did you mean 'expensive'"),
        ("data get text8", 1, "https://"),
        ("reproduce table9", 1, "spectral_table1"),
        ("dance", 2, "invalid choice"),
    ],
)
def test_mistakes_fail_before_any_work(cli, tmp_path, arguments, status, message):
    assert message in cli(*arguments.split(), status=status).err
    assert not list(tmp_path.iterdir())


def test_specialize_writes_vectors_a_record_a_report_and_a_map(cli, files, tmp_path):
    output = cli("specialize", *files, "-o", "out.bin", "--report", "r.html", "--save-map", "m.npz")
    assert "same.json: read 4 pairs, used 3; 1 with a word outside" in output.err
    keyed = KeyedVectors.load_word2vec_format("out.bin", binary=True)
    assert keyed.index_to_key[:4] == ODD_WORDS and keyed.similarity(
        "w5", "w6"
    ) > 0.5 > keyed.similarity("w6", "w7")
    record = json.loads(Path("out.bin.lexspec.json").read_text())
    assert (record["model"], set(record["inputs"])) == (
        "diffusion_gentle",
        {"vectors", "synonyms", "antonyms"},
    )
    page = Path("r.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and "none covered" in page
    cli("apply", "m.npz", files[0], "-o", "mapped.npz")
    np.testing.assert_allclose(
        lexspec.load_vectors("mapped.npz").matrix[8:], keyed.vectors[8:], atol=1e-5
    )
    assert not (tmp_path / "outputs").exists()


def test_the_output_may_be_the_input_and_a_failure_leaves_it(cli, files):
    before = Path(files[0]).read_bytes()
    Path("foreign.txt").write_text("chien chat\n")
    assert (
        "none of its 1 pairs"
        in cli("specialize", *files, "--synonyms", "foreign.txt", "-o", files[0], status=1).err
    )
    assert Path(files[0]).read_bytes() == before
    cli("specialize", *files, "-o", files[0], "--limit", 20)
    assert len(lexspec.load_vectors(files[0])) == 20


def test_evaluate_compares_side_by_side(cli, files):
    Path("own.csv").write_text("".join(f"w{i},w{i + 1},{i}\n" for i in range(4, 30)))
    first, second = cli("evaluate", files[0], files[0], "--on", "own.csv", "--json")
    assert first["scores"][0]["covered"] == 26 and second["against_first"]["own"]["value"] == 0
    assert "none covered" in cli("evaluate", files[0]).out


def test_neighbors_and_their_tables(cli, files):
    vectors = lexspec.load_vectors(files[0])
    expected = [word for word, _ in lexspec.to_gensim(vectors).most_similar("=1+1", topn=3)]
    assert [
        n["word"]
        for n in cli("neighbors", files[0], "--word", "=1+1", "-k", 3, "--json")["neighbors"]
    ] == expected
    assert expected[0] in cli("neighbors", files[0], files[0], "--word", "=1+1").out
    cli("neighbors", files[0], "-o", "table.tsv", "-k", 3)
    rows = list(csv.reader(Path("table.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 181 and rows[4][0] == "'=1+1"
    cli("neighbors", files[0], "-o", "solr.txt", "--solr", "-k", 3)
    pairs = set(map(frozenset, lexspec.load_lexicon(synonyms="solr.txt").pairs("synonym")))
    assert pairs == {
        frozenset((w, near)) for w in vectors.words for near, _ in lexspec.neighbors(vectors, w, 3)
    }


@pytest.mark.parametrize("model", ["diffusion_plus", "hrswe3", "retrofit"])
def test_explain(cli, files, model):
    arguments = ("explain", "w6", "w7", "--vectors", *files, f"model={model}")
    found = cli(*arguments, "--json")
    assert found["relations"] == ["antonym"] and found["paths"] == [
        {"text": "w6 = w5 ≠ w7", "sign": -1}
    ]
    assert bool(found["terms"]) == (model != "retrofit")
    assert f"{found['after']:.2f} after" in cli(*arguments).out


def test_audit_as_a_table_and_as_csv(cli, files):
    assert "listed as" in cli("audit", "--vectors", *files).out
    cli("audit", "--vectors", *files, "-o", "audit.csv")
    rows = list(csv.reader(Path("audit.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 6 and not any(cell.startswith("=") for row in rows for cell in row)


def test_train_and_sharded_counting(cli, tmp_path):
    path = toy_corpus(tmp_path / "toy.txt", seed=5)
    Path("same.txt").write_text("w0 w1\n")
    counted = cli("count", path, "corpus.shards=3", "--json")
    assert counted["nonzeros"] == lexspec.Corpus([path]).cooccurrence().nonzeros
    assert "loss" in cli("train", path, "-o", "v.npz", "--synonyms", "same.txt", "model.dim=8").err
    expected = lexspec.train(path, lexspec.load_lexicon(synonyms="same.txt"), dim=8)
    np.testing.assert_array_equal(lexspec.load_vectors("v.npz").matrix, expected.matrix)


def test_training_is_searched_and_handed_on_in_the_pipeline(cli, workdir):
    small = ("model.dim=8", "model.epochs=5")
    result = cli("run", "model=joint_glove", *small, "search=random", "search.trials=6", "--json")
    (run,), trials = mlflow_runs()
    assert result["scores"][0]["benchmark"] == "simlex_held_out" and "loss" in run.data.metrics
    assert {trial.data.tags["state"] for trial in trials} == {"complete", "pruned"}
    handed = cli(
        "run",
        "vectors=trained",
        "vectors.settings.dim=8",
        "vectors.settings.epochs=2",
        "model=retrofit",
        "--json",
    )
    assert handed["scores"][0]["value"] > handed["baseline"][0]["value"]


def test_a_multirun_ends_in_one_table_and_outlives_a_failed_job(cli, workdir):
    output = cli(
        "run",
        "-m",
        "model=none,retrofit",
        "perturbation=syn_adv",
        "lexicon.language=eng,zzz",
        status=1,
    )
    assert "2 of 4 jobs failed" in output.err and output.out.count("simlex") == 2
    runs, _ = mlflow_runs()
    assert [run.info.status for run in runs] == ["FINISHED", "FAILED"] * 2
    flipped = next(workdir.glob("outputs/runs/*/flipped.csv")).read_text().splitlines()
    assert len(flipped) - 1 == runs[0].data.metrics["count.flipped_to_antonyms"] > 0


@needs_mirror
def test_the_disjoint_settings(cli, workdir):
    run = ["run", "experiment=disjoint", "baseline=false", "--json"]
    simlex, _, simverb = cli(*run)["scores"]
    assert simlex["listed"]["share"] == 0 and simlex["value"] > 58 and simverb["value"] > 47
    strict = cli(*run, "disjoint=strict")["scores"][0]
    assert 48 < strict["value"] < simlex["value"] - 4


@needs_mirror
def test_folds_of_one_split_and_every_relation_given(cli, workdir):
    once, twice = (
        cli("run", "model=none", "task=antonymy", f"task.folds={n}", "baseline=false", "--json")
        for n in (1, 2)
    )
    assert once["scores"] == twice["scores"]
    plain, entailing = (
        cli("run", f"model={model}", "task=hyperlex", "baseline=false", "--json")["scores"][0]
        for model in ("none", "diffusion_entail")
    )
    assert entailing["listed"]["share"] > plain["listed"]["share"] + 20
    assert entailing["listed"]["unlisted_value"] < 45


@needs_mirror
def test_tune_rewrites_only_the_shipped_values(cli, workdir, monkeypatch):
    text = (catalog.MODEL_DIR / "retrofit.yaml").read_text()
    (workdir / "retrofit.yaml").write_text(text)
    for module in (catalog, tune):
        monkeypatch.setattr(module, "MODEL_DIR", workdir)
    cli("tune", "model=retrofit", "lexicon.flat=true", "search=random", "search.trials=2")
    assert set(catalog.model_card("retrofit").content["tuned"]["custom"]["similarity"]) == {
        "anchor_weight",
        "sweeps",
    }
    assert (
        (workdir / "retrofit.yaml").read_text().startswith(text.partition("# Written")[0].rstrip())
    )


def test_the_catalog_lists_every_set(cli):
    assert {"starter", "simverb", "google_news"} <= {
        entry["name"] for entry in cli("data", "list", "--json")
    }
    assert "embedded" in cli("data", "list").out


def test_bench_measures_beside_a_peer(cli):
    names = {"loading", "retrofit", "glove", "word2vec", "cores", "tracking"}
    found = cli("bench", *sorted(names), "--quick", "--json")["measurements"]
    assert {m["name"] for m in found if m["ratio"]} == names


def test_text_stays_text_in_every_table_format():
    table = Table(["word"], [["=a|<b>_$\\x"], [-1.5]])
    assert table.csv().split() == ["word", "'=a|<b>_$\\x", "-1.5"]
    assert r"=a\textbar{}\textless{}b\textgreater{}\_\$\textbackslash{}x" in table.latex()
    assert r"=a\|\<b\>\_$\\x" in table.markdown() and "&lt;b&gt;" in table.html()


def test_help_and_import_stay_light():
    script = (
        "import contextlib, sys, lexspec\nfrom lexspec.pipeline.commands.cli import main\n"
        "with contextlib.suppress(SystemExit): main(['--help'])\nlexspec.specialize\n"
        "sys.exit(sorted({'mlflow', 'optuna', 'torch', 'numba', 'hydra'} & set(sys.modules)) or 0)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
    )
