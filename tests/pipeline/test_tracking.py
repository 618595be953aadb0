"""Sweeps, jobs, stages and trials in MLflow, and the dashboard's views of them."""

import json
import math
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from mlflow.data import get_source

import lexspec
from lexspec.data.storage.files import file_digest
from lexspec.pipeline.runs import experiment
from lexspec.pipeline.runs.store_access import open_client, tracking_uri
from lexspec.pipeline.runs.tracking import Batch, Store, store
from lexspec.pipeline.runs.tracking.batch import NAME_TAG, OWNER_TAG, PARENT_TAG, DataSet
from lexspec.pipeline.runs.tracking.client_writer import ClientWriter
from lexspec.pipeline.runs.tracking.dashboard import save_views
from lexspec.pipeline.runs.tracking.sqlite_writer import SqliteWriter
from lexspec.pipeline.runs.trial_log import TrialLog

from support import all_mlflow_runs, mlflow_runs, random_vectors

TOY = ["--vectors", "v.npz", "--synonyms", "same.tsv", "task.development=[dev.tsv]"]
TOY += ["task.reported=[a.tsv,b.tsv]", "task.reported_after_search=null"]
SEARCH = ["model=retrofit", "search=random"]


@pytest.fixture
def toy(workdir):
    lexspec.save_vectors(random_vectors(), "v.npz")
    Path("same.tsv").write_text("".join(f"w{i}\tw{i + 1}\n" for i in range(1, 59, 2)))
    for name, first in (("dev", 0), ("a", 20), ("b", 30)):
        rows = (f"w{i}\tw{i + 1}\t{i % 2}\n" for i in range(first, first + 28))
        Path(f"{name}.tsv").write_text("".join(rows))


def under(parent):
    runs = (run for run in all_mlflow_runs() if run.data.tags.get(PARENT_TAG) == parent.info.run_id)
    return {run.info.run_name: run for run in runs}


def files_of(run):
    return {path.name for path in Path("outputs/artifacts", run.info.run_id).glob("artifacts/*")}


def data_of(run):
    return {each.dataset.name: each.dataset for each in run.inputs.dataset_inputs}


def test_a_sweep_holds_its_jobs_and_a_job_its_stages(cli, toy):
    swept = ["perturbation=syn_adv", "perturbation.ratio=0.2,0.4", "tags.owner=ann"]
    results = cli("run", "-m", *TOY, *SEARCH, "search.trials=3", *swept, "--json")
    sweep = all_mlflow_runs()[0]
    assert {"results.csv", "results.png"} <= files_of(sweep) and sweep.data.tags["owner"] == "ann"
    jobs = under(sweep)
    assert sorted(jobs) == ["retrofit ratio=0.2", "retrofit ratio=0.4"]
    job = jobs["retrofit ratio=0.4"]
    assert job.info.run_id == results[1]["run_id"] and "ratio=0.2,0.4" in job.data.tags["command"]
    assert (job.data.tags["mlflow.source.name"], job.data.tags["owner"]) == ("lexspec run", "ann")

    stages = under(job)
    assert {name: set(data_of(stage)) for name, stage in stages.items()} == {
        "load vectors": {"v.npz"},
        "build constraints": {"same.tsv"},
        "perturb": {"same.tsv"},
        "search": {"v.npz", "same.tsv", "dev"},
        "specialize": {"v.npz", "same.tsv"},
        "evaluate a": {"a"},
        "evaluate b": {"b"},
        "evaluate the baseline": {"v.npz", "a", "b"},
    }
    assert {run.info.status for run in all_mlflow_runs()} == {"FINISHED"}
    slowest = max(stages, key=lambda name: stages[name].data.metrics["seconds"])
    assert job.data.tags["slowest_stage"].startswith(f"{slowest}, ")
    assert stages["build constraints"].data.metrics["count.synonyms"] == 29
    assert stages["evaluate b"].data.metrics["score"] == results[1]["scores"][1]["value"]
    assert files_of(stages["perturb"]) == {"flipped.csv"}
    assert "trials.csv" in files_of(stages["search"])
    vectors = data_of(job)["v.npz"]
    assert file_digest(Path("v.npz")).startswith(vectors.digest)
    assert get_source(vectors).uri == str(Path("v.npz").resolve())
    best = under(stages["search"])[f"trial {job.data.tags['best_trial']} (best)"]
    assert best.data.metrics["development"] == results[1]["development"]


def test_a_longer_search_moves_the_mark_of_the_best_trial(workdir):
    for number in range(2):
        with Store("lexspec").run("search", {}) as run:
            tags = {"study": "s", "trial": str(number)}
            run.add_child(f"trial {number}", number + 1, Batch(tags=tags, status="FINISHED"))
            TrialLog(run).mark_best("s", number)
    marks = [(trial.info.run_name, trial.data.tags["best"]) for trial in mlflow_runs()[1]]
    assert marks == [("trial 0", "false"), ("trial 1 (best)", "true")]


