"""Studies that are killed, that fail, and that share a store."""

import glob
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import optuna
import psutil
import pytest

from lexspec.pipeline.runs.tracking import Batch, Store

from support import LEXSPEC, all_mlflow_runs, free_port, mlflow_runs, wait_for

OUTCOME = r'"worker_id":"([^"]+)".*"outcome"'  # in a journal, with the process that wrote it


@pytest.mark.parametrize(
    ("stop", "parallel"), [(signal.SIGKILL, "seed=0,1"), (signal.SIGINT, "search.jobs=2")]
)
def test_a_killed_sweep_loses_nothing_and_leaves_no_worker(stop, parallel, workdir, cli):
    arguments = ["run", "-m", "model=retrofit", "baseline=false", "search=random", parallel]
    searches = parallel.count(",") + 1

    def each_has_a_result():
        journals = [path.read_text() for path in workdir.glob("outputs/studies/*.journal")]
        writers = {found for text in journals for found in re.findall(OUTCOME, text)}
        return len(writers) == 2

    with subprocess.Popen(
        [*LEXSPEC, *arguments, "search.trials=9999"],
        stderr=subprocess.DEVNULL,
        env={**os.environ, "OMP_NUM_THREADS": "2"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            wait_for(each_has_a_result)
            (worker,) = psutil.Process(process.pid).children()
        finally:
            process.send_signal(stop)
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE, 10)
    journals = workdir.glob("outputs/studies/*.journal")
    budget = 2 + max(len(re.findall(OUTCOME, path.read_text())) for path in journals)
    assert "already done" in cli(*arguments, f"search.trials={budget}").err
    runs, trials = mlflow_runs()
    assert [run.info.status for run in runs] == ["KILLED"] * searches + ["FINISHED"] * searches
    tried = [trial.data.params["model.anchor_weight"] for trial in trials]
    assert len(tried) == budget * searches and len(set(tried)) == len(tried) - searches + 1


@pytest.fixture
def postgresql():
    """A server of our own on loopback, with a database for MLflow and one for Optuna."""
    found = glob.glob("/usr/lib/postgresql/*/bin/initdb") or [shutil.which("initdb")]  # noqa: PTH207
    if not found[0]:
        assert os.environ.get("LEXSPEC_TEST_POSTGRESQL") != "required"
        pytest.skip("PostgreSQL is not installed")
    programs, port, user = (
        Path(found[0]).parent,
        free_port(),
        "postgres" if os.geteuid() == 0 else None,
    )
    with tempfile.TemporaryDirectory() as folder:
        if user:  # it refuses to run as root
            shutil.chown(folder, user)

        def call(program, *arguments):
            subprocess.run(
                [programs / program, *arguments],
                user=user,
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
            )

        call("initdb", "-D", "db", "-U", "lexspec", "-A", "trust", "-E", "UTF8", "--no-sync")
        call("pg_ctl", "-D", "db", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F", "start")
        try:
            for name in ("mlflow", "optuna"):
                call("createdb", "-h", "127.0.0.1", "-p", str(port), "-U", "lexspec", name)
            yield f"postgresql+psycopg://lexspec:secret@127.0.0.1:{port}"
        finally:
            call("pg_ctl", "-D", "db", "-m", "immediate", "stop")


def test_submitit_jobs_share_a_study_in_postgresql(postgresql, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"{postgresql}/mlflow")
    search = ["search=tpe", "search.trials=4", "search.jobs=2", "fresh=true"]
    places = [f"search.storage={postgresql}/optuna", "hydra/launcher=submitit_local"]
    command = [*LEXSPEC, "run", "model=retrofit", "baseline=false", *search, *places, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    runs, trials = mlflow_runs()
    assert [run.info.status for run in runs + trials] == ["FINISHED"] * 5
    (study,) = optuna.get_all_study_summaries(f"{postgresql}/optuna")
    assert study.n_trials == json.loads(done.stdout)["trials"] == 4
    assert len(list(tmp_path.rglob("*_result.pkl"))) == 2 and "failed" not in done.stderr
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and b"secret" in p.read_bytes()]
    assert "secret" not in done.stdout + done.stderr + repr(runs)


def test_joblib_jobs_share_a_new_store_and_divide_the_threads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launcher = ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"]
    command = [
        *LEXSPEC,
        "run",
        "-m",
        "model=retrofit,counter_fit",
        "baseline=false",
        "search=random",
        "search.trials=3",
        *launcher,
    ]
    done = subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "OMP_NUM_THREADS": "4"}
    )
    assert done.returncode == 0, done.stderr
    runs, trials = mlflow_runs()
    assert [run.info.status for run in runs + trials] == ["FINISHED"] * 8
    assert [run.data.params["threads"] for run in runs] == ["2", "2"]
    assert {run.data.tags["mlflow.parentRunId"] for run in runs} == {
        all_mlflow_runs()[0].info.run_id
    }


def test_the_dashboard_shows_scores_and_listens_on_loopback_only(workdir):
    for seed in (0, 1):
        with Store("lexspec").run("a job", {"model": "none", "task": "simlex"}) as run:
            metrics = {"simlex": 50, "detail.simlex.total": 999, "count": {"words": 3}}
            run.log(Batch(params={"seed": seed, "task.name": "simlex"}, metrics=metrics))
    port, browser = free_port(), build_opener(ProxyHandler({}))

    def answer():
        try:
            return browser.open(
                f"http://127.0.0.1:{port}/api/2.0/mlflow/experiments/search?max_results=9"
            ).read()
        except OSError:
            return b""

    command = [*LEXSPEC, "ui", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as server:
        try:
            wait_for(lambda: b'"lexspec"' in answer())
            assert b"metrics.`simlex`" in answer() and b"count.words" not in answer()
            assert b"params.`seed`" in answer() and b"task.name" not in answer()
            family = psutil.Process(server.pid).children(recursive=True)
            listening = {
                c.laddr.ip for p in family for c in p.net_connections() if c.status == "LISTEN"
            }
            assert listening == {"127.0.0.1"}
            assert all(p.environ()["MLFLOW_DISABLE_TELEMETRY"] == "true" for p in family)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
