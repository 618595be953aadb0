import csv
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from lexspec.data import InputError
from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.reproduce import cells, folder
from lexspec.pipeline.reproduce.joint import figures
from lexspec.pipeline.reproduce.seeds import pooled_score
from lexspec.pipeline.reproduce.spectral import robustness, tables
from lexspec.pipeline.reproduce.spectral.listed import listed_test

from support import ROOT, mlflow_runs, needs_mirror


@needs_mirror
def test_a_finished_cell_is_never_computed_again(cli, workdir, monkeypatch):
    first = cli("reproduce", "entailment", "model.epochs=1", "--json")
    parent, *jobs = mlflow_runs()[0]
    assert [run.info.status for run in (parent, *jobs)] == ["FINISHED"] * 5
    assert {run.data.tags["mlflow.parentRunId"] for run in jobs} == {parent.info.run_id}
    monkeypatch.setattr(cells, "run_experiment", lambda job, parent: pytest.fail(job.label))
    assert cli("reproduce", "entailment", "model.epochs=1", "--json") == first
    assert "no effect" in cli("reproduce", "entailment", "model.epochs=1", "model.beta0=1").err
    assert "'epochs'" in cli("reproduce", "entailment", "model.epoch=1", status=1).err
    with pytest.raises(pytest.fail.Exception, match="lear"):
        cli("reproduce", "entailment", "model.epochs=2")


def test_a_timed_cell_is_searched_beside_the_others_and_then_fitted_alone(workdir, monkeypatch):
    batches = []

    def here(work, jobs, on_done):
        for job in jobs:
            work(job)
            batches.append((job.is_timed, len(mlflow_runs()[1])))

    monkeypatch.setattr(cells, "run_side_by_side", here)
    table = cells.Cells(["search=random", "search.trials=3"], Files())
    job = table.job({"model": "retrofit", "task": "simlex"}, {"timed_fits": 2})
    assert table.get({"row": job})["row"].trials == 3
    assert batches == [(False, 3), (True, 3)]


def made_up(config):
    """A result with random scores, for rendering without training."""
    rng = np.random.default_rng(list(config.label.encode()))
    scores = []
    for name in config.task.reported:
        outcomes = Outcomes(np.arange(20), rng.integers(2, size=20) * 1.0, np.ones(20))
        scores.append(
            replace(
                Score.of(name, "accuracy", "test", outcomes, 20),
                details={"with_test_threshold": 1.0} if "antonymy" in name else {},
            )
        )
    names = {
        "label": config.label,
        "model": config.model.name,
        "title": config.model.title,
        "lexicon": "",
        "task": "",
        "hardware": "",
    }
    return Result(
        **names,
        scores=scores,
        baseline=[],
        settings=[config.settings()],
        trials=0,
        development=None,
        seconds=dict.fromkeys(("fit", "fastest_fit", "slowest_fit"), rng.uniform(0.1, 9)),
        fit_mb=1.0,
        counts={"tokens": 7_000_000, "words": 5},
        checksums={},
        code={},
        overrides=[],
    )


COMPOSED = {}


@pytest.fixture
def made_up_run(cli, workdir, monkeypatch):
    """Runs `reproduce` on made-up scores, and returns its pages and the jobs that it asked for."""
    asked = []

    def of(self, jobs):
        asked.extend(jobs.values())
        self.page_jobs.update({cells.cell_path(job): job for job in jobs.values()})
        self.page_results.update({cells.cell_path(job): made_up(job) for job in jobs.values()})
        return {key: self.page_results[cells.cell_path(job)] for key, job in jobs.items()}

    def composed(self, overrides, files):
        key = (*overrides, files)
        return COMPOSED.get(key) or COMPOSED.setdefault(key, cells.compose(overrides, files))

    def listed(*_, **__):  # the real test reads benchmarks that need a download
        return "held", "made up"

    for module in (tables, robustness):
        monkeypatch.setattr(module, "listed_test", lambda job: listed)
    monkeypatch.setattr(cells.Cells, "of", of)
    monkeypatch.setattr(cells.Cells, "_composed", composed)
    monkeypatch.setattr(robustness, "_RATIOS", (0.2,))

    def run(*arguments):
        asked.clear()
        return cli("reproduce", *arguments, "-o", "out", "--json"), asked

    return run


def is_number(text):
    return re.fullmatch(r"-?\d+(\.\d+)?(e-?\d+)?", text)


def read_csv(path):
    return list(csv.reader(Path(path).read_text("utf-8").splitlines()))


def contents(place):
    return {path: path.read_bytes() for path in Path(place).rglob("*.*")}


