"""Figures in one style. They are built without pyplot, so no window or backend is involved."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # Okabe and Ito's


def panels(
    rows: int, columns: int, width: float = 3.4, height: float = 2.7, **shared: Any
) -> tuple[Figure, Any]:
    """Return a figure and its grid of panels, each `width` by `height` inches."""
    figure = Figure(figsize=(width * columns, height * rows + 0.4), layout="constrained")
    axes = figure.subplots(rows, columns, squeeze=False, **shared)
    for panel in axes.flat:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="#e7eaef")
        panel.set_axisbelow(True)
    return figure, axes


def shared_legend(figure: Figure) -> None:
    """Put the first panel's legend above the whole figure."""
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels), frameon=False)


def levels(panel: Any, values: Mapping[str, float]) -> None:
    """Draw a line across `panel` for each of `values`, and name it in a legend above."""
    for (label, value), dashes in zip(values.items(), ("--", ":"), strict=False):
        text = f"{label}: {value:.1f}"
        panel.axhline(value, color="#566070", linestyle=dashes, linewidth=1, label=text)
    shared_legend(panel.figure)


def labeled_points(panel: Any, points: Mapping[str, tuple[float, float]]) -> None:
    """Draw `points`, each with its label in the first free spot beside it. Set the scales first."""
    panel.scatter(*zip(*points.values(), strict=True), color=COLORS[0], zorder=3)
    panel.margins(0.15)
    panel.figure.draw_without_rendering()
    dots = [panel.transData.transform(point) for point in points.values()]
    taken: list[Any] = []
    spots = [(side, lift) for lift in (0, 9, -9, 18, -18, 27, -27, 36, -36) for side in (1, -1)]
    for label, point in points.items():
        for side, lift in spots:
            line = (
                {"arrowstyle": "-", "color": "#8d97a5", "linewidth": 0.5} if abs(lift) > 9 else None
            )
            style = {"fontsize": 8, "va": "center", "ha": "left" if side > 0 else "right"}
            text = panel.annotate(
                label, point, (7 * side, lift), textcoords="offset points", **style
            )
            box = text.get_window_extent().padded(1.5)
            text.remove()
            if not any(map(box.overlaps, taken)) and not box.padded(2).count_contains(dots):
                break
        panel.annotate(
            label, point, (7 * side, lift), textcoords="offset points", arrowprops=line, **style
        )
        taken.append(box)
