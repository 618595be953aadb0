"""A study's trials as a table and as plots, over every run that added to it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.formats.tables import csv_text
from lexspec.data.storage.files import atomic_path, write_text
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.page import image_bytes
from lexspec.pipeline.render.table import Table


class Judge(Protocol):
    """A search's objectives. The front starts with the chosen trial."""

    @property
    def names(self) -> list[str]: ...

    def scores(self, trial: FrozenTrial) -> dict[str, float]: ...

    def development(self, trial: FrozenTrial) -> float | None: ...

    def front(self, trials: Sequence[FrozenTrial]) -> list[FrozenTrial]: ...


def save_study(
    trials: Sequence[FrozenTrial],
    judge: Judge,
    importances: Mapping[str, float],
    folder: Path,
    suffix: str,
) -> None:
    write_text(folder / f"trials{suffix}.csv", _csv(trials, judge))
    complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
    _save(_history(complete, judge), folder / f"history{suffix}.png")
    _save(_importance(importances, len(complete)), folder / f"importance{suffix}.png")


def save_front(trials: Sequence[FrozenTrial], judge: Judge, folder: Path, suffix: str) -> None:
    write_text(folder / f"pareto{suffix}.csv", _csv(judge.front(trials), judge))
    _save(_front(trials, judge), folder / f"pareto{suffix}.png")


def front_table(front: Sequence[FrozenTrial], judge: Judge) -> Table:
    rows = [
        [
            f"{trial.number} (chosen)" if trial is front[0] else str(trial.number),
            *judge.scores(trial).values(),
            judge.development(trial),
        ]
        for trial in front
    ]
    return Table(["trial", *judge.names, "weighted mean"], rows)


def _csv(trials: Sequence[FrozenTrial], judge: Judge) -> str:
    settings = sorted({name for trial in trials for name in trial.params})
    objectives = [name for name in judge.names if name != "development"]
    rows: list[list[object]] = [
        ["trial", "state", "development", *objectives, "seconds", *settings]
    ]
    for trial in trials:
        seconds = trial.duration.total_seconds() if trial.duration else None
        scores = [judge.development(trial), *map(judge.scores(trial).get, objectives)]
        values = map(trial.params.get, settings)
        rows.append([trial.number, trial.state.name.lower(), *scores, seconds, *values])
    return csv_text(rows)


def _save(figure: Figure, path: Path) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(image_bytes(figure, "png"))


def _front(trials: Sequence[FrozenTrial], judge: Judge) -> Figure:
    """Draw the first objective against each of the others."""
    front = judge.front(trials)
    first, *others = judge.names
    columns = min(len(others), 3)
    width = 6.5 if columns == 1 else 3.6
    figure, axes = plots.panels(-(-len(others) // columns), columns, width, 3.4, sharey=True)
    complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
    groups = (
        ("a trial", complete, "#b4bcc8", "o", 14),
        ("on the Pareto front", front, plots.COLORS[0], "o", 24),
        (f"chosen: trial {front[0].number}", front[:1], plots.COLORS[1], "*", 150),
    )
    for panel, other in zip(axes.flat, others, strict=False):
        for label, members, color, marker, size in groups:
            scores = [judge.scores(trial) for trial in members]
            xs, ys = ([each[name] for each in scores] for name in (other, first))
            panel.scatter(xs, ys, s=size, color=color, marker=marker, label=label)
        panel.set_xlabel(other, parse_math=False)
    for panel in axes[:, 0]:
        panel.set_ylabel(first, parse_math=False)
    for panel in axes.flat[len(others) :]:
        panel.set_visible(False)
    plots.shared_legend(figure)
    return figure


def _history(trials: Sequence[FrozenTrial], judge: Judge) -> Figure:
    figure, axes = plots.panels(1, 1, 6.5, 3.4)
    numbers = [trial.number for trial in trials]
    values = np.array([judge.development(trial) for trial in trials], float)
    axes[0, 0].scatter(numbers, values, s=14, color=plots.COLORS[0], label="a trial")
    best = np.maximum.accumulate(values)
    axes[0, 0].step(numbers, best, where="post", color=plots.COLORS[1], label="the best so far")
    axes[0, 0].set(xlabel="trial", ylabel="development score")
    axes[0, 0].xaxis.set_major_locator(MaxNLocator(integer=True))
    plots.shared_legend(figure)
    return figure


def _importance(shares: Mapping[str, float], trials: int) -> Figure:
    figure, axes = plots.panels(1, 1, 6.5, 1 + 0.28 * max(len(shares), 3))
    names = sorted(shares, key=shares.__getitem__)
    axes[0, 0].barh(names, [shares[name] for name in names], color=plots.COLORS[0])
    title = f"Each setting's effect, by a Gaussian process fitted to {trials} trials"
    axes[0, 0].set(xlim=(0, 1), xlabel="share of the explained variance")
    axes[0, 0].set_title(title if shares else "No two trials differ", fontsize=10)
    return figure
