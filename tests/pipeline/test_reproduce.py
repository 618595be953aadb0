import csv
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference, Outcomes
from lexspec.pipeline.commands.reproduce import EXHIBITS
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.reproduce import cells, robustness
from lexspec.pipeline.reproduce.exhibit import Finding
from lexspec.pipeline.reproduce.seeds import pooled_score

from support import mlflow_runs, needs_mirror


@needs_mirror
def test_a_finished_cell_is_never_computed_again(cli, workdir, monkeypatch):
    first = cli("reproduce", "entailment", "model.epochs=1", "--json")
    parent, *jobs = mlflow_runs()[0]
    assert [run.info.status for run in (parent, *jobs)] == ["FINISHED"] * 5
    assert {run.data.tags["mlflow.parentRunId"] for run in jobs} == {parent.info.run_id}
    assert {path.suffix for path in workdir.glob("outputs/reproduce/*")} == {
        ".md",
        ".tex",
        ".csv",
        ".html",
    }
    monkeypatch.setattr(cells, "run_experiment", lambda job, parent: pytest.fail(job.label))
    assert cli("reproduce", "entailment", "model.epochs=1", "--json") == first
    assert "no effect" in cli("reproduce", "entailment", "model.epochs=1", "model.beta0=1").err
    assert "'epochs'" in cli("reproduce", "entailment", "model.epoch=1", status=1).err
    with pytest.raises(pytest.fail.Exception, match="lear"):
        cli("reproduce", "entailment", "model.epochs=2")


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


@pytest.fixture
def made_up_cells(monkeypatch):
    monkeypatch.setattr(
        cells.Cells, "of", lambda self, jobs: {key: made_up(job) for key, job in jobs.items()}
    )
    monkeypatch.setattr(robustness, "_RATIOS", (0.2,))
    return lambda *overrides: cells.Cells(overrides, Files(), second_vectors="starter")


def is_number(text):
    return re.fullmatch(r"-?\d+(\.\d+)?(e-?\d+)?", text)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in EXHIBITS
        if name.startswith(("spectral", "joint", "second", "glove", "ablation"))
        or "leaderboard" in name
        if name not in ("spectral_figure3", "second_table1", "second_table2")  # as their siblings
    ],
)
def test_every_exhibit_composes_its_cells_and_renders(name, tmp_path, made_up_cells):
    exhibit = EXHIBITS[name](made_up_cells("seed=0"))
    written = {path.suffix: path.read_bytes() for path in exhibit.save(tmp_path, name)}
    assert {len(row) for row in exhibit.table.rows} == {len(exhibit.table.headers)}
    assert ("figure" in name or "leaderboard" in name) == written.get(".pdf", b"").startswith(
        b"%PDF"
    )
    if name.startswith(("spectral", "joint")):
        assert "the paper's" in exhibit.table.caption and exhibit.findings
    headers, *rows = csv.reader(written[".csv"].decode().splitlines())
    assert len(set(headers)) == len(headers) and all(headers)
    assert all(is_number(cell) for row in rows for cell in row if re.match(r"['\[+-]*\d", cell))
    assert rf"\label{{tab:{name}}}".encode() in written[".tex"]
    assert (rb"\textbf" in written[".tex"]) == (name not in ("spectral_betas", "second_claims"))
    if "leaderboard" in name:
        assert exhibit.figure.axes[0].lines


def test_the_figures_search_every_point_with_three_seeds(made_up_cells, monkeypatch):
    jobs, made_up_of = [], cells.Cells.of
    monkeypatch.setattr(
        cells.Cells, "of", lambda self, each: jobs.extend(each.values()) or made_up_of(self, each)
    )
    exhibit = EXHIBITS["spectral_figure2"](made_up_cells())
    searched = [job for job in jobs if job.model.name in ("hrswe3", "attract_repel")]
    assert {job.seed for job in jobs} == {0, 1, 2}
    assert len(searched) == 18 and all(job.searches for job in searched)
    assert all(row["std"] is not None for row in exhibit.records)


def test_joint_table_1_names_the_settings_that_differ(made_up_cells):
    caption = EXHIBITS["joint_table1"](made_up_cells("model.window=4")).table.caption
    for difference in ("lambda is 1, not 10,000", "rate is 0.05, not 0.01", "window is 4, not 10"):
        assert difference in caption
    assert "x_max" not in caption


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


@pytest.mark.parametrize(
    ("interval", "verdict"), [((-1.9, -0.5), "held"), ((-3, 1), "not shown"), ((-5, -3), "failed")]
)
def test_a_loss_within_the_margin_is_competitive(interval, verdict):
    finding = Finding.within_margin("claim", {"": Difference(0, interval, 1, 1)}, 2)
    assert finding.verdict == verdict and f"{interval[0]:+.1f}" in finding.evidence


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


@pytest.mark.parametrize(
    ("intervals", "verdict"),
    [
        ([(1, 2), (3, 4)], "held"),
        ([(1, 2), (-1, 4)], "held in part"),
        ([(-1, 2)], "not shown"),
        ([(-2, -1), (-1, 1)], "failed"),
        ([(-2, -1), (1, 2)], "mixed"),
    ],
)
def test_a_claim_is_judged_by_its_intervals(intervals, verdict):
    gaps = {str(interval): Difference(0, interval, 1, 1) for interval in intervals}
    assert Finding.from_gaps("claim", gaps).verdict == verdict


@pytest.mark.parametrize(
    ("interval", "verdict"), [((-0.4, -0.1), "failed"), ((-3, 3), "not shown"), ((-1, 1), "held")]
)
def test_so_is_a_claim_of_no_change(interval, verdict):
    assert Finding.of_no_change("claim", {"": Difference(0, interval, 1, 1)}).verdict == verdict
