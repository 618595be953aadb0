"""A sweep as a figure: curves over a numeric setting, or else a point for each job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, product
from math import nan
from statistics import fmean, stdev
from typing import Any

from matplotlib.figure import Figure

from lexspec.data.base.errors import InputError
from lexspec.evaluation.words.harm import LOWER_IS_BETTER
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.history import Rows

MOST_POINTS = 200
_MOST_COLUMNS = 4
_MOST_TICKS = 8
_LINE_STYLES = list(product(("-", "--", "-.", ":"), zip(plots.COLORS, "osD^v", strict=True)))
_INPUT_STYLE = {"color": "#566070", "linestyle": (0, (1, 2)), "linewidth": 1.2, "label": "input"}


@dataclass(frozen=True)
class _Point:
    """One job's score on one benchmark, over its seeds."""

    settings: Mapping[str, Any]
    benchmark: str
    mean: float
    low: float
    high: float
    baseline: float | None
    seeds: int


def sweep_figure(rows: Rows) -> Figure:
    """Draw the rows of `each_run`, with a panel or a row of panels for each benchmark."""
    points = _points(rows)
    if not points:
        raise InputError("these runs have no score to draw")
    benchmarks = list(dict.fromkeys(point.benchmark for point in points))
    varied = [
        name
        for name in points[0].settings
        if any(len(_values(_on(points, benchmark), name)) > 1 for benchmark in benchmarks)
    ]
    layout = _curve_layout(points, varied)
    figure = _curves(points, benchmarks, *layout) if layout else _dots(points, benchmarks, varied)
    figure.supxlabel(_caption(points), fontsize=8, color="#566070", wrap=True)
    return figure


def _points(rows: Rows) -> list[_Point]:
    columns = list(rows[0])
    names = columns[columns.index("sweep") + 1 : columns.index("seed")]
    jobs: dict[tuple[Any, ...], dict[int, Mapping[str, Any]]] = {}
    for row in rows:
        if row["value"] is not None:  # a seed that ran twice counts once, as it last ran
            key = (row["benchmark"], *(row[name] for name in names))
            jobs.setdefault(key, {})[row["seed"]] = row
    return [_point(list(by_seed.values()), names) for by_seed in jobs.values()]


def _point(runs: Rows, names: Sequence[str]) -> _Point:
    first, values = runs[0], [run["value"] for run in runs]
    mean = fmean(values)
    if len(runs) > 1:
        low, high = mean - stdev(values), mean + stdev(values)
    else:
        low, high = (nan if first[end] is None else first[end] for end in ("low", "high"))
    baselines = [run["baseline"] for run in runs if run["baseline"] is not None]
    baseline = fmean(baselines) if baselines else None
    settings = {name: first[name] for name in names}
    return _Point(settings, first["benchmark"], mean, low, high, baseline, len(runs))


def _on(points: Sequence[_Point], benchmark: str) -> list[_Point]:
    return [point for point in points if point.benchmark == benchmark]


def _values(points: Sequence[_Point], name: str) -> list[Any]:
    return list(dict.fromkeys(point.settings[name] for point in points))


def _plain(text: str) -> str:
    """Keep Matplotlib from reading a user's `$` as the start of a formula."""
    return text.replace("$", r"\$")


def _label(point: _Point, names: Sequence[str]) -> str:
    given = {name: point.settings[name] for name in names if point.settings[name] is not None}
    parts = (value if name == "model" else f"{name}={value}" for name, value in given.items())
    return _plain(" ".join(parts))


def _score_name(benchmark: str) -> str:
    return _plain(benchmark) + (" (lower is better)" if benchmark in LOWER_IS_BETTER else "")


def _caption(points: Sequence[_Point]) -> str:
    several = " or ".join(map(str, sorted({point.seeds for point in points} - {1})))
    spreads = [f"the mean of {several} seeds ± their standard deviation"] if several else []
    if any(point.seeds == 1 for point in points):
        spreads.append("one seed, with the benchmark's 95% interval")
    return f"Scores times 100: {', or '.join(spreads)}."


def _baseline(points: Sequence[_Point]) -> float | None:
    """Return the input's score, if all of `points` that have one agree."""
    known = {round(point.baseline, 6) for point in points if point.baseline is not None}
    return known.pop() if len(known) == 1 else None


def _curve_layout(
    points: Sequence[_Point], varied: Sequence[str]
) -> tuple[str, list[str], list[str]] | None:
    """Return the setting along the x axis, those of the columns, and those of the lines.

    The x axis takes the numeric setting with the most values. There are no curves without one,
    or if the lines could not be told apart.
    """
    numeric = [n for n in varied if all(isinstance(v, int | float) for v in _values(points, n))]
    if not numeric or "job" in varied:  # that column tells apart jobs with other files or code
        return None
    x = max(numeric, key=lambda name: len(_values(points, name)))
    others = [name for name in varied if name != x]
    few = [name for name in others[1:] if len(_values(points, name)) <= _MOST_COLUMNS]
    columns = few[:1]
    lines = [name for name in others if name not in columns]
    if len({_label(point, lines) for point in points}) > len(_LINE_STYLES):
        return None
    return x, columns, lines


