from dataclasses import replace

import numpy as np
import pytest

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference, Outcomes
from lexspec.pipeline.commands.reproduce import EXHIBITS
from lexspec.pipeline.config import Files
from lexspec.pipeline.launch import compose
from lexspec.pipeline.reproduce import cells
from lexspec.pipeline.reproduce.exhibit import Finding
from lexspec.pipeline.runs.result import Result

from support import mlflow_runs, needs_mirror


@needs_mirror
def test_a_finished_cell_is_never_computed_again(cli, workdir, monkeypatch):
    first = cli("reproduce", "entailment", "model.epochs=1", "--json")
    assert [run.info.status for run in mlflow_runs()[0]] == ["FINISHED"] * 5
    assert {path.suffix for path in workdir.glob("outputs/reproduce/*")} == {
        ".md",
        ".tex",
        ".csv",
        ".html",
    }
    monkeypatch.setattr(cells, "run_experiment", lambda job: pytest.fail(f"{job.label} ran"))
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
                details={"with_test_threshold": 1.0},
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
        settings=[{"dim": 1, "epochs": 1, "strength_power": 0.5}],
        trials=0,
        development=None,
        seconds=dict.fromkeys(("fit", "fastest_fit", "slowest_fit"), rng.uniform(0.1, 9)),
        fit_mb=1.0,
        counts={"tokens": 7_000_000, "words": 5},
        checksums={},
        code={},
        overrides=[],
    )


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in sorted(set(EXHIBITS) - {"audit", "entailment", "spectral_figure3"})
        if not name.startswith("encoders")  # which have a test of their own, on a tiny model
    ],
)
def test_every_exhibit_composes_its_cells_and_renders(name, tmp_path, monkeypatch):
    monkeypatch.setattr(
        cells.Cells,
        "get",
        lambda self, jobs, **_: {key: made_up(compose(job, Files())) for key, job in jobs.items()},
    )
    exhibit = EXHIBITS[name](cells.Cells([], Files()))
    written = {path.suffix: path.read_bytes() for path in exhibit.save(tmp_path, name)}
    assert {len(row) for row in exhibit.table.rows} == {len(exhibit.table.headers)}
    assert ("figure" in name or "leaderboard" in name) == written.get(".pdf", b"").startswith(
        b"%PDF"
    )
    if name.startswith(("spectral", "joint")):
        assert "the paper's" in exhibit.table.caption and exhibit.findings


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
