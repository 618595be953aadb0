"""The figures of `lexspec reproduce`. Each is drawn from plain data, which can be saved as JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from lexspec.evaluation import Score
from lexspec.pipeline.render import plots

# For each label, its scores. A score is its value and the two ends of its interval.
Series: TypeAlias = Mapping[str, Sequence[Sequence[float | None]]]

_COLORS = (*plots.COLORS, "#56b4e9", "#000000")
_MARKERS = "osD^vP"


def series(scores: Mapping[str, Sequence[Score]]) -> Series:
    """Return `scores` as plain data."""
    return {
        label: [[score.value, *(score.interval or (None, None))] for score in each]
        for label, each in scores.items()
    }


def _lines(
    panels: Mapping[str, Series], xs: Sequence[float], columns: int, bands: bool, labels: list[str]
) -> Figure:
    """Draw a panel for each title in `panels`. `labels` name the two axes."""
    size = (6.5, 3.6) if len(panels) == 1 else (3.4, 2.7)
    figure, axes = plots.panels(len(panels) // columns, columns, *size, sharex=True, sharey="row")
    for panel, (title, lines) in zip(axes.flat, panels.items(), strict=True):
        for (label, scores), color, marker in zip(lines.items(), cycle(_COLORS), cycle(_MARKERS)):
            values, low, high = np.array(scores, float).T
            panel.plot(xs, values, marker=marker, markersize=4, color=color, label=label)
            if bands:
                panel.fill_between(xs, low, high, color=color, alpha=0.12, linewidth=0)
        panel.set_xticks(xs)
        panel.set_title(title, fontsize=10)
    figure.supxlabel(labels[0], fontsize=10)
    figure.supylabel(labels[1], fontsize=10)
    plots.shared_legend(figure)
    return figure


def _bars(bars: Series, groups: Sequence[str], y_label: str) -> Figure:
    """Draw a bar for each label in each of the `groups`, with its interval."""
    figure, axes = plots.panels(1, 1, 6.5, 3.6)
    step = 0.8 / len(bars)
    for at, ((label, scores), color) in enumerate(zip(bars.items(), cycle(_COLORS))):
        values, *ends = np.array(scores, float).T
        xs = np.arange(len(groups)) + step * (at - (len(bars) - 1) / 2)
        errors = np.abs(ends - values)
        axes[0, 0].bar(xs, values, 0.92 * step, yerr=errors, color=color, label=label, capsize=3)
    axes[0, 0].set(xticks=range(len(groups)), xticklabels=groups, ylabel=y_label)
    plots.shared_legend(figure)
    return figure


def _against_time(
    points: Mapping[str, tuple[float, float]], levels: Mapping[str, float], y_label: str
) -> Figure:
    """Draw each method's seconds and score as a point, and each of `levels` as a line."""
    figure, axes = plots.panels(1, 1, 8, 4.6)
    panel = axes[0, 0]
    panel.set(xscale="log", xlabel="seconds for one fit", ylabel=y_label)
    panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panel.xaxis.set_major_formatter("{x:g}")
    panel.xaxis.set_minor_formatter("")
    plots.levels(panel, levels)
    plots.labeled_points(panel, points)
    return figure


_KINDS: dict[str, Callable[..., Figure]] = {
    "lines": _lines,
    "bars": _bars,
    "against_time": _against_time,
}


@dataclass(frozen=True)
class Chart:
    """`data` holds the arguments of the function that draws this `kind` of chart."""

    kind: str
    data: Mapping[str, Any]

    def draw(self) -> Figure:
        return _KINDS[self.kind](**self.data)