def _curves(
    points: Sequence[_Point],
    benchmarks: Sequence[str],
    x: str,
    columns: Sequence[str],
    lines: Sequence[str],
) -> Figure:
    titles = list(dict.fromkeys(_label(point, columns) for point in points))
    labels = dict.fromkeys(_label(point, lines) for point in points)
    styles = dict(zip(labels, cycle(_LINE_STYLES)))
    width = 3.4 if len(titles) > 1 else 6.0
    figure, axes = plots.panels(len(benchmarks), len(titles), width, 3.0, sharex=True, sharey="row")
    xs = sorted(_values(points, x))
    for panel, (benchmark, title) in zip(axes.flat, product(benchmarks, titles), strict=True):
        shown = [point for point in _on(points, benchmark) if _label(point, columns) == title]
        for label, style in styles.items():
            line = [point for point in shown if _label(point, lines) == label]
            _draw_line(panel, sorted(line, key=lambda p: p.settings[x]), x, label, style)
        if (baseline := _baseline(shown)) is not None:
            panel.axhline(baseline, **_INPUT_STYLE)
        if xs[0] > 0 and xs[-1] >= 50 * xs[0]:
            panel.set_xscale("log")
            panel.minorticks_off()
        if len(xs) <= _MOST_TICKS:
            panel.set_xticks(xs, [f"{value:g}" for value in xs])
        panel.set(xlabel=_plain(x), ylabel=_score_name(benchmark))
        panel.label_outer()
    for panel, title in zip(axes[0], titles, strict=True):
        panel.set_title(title, fontsize=10)
    _legend(figure)
    return figure


def _draw_line(panel: Any, line: Sequence[_Point], x: str, label: str, style: Any) -> None:
    if not line:
        return
    dashes, (color, marker) = style
    xs = [point.settings[x] for point in line]
    means = [point.mean for point in line]
    label = label or _label(line[0], ["model"])
    panel.plot(xs, means, linestyle=dashes, color=color, marker=marker, markersize=4, label=label)
    lows, highs = [point.low for point in line], [point.high for point in line]
    panel.fill_between(xs, lows, highs, color=color, alpha=0.15, linewidth=0)


def _dots(points: Sequence[_Point], benchmarks: Sequence[str], varied: Sequence[str]) -> Figure:
    names = list(dict.fromkeys(["model", *varied]))
    row_of = {
        label: row for row, label in enumerate(dict.fromkeys(_label(p, names) for p in points))
    }
    if len(row_of) > MOST_POINTS:
        raise InputError(f"{len(row_of):,} jobs are too many to draw; the limit is {MOST_POINTS}")
    label_width = 0.075 * max(map(len, row_of))
    columns = min(len(benchmarks), _MOST_COLUMNS)
    rows = -(-len(benchmarks) // columns)
    width = max(3.0 + label_width / columns, 5.5 / columns)
    figure, axes = plots.panels(rows, columns, width, 0.9 + 0.27 * len(row_of), sharey=True)
    for panel, benchmark in zip(axes.flat, benchmarks, strict=False):
        shown = _on(points, benchmark)
        ys = [row_of[_label(point, names)] for point in shown]
        lows, highs = [point.low for point in shown], [point.high for point in shown]
        panel.hlines(ys, lows, highs, color=plots.COLORS[0])
        panel.plot([point.mean for point in shown], ys, "o", color=plots.COLORS[0], markersize=5)
        if (baseline := _baseline(shown)) is not None:
            panel.axvline(baseline, **_INPUT_STYLE)
        panel.set_xlabel(_score_name(benchmark))
    for panel in axes.flat[len(benchmarks) :]:
        panel.set_visible(False)
    axes[0, 0].set_yticks(range(len(row_of)), list(row_of), fontsize=9)
    axes[0, 0].set_ylim(len(row_of) - 0.5, -0.5)
    _legend(figure)
    return figure


def _legend(figure: Figure) -> None:
    """Name each line of any panel once, in as many columns as fit."""
    handles = {
        label: handle
        for panel in figure.axes
        for handle, label in zip(*panel.get_legend_handles_labels(), strict=True)
    }
    if handles:
        column_width = 0.7 + 0.075 * max(map(len, handles))
        columns = max(min(len(handles), int(figure.get_figwidth() / column_width)), 1)
        figure.set_figheight(figure.get_figheight() + 0.22 * len(handles) / columns)
        figure.legend(
            handles.values(), handles, loc="outside upper center", ncols=columns, frameon=False
        )
