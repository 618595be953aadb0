"""One resolved job: what is saved is what ran, wherever it was built."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml

import lexspec
from lexspec.models.catalog import model_card, model_names
from lexspec.pipeline.jobs.composing import compose, with_defaults
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.profile import profile_of
from lexspec.pipeline.jobs.resolve import library_job
from lexspec.pipeline.reproduce.cells import cell_path

from support import mlflow_runs, needs_mirror, random_lexicon, random_vectors, toy_corpus

QUICK = {"epochs": 2, "dim": 8, "most_steps": 10, "width": 16}
WORD_MODELS = [name for name in model_names() if model_card(name).input_kind != "encoder"]
LMF = """<LexicalResource><Lexicon id="x">
<LexicalEntry id="a"><Lemma writtenForm="w1"/><Sense id="s" synset="x"/></LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="w2"/><Sense id="t" synset="x"/></LexicalEntry>
<Synset id="x"/></Lexicon></LexicalResource>"""


def job_of(overrides, **files):
    return compose(overrides.split(), Files(**files))


@pytest.fixture
def toy(workdir):
    """Vectors, a corpus, a lexicon and a task, all over the words w0 to w39."""
    vectors = random_vectors(40)
    lexspec.save_vectors(vectors, "toy.npz")
    toy_corpus(workdir / "toy.txt")
    lexicon = random_lexicon(vectors.words, synonym=30, antonym=10, hypernym=10)
    rows = [f"{a},{b},{name}\n" for name in lexicon.relations for a, b in lexicon.pairs(name)]
    Path("pairs.csv").write_text("word 1,word 2,relation\n" + "".join(rows))
    Path("rated.tsv").write_text("".join(f"w{i}\tw{i + 1}\t{i % 7}\n" for i in range(39)))
    return ["--relations", "pairs.csv", "task.development=[rated.tsv]", "task.reported=[rated.tsv]"]


@pytest.mark.filterwarnings("ignore::lexspec.InputWarning")
@pytest.mark.parametrize("name", WORD_MODELS)
def test_a_saved_job_reruns_alike_and_the_library_agrees(name, cli, toy):
    card = model_card(name)
    quick = {key: value for key, value in QUICK.items() if key in card.defaults}
    source = ["--corpus", "toy.txt"] if card.input_kind == "corpus" else ["--vectors", "toy.npz"]
    overrides = [f"model={name}", "seed=2", "vocabulary=all", "baseline=false"]
    overrides += [f"model.{key}={value}" for key, value in quick.items()]
    first = cli("run", *source, *toy, *overrides, "-o", "first.npz", "--json")
    again = cli("rerun", first["run_id"], "--json")
    assert again["scores"] == first["scores"] and again["settings"] == first["settings"]

    lexicon = lexspec.load_lexicon(relations="pairs.csv")
    if card.input_kind == "corpus":
        own = lexspec.train("toy.txt", lexicon, name, seed=2, **quick)
    else:
        own = lexspec.specialize(lexspec.load_vectors("toy.npz"), lexicon, name, seed=2, **quick)
    np.testing.assert_array_equal(lexspec.load_vectors("first.npz").matrix, own.matrix)


def test_the_saved_and_the_printed_job_are_what_ran(cli, workdir):
    printed = yaml.safe_load(cli("run", "--cfg", "job").out)
    assert (printed["model"]["beta0"], printed["model"]["b"]) == (0.589, 1.0)
    assert not list(workdir.glob("outputs/runs/*"))
    result = cli("run", "model=retrofit", "search=random", "search.trials=4", "seed=1", "--json")
    (folder,) = workdir.glob("outputs/runs/*")
    saved = yaml.safe_load((folder / "config.yaml").read_text())
    assert result["settings"][0].items() <= saved["model"].items()
    assert Job.from_resolved(saved).resolved() == saved
    for journal in workdir.glob("outputs/studies/*"):
        journal.unlink()
    assert cli("rerun", folder, "--json")["scores"] == result["scores"]
    assert len(mlflow_runs()[1]) == 4


def test_a_record_makes_its_output_again_unless_the_data_changed(cli, toy):
    cli("specialize", "toy.npz", "--relations", "pairs.csv", "model=hrswe2", "-o", "a.npz")
    cli("rerun", "a.npz.lexspec.json", "-o", "b.npz")
    first, second = (lexspec.load_vectors(name).matrix for name in ("a.npz", "b.npz"))
    np.testing.assert_array_equal(first, second)
    with Path("pairs.csv").open("a") as file:
        file.write("w1,w9,synonym\n")
    error = cli("rerun", "a.npz.lexspec.json", "-o", "c.npz", status=1).err
    assert "relations has changed" in error
    assert "no run 'feedbeef'" in cli("rerun", "feedbeef", status=1).err


def test_an_experiments_value_holds_even_where_it_is_the_default(tmp_path):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "mine.yaml").write_text(
        "# @package _global_\ndefaults:\n  - override /model: hrswe2\nmodel:\n  beta0: 0.7\n"
    )
    job = job_of("experiment=mine", config_dir=str(tmp_path))
    assert (job.settings()["beta0"], job.settings()["beta1"]) == (0.7, 0.43)
    assert "beta0" not in job.space
    (tmp_path / "experiment" / "few.yaml").write_text("# @package _global_\nmodel:\n  steps: 2\n")
    files = Files(config_dir=str(tmp_path))
    job = compose(with_defaults(["experiment=few"], files, model="diffusion"), files)
    assert (job.model.name, job.settings()["steps"]) == ("diffusion", 2)


def test_a_nested_models_settings_are_in_the_job_and_its_key(tmp_path):
    job = job_of("model=post_specialize")
    assert job.settings()["base_settings"]["attract_margin"] == 0.53
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "attract_repel.yaml").write_text(
        f"_target_: {model_card('attract_repel').target}\nattract_margin: 0.1\n"
    )
    edited = job_of("model=post_specialize", config_dir=str(tmp_path))
    assert edited.settings()["base_settings"]["attract_margin"] == 0.1
    assert cell_path(edited) != cell_path(job)
    assert cell_path(job_of("model=post_specialize threads=1 sweep=x")) == cell_path(job)


def test_a_lexicons_content_chooses_its_settings_and_its_name_nothing(tmp_path, wordnet):
    (tmp_path / "net.xml").write_text(LMF)
    path = str(tmp_path / "net.xml")
    typed = job_of("model=diffusion_plus lexicon=none vocabulary=all", relations=(path,))
    for lexicon in (lexspec.load_lexicon(relations=path), replace(wordnet, name="extended")):
        assert library_job("diffusion_plus", lexicon, {}, Files()).model == typed.model
    assert profile_of(wordnet.flattened()) == job_of("lexicon.flat=true").tuned_as == "custom"


@needs_mirror
@pytest.mark.parametrize("name", ["none", "extended", "omega_partial", "diseases"])
def test_a_named_lexicon_is_the_same_kind_before_and_after_it_loads(name):
    lexicon = lexspec.load_lexicon(name)
    assert profile_of(lexicon) == job_of(f"lexicon={name}").tuned_as
    if name == "omega_partial":
        antonyms = {"antonym": lexicon.relations["antonym"]}
        assert profile_of(lexspec.Lexicon(lexicon.words, antonyms)) == "omega"


@pytest.mark.parametrize(
    "idle",
    [
        "model=none search=gp",
        "model=retrofit device=cuda",
        "hydra.run.dir=elsewhere",
        "hydra.job.chdir=true",
        "search.trials=3",
        "perturbation.ratio=0.5",
        "corpus.min_count=3",
        "task.folds=2",
        "task.weights.simlex_tuning=2",
        "search=gp search.pruner.n_startup_trials=5",
        "search=gp model.beta0=0.5 model.space.beta0.high=0.9",
    ],
)
def test_a_setting_without_effect_is_named(cli, idle):
    warning = cli("run", *idle.split(), "--cfg", "job").err
    assert "has no effect" in warning and idle.split()[-1].split("=")[0] in warning


def test_another_pruner_does_not_get_the_arguments_of_the_one_that_it_replaces():
    target = "optuna.pruners.HyperbandPruner"
    other = f"search=gp search.pruner._target_={target}"
    assert job_of(other).search.pruner == {"_target_": target}
    assert job_of(f"{other} search.pruner.n_startup_trials=3").search.pruner["n_startup_trials"]
    same = job_of("search=gp search.pruner.n_warmup_steps=2").search.pruner
    assert same == {**job_of("search=gp").search.pruner, "n_warmup_steps": 2}


def test_launchers_are_honored_or_refused_and_there_is_one_store(cli, workdir, toy):
    assert cli("run", "--cfg", "job").err == ""
    run = ["run", "--vectors", "toy.npz", *toy, "model=none"]
    cli(*run, "-m", "seed=0,1", "hydra.job.chdir=true")
    assert len(list(workdir.rglob("mlflow.db"))) == 1
    launcher = ["hydra/launcher=joblib", "hydra.launcher.n_jobs=1", "hydra.sweep.dir=launched"]
    assert cli(*run, *launcher, "--json")["scores"] and (workdir / "launched").is_dir()
    refusal = cli("specialize", "toy.npz", "-o", "o.bin", "hydra/launcher=joblib", status=2).err
    assert "no launcher" in refusal


def test_a_tuned_model_and_its_baseline_are_scored_on_the_same_pairs(cli, workdir):
    few = ("search.trials=2", "baseline=false", "--json")
    for sweep in (
        ["model=none,retrofit", "search=random"],
        ["model=retrofit", "search=none,random"],
    ):
        for result in cli("run", "-m", *sweep, *few):
            assert "simlex_held_out" in [score["benchmark"] for score in result["scores"]]


def test_an_output_of_a_tasks_words_says_so_and_vectors_can_be_logged(cli, workdir):
    output = cli("run", "model=none", "-o", "few.npz", "log_vectors=true")
    assert "holds only the 1,025 words" in output.err
    (logged,) = workdir.glob("outputs/artifacts/*/artifacts/vectors.npz")
    assert lexspec.load_vectors(logged).words == lexspec.load_vectors("few.npz").words
    assert json.loads(Path("few.npz.lexspec.json").read_text())["job"]["model"]["name"] == "none"


def test_a_job_inherits_nothing_from_the_one_composed_before_it(tmp_path):
    plain = job_of("model=retrofit")
    job_of("model=retrofit seed=7 model.sweeps=2 task.trials=1")
    assert job_of("model=retrofit") == plain
    experiment = tmp_path / "experiment" / "mine.yaml"
    experiment.parent.mkdir()
    for seed in (3, 4):
        experiment.write_text(f"# @package _global_\nseed: {seed}\n")
        assert job_of("experiment=mine", config_dir=str(tmp_path)).seed == seed
