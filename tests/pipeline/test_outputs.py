"""Every command changes only the files that it was told to write."""

import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from snapshots import changes

import lexspec
from lexspec.data.starter import build
from lexspec.data.storage.folders import write_into
from lexspec.pipeline.commands import reproduce
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.reproduce.exhibit import Exhibit

from support import random_vectors, toy_corpus

resource = pytest.importorskip("resource")

TRAIN = "model.dim=4 model.epochs=1 corpus.min_count=1 lexicon=none"
SPECIALIZE = "specialize v.txt --synonyms p.csv model=retrofit"
RUN = "run --vectors starter --limit 3000 model=retrofit"


@pytest.fixture
def project(workdir):
    """A user's folder, with links to some of its files."""
    vectors = random_vectors()
    lexspec.save_vectors(vectors, "v.txt")
    lexicon = lexspec.Lexicon.from_pairs(synonym=[("w0", "w1")])
    lexspec.specialize_with_map(vectors, lexicon, "retrofit")[1].save("m.npz")
    Path("p.csv").write_text("w0,w1\nw2,w3\n")
    Path("rated.txt").write_text("w0\tw1\t1\nw2\tw3\t2\nw4\tw5\t3\n")
    for name in (".git/HEAD", "tables/mine.md", "o.txt.bak"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("mine")
    Path("corpus").mkdir()
    toy_corpus(Path("corpus/c.txt"))
    Path("soft.txt").symlink_to("p.csv")
    Path("hard.txt").hardlink_to("corpus/c.txt")
    Path("linked").symlink_to("corpus")
    Path("r.txt.lexspec.json").write_text('[["w4", "w5"]]')
    with zipfile.ZipFile("both.zip", "w") as archive:
        archive.write("v.txt")
        archive.write("p.csv")
    return workdir


def outside_the_run_folder(names):
    return {name for name in names if not name.startswith("outputs/")}


@pytest.mark.parametrize(
    ("command", "written"),
    [
        (
            f"{SPECIALIZE} -o o.txt --save-map o.map --report o.html --on rated.txt",
            "o.txt o.txt.lexspec.json o.map o.html",
        ),
        (f"{SPECIALIZE} -o v.txt", "v.txt v.txt.lexspec.json"),
        (f"train corpus -o o.txt {TRAIN}", "o.txt o.txt.lexspec.json"),
        (f"{RUN} -o o.txt", "o.txt o.txt.lexspec.json"),
        ("apply m.npz v.txt -o o.txt", "o.txt o.txt.lexspec.json"),
        ("neighbors v.txt -o o.txt --solr --synonyms p.csv", "o.txt o.txt.lexspec.json"),
        ("audit --vectors v.txt --synonyms p.csv -o o.csv", "o.csv"),
    ],
)
def test_only_the_named_outputs_change(project, cli, command, written):
    with changes(project) as changed:
        cli(*command.split())
    assert outside_the_run_folder(changed) == set(written.split())


def test_reproduce_and_results_change_only_their_files(project, cli, monkeypatch):
    monkeypatch.setitem(
        reproduce.EXHIBITS, "audit", lambda cells: Exhibit("A", Table(["a"], [[1]]))
    )
    cli(*RUN.split())
    with changes(project) as changed:
        cli("reproduce", "audit", "-o", "tables")
        cli("results", "-o", "tables/runs.csv")
    names = ("audit.md", "audit.tex", "audit.csv", "report.html", "runs.csv")
    names += ("claims.csv", "claims.tex", "commands.csv", "raw/audit.json.gz")
    assert outside_the_run_folder(changed) == {f"tables/{name}" for name in names}


def test_build_starter_changes_only_its_files(project, cli, monkeypatch):
    nltk = SimpleNamespace(
        data=SimpleNamespace(find=lambda name: "v.txt"),
        corpus=SimpleNamespace(wordnet=SimpleNamespace(ensure_loaded=lambda: None)),
    )
    monkeypatch.setattr(build, "import_extra", lambda *_: nltk)
    monkeypatch.setattr(build, "wordnet_arrays", lambda _: {"words": ["a"]})
    monkeypatch.setattr(build, "packed_text", lambda _: b"")
    monkeypatch.setattr(build, "packed_glosses", lambda _: b"")
    with changes(project) as changed:
        printed = cli("data", "build-starter", "-o", "tables").out
    assert changed == set(printed.split()) and len(changed) == 4


@pytest.mark.parametrize(
    "command",
    [
        f"train corpus/c.txt -o corpus/c.txt {TRAIN}",
        f"train corpus -o corpus/c.txt {TRAIN}",
        f"train corpus -o hard.txt {TRAIN}",
        f"train corpus/c.txt -o linked/c.txt {TRAIN}",
        "audit --vectors v.txt --synonyms p.csv -o p.csv",
        "audit --vectors v.txt --synonyms p.csv -o v.txt",
        f"{SPECIALIZE} -o soft.txt",
        f"{SPECIALIZE} -o o.txt --report o.txt",
        f"{SPECIALIZE} -o o.txt --report tables/../o.txt.lexspec.json",
        f"{SPECIALIZE} -o o.txt --save-map v.txt",
        f"{SPECIALIZE} -o rated.txt --report o.html --on rated.txt",
        f"{SPECIALIZE} -o r.txt --antonyms r.txt.lexspec.json",
        "specialize both.zip:v.txt --synonyms p.csv -o both.zip --format text",
        f"{RUN} --synonyms p.csv -o soft.txt",
        "apply m.npz v.txt -o m.npz",
        "neighbors v.txt -o v.txt",
        "neighbors v.txt --synonyms both.zip:p.csv -o both.zip",
    ],
)
def test_an_output_that_is_an_input_or_another_output_is_refused(project, cli, command):
    with changes(project) as changed:
        error = cli(*command.split(), status=1).err
    assert "would overwrite" in error or "its own file" in error
    assert error.count("\n") == 1 and not changed


def test_a_lexicons_pairs_are_not_suggested_again(project, cli):
    found = cli("neighbors", "v.txt", "--word", "w0", "-k", 99, "--synonyms", "p.csv", "--json")
    assert {near["word"] for near in found["neighbors"]} == {f"w{n}" for n in range(2, 60)}


@pytest.fixture
def full_disk(monkeypatch):
    """Call it with the size at which files stop growing."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    @contextmanager
    def fill(size):
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return fill


@pytest.mark.parametrize("ending", ["txt", "bin.gz", "npz", "safetensors", "kv"])
def test_a_full_disk_is_named_and_the_earlier_file_stays(tmp_path, full_disk, ending):
    path = tmp_path / f"v.{ending}"
    lexspec.save_vectors(random_vectors(), path)
    with (
        changes(tmp_path) as changed,
        full_disk(500),
        pytest.raises(lexspec.InputError, match="disk is full"),
    ):
        lexspec.save_vectors(random_vectors(seed=1), path)
    assert not changed


def test_a_full_disk_leaves_a_models_folder_as_it_was(tmp_path, full_disk):
    from safetensors.numpy import save_file

    (tmp_path / "config.json").write_text("old")
    with (
        changes(tmp_path) as changed,
        full_disk(500),
        pytest.raises(lexspec.InputError, match="disk is full"),
        write_into(tmp_path, own=tmp_path) as folder,
    ):
        (folder / "config.json").write_text("new")
        save_file({"table": np.ones(1000)}, folder / "model.safetensors")
    assert not changed and len(list(tmp_path.iterdir())) == 1


def test_a_full_disk_is_named_while_counting(tmp_path, full_disk):
    path = toy_corpus(tmp_path / "toy.txt")
    expected = lexspec.Corpus([path]).count().entries
    corpus = lexspec.Corpus([path], cache=tmp_path / "cache")
    with full_disk(500), pytest.raises(lexspec.InputError, match="disk is full"):
        corpus.count()
    assert corpus.count().entries == expected