@pytest.mark.parametrize(("error", "status"), [(OSError, "FAILED"), (KeyboardInterrupt, "KILLED")])
def test_a_stage_that_stops_ends_like_its_job(cli, toy, monkeypatch, error, status):
    def stop(*_, **__):
        raise error

    monkeypatch.setattr(experiment, "fit", stop)
    cli("run", *TOY, "model=none", status=1 if error is OSError else 130)
    (job,), _ = mlflow_runs()
    ends = {name: run.info.status for name, run in under(job).items()}
    assert job.info.status == ends.pop("specialize") == status
    assert set(ends.values()) == {"FINISHED"}


def test_the_direct_writer_leaves_what_mlflows_client_leaves(workdir):
    client, experiment_id = open_client("lexspec")
    described = {"source_type": "code", "source": '{"tags": {}}', "profile": "{}"}
    data = DataSet(name="é", digest="d1", context="vectors", **described)
    metrics = {"a": {"b/c": 1.5}, "nan": math.nan, "huge": -math.inf, "none": None, "loss": 3}
    first = Batch(params={"x": {"y": 1}}, metrics=metrics, tags={NAME_TAG: "a"}, data=[data])
    later = [
        Batch(metrics={"loss": 1}, step=2, data=[data, replace(data, digest="d2")]),
        Batch(metrics={"loss": 2}, step=1, params={"x.y": 1, "z": "long" * 9999}),
        Batch(tags={NAME_TAG: "b", "t": "it's"}, status="KILLED"),
    ]
    Path("folder").mkdir()
    Path("folder/file").write_text("text")
    direct, left = SqliteWriter.open(tracking_uri(), "lexspec"), []
    for writer in (direct, ClientWriter(client, experiment_id)):
        run_id = writer.create(7.0, first)
        for batch in later:
            writer.update(run_id, batch)
        writer.add_file(run_id, Path("folder"))
        writer.flush()
        run = client.get_run(run_id).to_dictionary()
        run["inputs"]["dataset_inputs"].sort(key=str)
        run["loss"] = sorted((m.step, m.value) for m in client.get_metric_history(run_id, "loss"))
        run["files"] = [file.path for file in client.list_artifacts(run_id, "folder")]
        left.append(json.dumps(run, sort_keys=True).replace(run_id, "ID"))
    assert left[0] == left[1] and '"KILLED"' in left[0] and "folder/file" in left[0]
    found = [sorted(w.find("t", "it's", everywhere=True), key=str) for w in (direct, writer)]
    assert found[0] == found[1] and len(found[0]) == 2


def test_a_running_stage_is_visible_with_all_that_came_before_it(workdir):
    with Store("lexspec").run("a job", {}) as run:
        run.add_child("first", time.time() + 1, Batch(status="FINISHED"))
        with run.child("second", Batch()):
            ends = {run.info.run_name: run.info.status for run in all_mlflow_runs()}
    assert ends == {"a job": "RUNNING", "first": "FINISHED", "second": "RUNNING"}


def test_an_existing_store_needs_no_client(cli, toy, monkeypatch):
    Store("lexspec")
    monkeypatch.setattr(store, "open_client", lambda name: pytest.fail("MLflow was loaded"))
    assert "warning" not in cli("run", *TOY, "model=none").err


def test_tables_of_another_shape_are_left_to_the_client(workdir):
    open_client("lexspec")
    with closing(sqlite3.connect("outputs/mlflow.db")) as database:
        database.execute("ALTER TABLE runs ADD COLUMN of_a_later_mlflow TEXT")
    assert SqliteWriter.open(tracking_uri(), "lexspec") is None
    with Store("lexspec").run("a job", {}):
        pass
    assert [run.info.status for run in all_mlflow_runs()] == ["FINISHED"]


def test_the_first_view_is_the_latest_sweep_with_its_scores_first(cli, toy):
    client, experiment_id = open_client("lexspec")

    def view(*sweep):
        key = save_views(client, experiment_id, *sweep)[0].key
        tags = client.get_experiment(experiment_id).tags
        return json.loads(tags[f"mlflow.sharedViewState.{key}"])

    assert view()["orderByKey"] == "attributes.start_time"
    earlier = client.create_run(experiment_id, tags={OWNER_TAG: "x", "sweep": "of_0.2"})
    cli("run", "-m", *TOY, "model=none,retrofit", "seed=1", "sweep=latest")
    cli("run", *TOY, "model=none", "seed=2")
    client.create_run("0", tags={"sweep": "of another project"})
    shown = view()
    assert shown["columnOrder"][1:5] == [
        *("metrics.`a`", "metrics.`b`", "params.`model.name`", "tags.`slowest_stage`")
    ]
    assert [chart["metricKey"] for chart in shown["compareRunCharts"]] == ["a", "b"]
    assert shown["orderByKey"] == "metrics.`a`"
    assert len(client.search_runs([experiment_id], shown["searchFilter"])) == 2
    (old,) = client.search_runs([experiment_id], view("of_0.2")["searchFilter"])
    assert old.info.run_id == earlier.info.run_id
    with pytest.raises(lexspec.InputError, match="latest"):
        view("latset")


def test_a_tag_of_lexspecs_own_is_refused(cli):
    assert "another name" in cli("run", "tags.sweep=x", status=1).err
