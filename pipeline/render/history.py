"""Past runs as tables: tidy, or with a column for each benchmark, as a paper prints them."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexspec.evaluation.words.harm import LOWER_IS_BETTER
from lexspec.pipeline.render.scores import metrics_text
from lexspec.pipeline.render.table import Cell, Table

Rows = Sequence[Mapping[str, Any]]

_SPREAD = "the sample standard deviation"


def tidy(rows: Rows) -> Table:
    """Return `rows` as they are, with a column for each key."""
    caption = f"std: {_SPREAD} over seeds. baseline: the input's score." if "std" in rows[0] else ""
    return Table(list(rows[0]), [list(row.values()) for row in rows], caption)


def readable(rows: Rows) -> Table:
    """Return `tidy(rows)`, with scores to one decimal and settings as they were typed."""
    names = list(rows[0])
    settings = names[: names.index("benchmark")]
    shown = [
        {name: f"{row[name]:.1f}" if type(row[name]) is float else row[name] for name in names}
        | {name: _text(row[name]) for name in settings}
        for row in rows
    ]
    return tidy(shown)


def for_print(rows: Rows, metrics: Mapping[str, str] | None = None) -> Table:
    """Turn the rows of `over_seeds` into a table with a column for each benchmark.
    The caption names the settings that all jobs share, and each benchmark's entry in `metrics`."""
    names = list(rows[0])[: list(rows[0]).index("benchmark")]
    varied = [name for name in names if name == "model" or len({r[name] for r in rows}) > 1]
    benchmarks = list(dict.fromkeys(row["benchmark"] for row in rows))
    jobs: dict[tuple[Any, ...], dict[str, str]] = {}
    for row in rows:
        jobs.setdefault(tuple(row[name] for name in varied), {})[row["benchmark"]] = _score(row)
    cells: list[list[Cell]] = [
        [*map(_text, job), *map(scores.get, benchmarks)] for job, scores in jobs.items()
    ]
    shared = ", ".join(f"{name}={rows[0][name]}" for name in names if name not in varied)
    seeds = " or ".join(map(str, sorted({row["seeds"] for row in rows})))
    covered = dict.fromkeys(f"{r['benchmark']} {r['covered']:,}/{r['total']:,}" for r in rows)
    spread = "one seed each" if seeds == "1" else f"the mean of {seeds} seeds ± {_SPREAD}"
    named = metrics_text(metrics or {})
    caption = [f"Scores times 100: {spread}.", named and f"Metric: {named}."]
    caption += [shared and f"With {shared}.", f"Covered: {', '.join(covered)}."]
    table = Table([*varied, *benchmarks], cells, " ".join(filter(None, caption)))
    return table.with_best_of(benchmarks, lowest=LOWER_IS_BETTER)


def _text(value: Any) -> str | None:
    return None if value is None else str(value)


def _score(row: Mapping[str, Any]) -> str:
    if row["mean"] is None:
        return "-"
    return f"{row['mean']:.1f}" + ("" if row["std"] is None else f" ± {row['std']:.1f}")