@pytest.mark.parametrize(
    "names",
    [
        "spectral",
        "second_table3 second_claims --second-vectors starter",
        "joint glove_settings",
        "leaderboard ablation model=none,hrswe3,rcm",
    ],
)
def test_every_exhibit_composes_its_cells_and_renders(names, made_up_run):
    pages, _ = made_up_run(*names.split(), "seed=0")
    for name, page in pages.items():
        assert {len(row) for row in page["rows"]} == {len(page["headers"])}
        assert ("figure" in name or "leaderboard" in name) == Path(f"out/{name}.pdf").exists()
        if name.startswith(("spectral", "joint")):
            assert "standing in for the paper's" in page["caption"] and page["findings"]
            assert "HRSWE+" not in str(page)
        headers, *rows = read_csv(f"out/{name}.csv")
        assert len(set(headers)) == len(headers) and all(headers)
        numbers = [c for row in rows for c in row if re.match(r"['\[+-]*\d", c)]
        assert name == "second_claims" or all(map(is_number, numbers))
        assert rf"\label{{tab:{name}}}" in Path(f"out/{name}.tex").read_text("utf-8")


def test_the_figures_give_every_model_the_same_search_and_three_seeds(made_up_run):
    pages, jobs = made_up_run("spectral_figure2", "--with", "retrofit")
    assert len(jobs) == 27 and {job.seed for job in jobs} == {0, 1, 2}
    assert {(job.searches, job.search.trials) for job in jobs} == {(True, 15)}
    page = pages["spectral_figure2"]
    assert "Retrofitting" in page["headers"] and "mean of 3 seeds" in page["caption"]
    assert "15 trials: HRSWE-3, Attract-Repel, Retrofitting." in page["caption"]
    assert page["findings"][-1]["section"] == ""


@needs_mirror
def test_the_listed_share_is_counted_in_the_lexicon():
    listed = listed_test(cells.compose(["task=similarity", "lexicon=omega_partial"], Files()))
    assert listed({}, {"simlex": ""}, percent=8, points=2, antonyms=True)[0] == "held"
    assert listed({}, {"simlex": ""}, percent=8, points=2)[0] == "failed"


def test_an_added_model_without_tuned_values_gets_the_tables_search(made_up_run):
    pages, jobs = made_up_run("spectral_table3", "seed=0", "--with", "retrofit", "--with", "hrswe3")
    assert [row[0] for row in pages["spectral_table3"]["rows"]][-2:] == ["HRSWE-3", "Retrofitting"]
    assert {job.model.name: job.search.trials for job in jobs if job.searches} == {"retrofit": 30}


def test_a_trainer_and_a_specializer_join_the_joint_papers_figure(made_up_run):
    pages, jobs = made_up_run("joint_figure1", "seed=0", "--with", "rcm", "--with", "retrofit")
    for name in ("rcm", "retrofit"):
        sizes = [(job.trainer or job.model).settings() for job in jobs if job.model.name == name]
        assert [(s["dim"], s["epochs"]) for s in sizes] == [(d, 20) for d in figures._DIMENSIONS]
    assert {"RCM", "Retrofitting"} < {row[0] for row in pages["joint_figure1"]["rows"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("spectral_table1 model=retrofit", "--with retrofit"),
        ("spectral_table1 --with rcm", "no row"),
        ("mining --with retrofit", "no row"),
        ("spectral_table1 --render", "takes only"),
        ("joint experiment=joint_paper,small_corpus", "one at a time"),
    ],
)
def test_what_would_change_no_page_is_refused(cli, arguments, message):
    assert message in cli("reproduce", *arguments.split(), status=2).err


def test_a_caption_names_overrides_and_stand_ins_in_every_format(made_up_run):
    pages, _ = made_up_run("spectral_table3", "seed=0")
    assert "Shipped hyperparameters." in pages["spectral_table3"]["caption"]
    made_up_run("spectral_table3", "seed=0", "model.beta0=0.05", "model.relation=antonym")
    for name in ("spectral_table3.md", "spectral_table3.tex", "spectral_table3.csv", "report.html"):
        text = Path("out", name).read_text("utf-8").partition("Commands")[0]
        assert "model.beta0=0.05 (for HRSWE-1, HRSWE-2, HRSWE-3)" in text
        assert "starter (a sample" in text
        assert "Shipped" not in text and "model.relation" not in text


def test_the_spectral_papers_protocol_is_one_switch(made_up_run):
    pages, jobs = made_up_run("spectral_table2", "experiment=spectral_paper")
    assert {(j.task.name, j.task.protocol, j.task.unknown, j.search.trials) for j in jobs} == {
        ("antonymy", "authors", "mean", 40)
    }
    caption = pages["spectral_table2"]["caption"]
    assert "chosen on the test sets" in caption and "experiment=spectral_paper" in caption


def test_the_joint_papers_settings_reach_only_glove_and_tune_each_relation(made_up_run):
    pages, jobs = made_up_run("joint_table1", "joint_table2", "experiment=joint_paper")
    assert {job.lexicon.name for job in jobs} == {"jointreps"}
    assert all(job.searches and job.space["lam"]["high"] == 1e6 for job in jobs[1:9])
    for method in (job.trainer or job.model for job in jobs):
        settings = method.settings()
        assert settings["dim"] == 300
        assert (settings["learning_rate"] == 0.01) == (method.name == "joint_glove")
    caption = pages["joint_table1"]["caption"]
    assert "model.start=paper" in caption and "jointreps, which is the paper's" in caption
    assert "Shipped" not in caption and "Unlike" not in caption


