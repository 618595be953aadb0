"""A study's trials as a table and as plots, over every run that added to it."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import optuna
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.formats.tables import csv_text
from lexspec.data.storage.files import atomic_path, write_text
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.page import image_bytes


def save_study(trials: Sequence[FrozenTrial], folder: Path, suffix: str = "") -> None:
    names = sorted({name for trial in trials for name in trial.params})
    rows: list[list[object]] = [["trial", "state", "development", "seconds", *names]]
    for trial in trials:
        seconds = trial.duration.total_seconds() if trial.duration else None
        values = map(trial.params.get, names)
        rows.append([trial.number, trial.state.name.lower(), trial.value, seconds, *values])
    write_text(folder / f"trials{suffix}.csv", csv_text(rows))
    complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
    for name, figure in (("history", _history(complete)), ("importance", _importance(complete))):
        with atomic_path(folder / f"{name}{suffix}.png") as temporary:
            temporary.write_bytes(image_bytes(figure, "png"))


def _history(trials: Sequence[FrozenTrial]) -> Figure:
    figure, axes = plots.panels(1, 1, 6.5, 3.4)
    numbers = [trial.number for trial in trials]
    values = np.array([trial.value for trial in trials], float)
    axes[0, 0].scatter(numbers, values, s=14, color=plots.COLORS[0], label="a trial")
    best = np.maximum.accumulate(values)
    axes[0, 0].step(numbers, best, where="post", color=plots.COLORS[1], label="the best so far")
    axes[0, 0].set(xlabel="trial", ylabel="development score")
    axes[0, 0].xaxis.set_major_locator(MaxNLocator(integer=True))
    plots.shared_legend(figure)
    return figure


def _importance(trials: Sequence[FrozenTrial]) -> Figure:
    shares: dict[str, float] = {}
    if len({trial.value for trial in trials}) > 1:
        study = optuna.create_study(direction="maximize")
        study.add_trials(trials)
        evaluator = optuna.importance.MeanDecreaseImpurityImportanceEvaluator(seed=0)
        with warnings.catch_warnings(action="ignore"):
            shares = optuna.importance.get_param_importances(study, evaluator=evaluator)
    figure, axes = plots.panels(1, 1, 6.5, 1 + 0.28 * max(len(shares), 3))
    axes[0, 0].barh(list(shares)[::-1], list(shares.values())[::-1], color=plots.COLORS[0])
    title = f"A random forest's importances, from {len(trials)} trials"
    axes[0, 0].set(xlim=(0, 1), xlabel="share of the explained variance")
    axes[0, 0].set_title(title if shares else "No two trials differ", fontsize=10)
    return figure
