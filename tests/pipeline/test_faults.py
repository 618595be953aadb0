"""A failing disk or store costs no result, and no password is shown or saved."""

import errno
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import make_url

import lexspec
from lexspec.data.base.passwords import hold_password, with_password
from lexspec.data.downloads.catalog import cache_dir
from lexspec.models import epochs
from lexspec.models.protocols import Supervision
from lexspec.pipeline.fit import checkpoints
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.runs import store_access
from lexspec.pipeline.runs.tracking.sqlite_writer import SqliteWriter

from support import free_port, mlflow_runs, toy_corpus

SEARCH = ["run", "model=retrofit", "search=random", "search.trials=2", "baseline=false"]


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("failing", ["a checkpoint", "the output"])
def test_a_full_disk_keeps_the_last_checkpoint(cli, tmp_path, monkeypatch, failing):
    toy_corpus(tmp_path / "toy.txt", seed=len(failing))
    train = ["train", "toy.txt", "lexicon=none", "model.dim=4", "model.epochs=4", "-o", "v.npz"]
    save, saved = epochs.save_archive, []

    def save_twice(*arguments):
        saved.append(arguments[0])
        (save if len(saved) <= 2 or failing == "the output" else full_disk)(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(
            checkpoints, "Supervision", lambda **k: Supervision(**k, checkpoint_seconds=0)
        )
        patch.setattr(epochs, "save_archive", save_twice)
        patch.setattr(Output, "write", full_disk)
        assert "Free some space" in cli(*train, status=1).err
    assert saved[0].is_relative_to(cache_dir()) and saved[0].exists()
    assert "resuming" in cli(*train).err and not saved[0].exists()


def test_a_failure_to_log_loses_no_vectors_and_no_score(cli, workdir, monkeypatch):
    monkeypatch.setattr(SqliteWriter, "update", full_disk)
    output = cli("run", "model=none", "-o", "v.npz")
    assert output.err.count("cannot log to MLflow") == 1 and "995/999" in output.out
    assert len(lexspec.load_vectors("v.npz")) == 1025 and len(lexspec.results()) == 1


def test_the_store_follows_a_moved_project(cli, workdir, monkeypatch, tmp_path_factory):
    cli("run", "model=none")
    moved = tmp_path_factory.mktemp("moved")
    shutil.move(workdir / "outputs", moved)
    monkeypatch.chdir(moved)
    assert "warning" not in cli("run", "model=none").err and not (workdir / "outputs").exists()
    assert all(run.info.artifact_uri.startswith(moved.as_uri()) for run in mlflow_runs()[0])
    assert len(list(moved.glob("outputs/artifacts/*/artifacts/result.json"))) == 2


def test_a_damaged_store_or_journal_is_named_with_the_way_out(cli, workdir):
    cli(*SEARCH)
    (journal,) = workdir.glob("outputs/studies/*.journal")
    whole = journal.read_bytes()
    for damaged in (whole[:300] + b"\0" * 50 + whole[350:], b"\xff" * 99, whole + b"junk\n"):
        journal.write_bytes(damaged)
        assert f"{journal.name} is damaged" in cli(*SEARCH, status=1).err
        assert journal.read_bytes() == damaged
    cli(*SEARCH, "fresh=true")
    Path("outputs/mlflow.db").write_bytes(b"no database" * 999)
    assert "move it away" in cli("run", status=1).err


class Unavailable(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += "experiments" in self.path
        self.send_error(503)

    def log_message(self, *arguments):
        pass


def test_a_failing_tracking_server_is_asked_once(cli, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Unavailable) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:hush@127.0.0.1:{server.server_port}")
        error = cli("run", status=1).err
        server.shutdown()
    assert "cannot open the MLflow store" in error and "hush" not in error
    assert server.requests == 1


def test_a_silent_store_is_reported_while_it_is_awaited(monkeypatch):
    said = threading.Event()
    monkeypatch.setattr(store_access, "_PATIENCE_SECONDS", -1)
    monkeypatch.setattr(store_access, "say", lambda message: said.set())
    with store_access.noting_delay("http://127.0.0.1"):
        assert said.wait(30)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql+psycopg://me:hu,sh#hush@127.0.0.1:{}/db",
        "postgresql+psycopg://me@corp:hush@hush@127.0.0.1:{}/db",
        "postgresql+psycopg://me@127.0.0.1:{}/db?sslmode=disable&password=hush@hush",
    ],
)
def test_no_password_is_shown_or_saved(cli, workdir, monkeypatch, url):
    url = url.format(free_port())
    shown = [
        cli(*SEARCH, f"search.storage={url}", "--cfg", "job"),
        cli(*SEARCH, f"search.storage='{url}'", status=1),
        cli(*SEARCH, "-m", f"search.storage={url}", status=1),
        cli(*SEARCH, f"search.storge={url}", status=1),
        cli(*SEARCH, f"--storage={url}", status=2),
        cli("run", "model=none", "lexicon=none", f"search.storage={url}"),
    ]
    monkeypatch.setenv("MLFLOW_TRACKING_URI", url)
    shown.append(cli("run", status=1))
    assert "cannot open the study" in shown[1].err and "hush" not in repr(shown)
    assert not [p for p in workdir.rglob("*") if p.is_file() and b"hush" in p.read_bytes()]


@given(st.text("ab@:/,#?&= '$", min_size=1, max_size=8), st.sampled_from(["me", "me@corp"]))
def test_any_password_reaches_the_driver_whole(password, user):
    masked = hold_password(f"postgresql://{user}:{password}@host:5/db")
    url = make_url(with_password(masked))
    assert (url.username, url.password, url.host) == (user, password, "host")
    assert masked.endswith(":***@host:5/db")