def test_joint_table_1_names_the_settings_that_differ(made_up_run):
    caption = made_up_run("joint_table1", "model.window=4")[0]["joint_table1"]["caption"]
    for difference in ("lambda is 1, not 10,000", "rate is 0.05, not 0.01", "window is 4, not 10"):
        assert difference in caption
    assert "x_max" not in caption


def test_the_inputs_and_the_time_are_said_before_the_work(cli, workdir, monkeypatch):
    def stop(*_):
        raise InputError("the work began")

    monkeypatch.setattr(cells.Cells, "of", stop)
    monkeypatch.setenv("LEXSPEC_CACHE", "cache")
    Path("text.txt").write_text("some words\n")
    cli("data", "add", "ukwac", "text.txt")
    said = " ".join(cli("reproduce", "spectral_table3", "joint_figure2", status=1).err.split())
    assert "standing in for the paper's Google News" in said and "5 of 5 cells" in said
    assert "ukwac, which is the paper's ukWaC" in said and "6 of 6 cells" in said


def test_a_folder_gathers_its_pages_and_renders_them_again(made_up_run, cli):
    made_up_run("joint_figure2", "seed=0")
    made_up_run("spectral_table3", "seed=0")
    headers, *rows = read_csv("out/claims.csv")
    assert headers[:4] == ["exhibit", "claim", "section", "verdict"]
    assert {row[0] for row in rows} == {"joint_figure2", "spectral_table3"}
    report = Path("out/report.html").read_text("utf-8")
    assert "lexspec reproduce joint_figure2 seed=0" in report and "HRSWE Table 3" in report
    saved = folder.saved_pages(Path("out"))["spectral_table3"].cells
    assert saved[-1]["job"]["model"]["name"] == saved[-1]["result"]["model"] == "hrswe3"

    written = contents("out")
    shutil.move("out/raw", "raw")
    shutil.rmtree("out")
    shutil.copytree("raw", "out/raw")
    assert made_up_run("--render")[1] == []
    assert contents("out") == written
    Path("out/raw/joint_figure2.json.gz").write_bytes(b"cut")
    assert "damaged" in cli("reproduce", "--render", "-o", "out", status=1).err


def test_a_users_own_claims_file_is_not_replaced(cli):
    Path("claims.csv").write_text("mine")
    assert "move it" in cli("reproduce", "mining", "-o", ".", status=1).err


def test_the_shipped_pages_are_those_of_their_saved_scores():
    results = ROOT / "docs" / "results"
    pages = folder.saved_pages(results)
    assert "spectral_table1" in pages
    for name, page in pages.items():
        assert (results / f"{name}.md").read_text("utf-8") == page.exhibit.markdown(name)


def scores_by_seed(rng, shifts):
    """The same items for every seed, each shifted by its own amount."""
    base = rng.random(400) * 0.2
    runs = [Outcomes(np.arange(400), base + shift, np.ones(400)) for shift in shifts]
    return [Score.of("b", "share", "test", outcomes, 400) for outcomes in runs]


def test_intervals_include_the_spread_between_seeds():
    calm = pooled_score(scores_by_seed(np.random.default_rng(0), [0.3, 0.3, 0.3]))
    runs = scores_by_seed(np.random.default_rng(0), [0.22, 0.32, 0.42])
    noisy = pooled_score(runs)
    assert calm.interval == pytest.approx(calm.runs[0].interval)
    assert (noisy.value - calm.value, noisy.details["spread"]) == pytest.approx((2, 10))
    student = stats.ttest_1samp([run.value for run in runs], 0).confidence_interval()
    assert noisy.interval == pytest.approx(student, abs=0.05)
    # Every item is 2 points better on average, which the seeds leave unproven.
    low, high = noisy.minus(calm).interval
    assert low < 0 < high and runs[1].minus(calm.runs[1]).interval[0] > 0


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_tables_of_any_shape_fit_a_two_column_paper(tmp_path):
    rng, tables = np.random.default_rng(0), []
    words = ["SimVerb test", "WW MM", "s", "model.some_long_setting", "[a] & 95%", "Ω ± 1"]
    for columns in range(1, 25):
        headers = ["method", *(f"{rng.choice(words)} {at}" for at in range(columns))]
        rows = [
            [" ".join(rng.choice(words, rng.integers(1, 5))), *rng.normal(0, 50, columns).tolist()]
            for _ in range(3)
        ]
        tables.append(Table(headers, rows, "Notes.").with_best_of(headers[1:]).latex("T", "a b"))
    body = "\\clearpage\n".join(tables)
    opening = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(opening + body + r"\end{document}")
    command = ["pdflatex", "-halt-on-error", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Overfull" not in log
    assert "{table}" in tables[0] and "{table*}" in tables[-1]
