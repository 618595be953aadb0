"""Past runs, read from their folders, and summed up over seeds."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from lexspec.data.base.errors import InputError, unknown_name, warn
from lexspec.data.storage.files import atomic_path, write_text
from lexspec.pipeline.jobs.job import BESIDE_THE_RESULT, values_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.history import for_print, readable, tidy
from lexspec.pipeline.runs.store_access import OUTPUTS

TABLE_SUFFIXES = (".csv", ".tex", ".md")
FIGURE_SUFFIXES = (".png", ".pdf")

# These have a column of their own, or change no score.
_NO_COLUMN = ("model", "lexicon", "task", "seed", "baseline", "search.storage", *BESIDE_THE_RESULT)


def past_results(sweep: str | None = None, folder: Path = OUTPUTS) -> list[Result]:
    """Return the finished runs under `folder`, oldest first. `sweep` narrows them to one sweep:
    it is a tag, the start of one, or `last`."""
    results = []
    for path in sorted((folder / "runs").glob("*/result.json")):
        try:
            results.append(Result.load(path))
        except InputError as error:
            warn(f"skipped a run: {error}")
    results.sort(key=lambda result: result.finished)
    if not results:
        raise InputError(f"{folder / 'runs'} holds no finished run; `lexspec run` makes one")
    if sweep is None:
        return results
    tags = list(dict.fromkeys(result.sweep for result in reversed(results) if result.sweep))
    chosen = tags[:1] if sweep == "last" else [tag for tag in tags if tag.startswith(sweep)]
    chosen = [sweep] if sweep in tags else chosen
    if len(chosen) != 1:
        raise unknown_name("sweep", sweep, chosen or tags)
    return [result for result in results if result.sweep == chosen[0]]


def _described(results: Sequence[Result]) -> list[dict[str, Any]]:
    """Return, for each run, the columns that say which job it is."""
    typed = [values_of(result.overrides) for result in results]
    keys = dict.fromkeys(key for each in typed for key in each if _has_column(key))
    described = [
        {"model": result.model, "lexicon": result.lexicon, "task": result.task}
        | {key: _value(each.get(key)) for key in keys}
        for result, each in zip(results, typed, strict=True)
    ]
    looks = [tuple(each.values()) for each in described]
    groups = [result.group for result in results]
    if len(set(zip(looks, groups, strict=True))) > len(set(looks)):  # other files, or other code
        return [each | {"job": group[:8]} for each, group in zip(described, groups, strict=True)]
    return described


def _has_column(key: str) -> bool:
    return key not in _NO_COLUMN and not key.startswith("tags.")


def _value(text: str | None) -> Any:
    for kind in (int, float):
        try:
            return kind(text or "")
        except ValueError:
            continue
    return text


def each_run(results: Sequence[Result]) -> list[dict[str, Any]]:
    """Return a row for each run and benchmark."""
    rows = []
    for result, columns in zip(results, _described(results), strict=True):
        before = {score.benchmark: score.value for score in result.baseline}
        for score in result.scores:
            low, high = score.interval or (None, None)
            rows.append(
                {"run_id": result.run_id, "sweep": result.sweep, **columns, "seed": result.seed}
                | {"benchmark": score.benchmark, "value": score.value, "low": low, "high": high}
                | {"baseline": before.get(score.benchmark)}
                | {"covered": score.covered, "total": score.total}
            )
    return rows


def over_seeds(results: Sequence[Result]) -> list[dict[str, Any]]:
    """Return a row for each job and benchmark. A seed that ran twice counts as it last ran."""
    groups: dict[tuple[Any, ...], dict[int, dict[str, Any]]] = {}
    names = [*_described(results)[0], "benchmark"]
    for row in each_run(results):
        groups.setdefault(tuple(row[name] for name in names), {})[row["seed"]] = row
    rows = []
    for key, by_seed in groups.items():
        runs = list(by_seed.values())
        values = _known(run["value"] for run in runs)
        baselines = _known(run["baseline"] for run in runs)
        rows.append(
            dict(zip(names, key, strict=True))
            | {"mean": fmean(values) if values else None}
            | {"std": stdev(values) if len(values) > 1 else None, "seeds": len(runs)}
            | {"baseline": fmean(baselines) if baselines else None}
            | {"covered": min(run["covered"] for run in runs), "total": runs[0]["total"]}
        )
    return rows


def save_results(results: Sequence[Result], path: Path, *, each: bool = False) -> None:
    """Write the table or figure that the suffix of `path` asks for. With `each`, a table has a
    row for each run, and not the mean over seeds."""
    if path.suffix in FIGURE_SUFFIXES:
        from lexspec.pipeline.render.page import image_bytes  # Matplotlib is slow to load
        from lexspec.pipeline.render.sweep_plot import sweep_figure

        image = image_bytes(sweep_figure(each_run(results)), path.suffix.removeprefix("."))
        with atomic_path(path) as temporary:
            temporary.write_bytes(image)
        return
    rows = each_run(results) if each else over_seeds(results)
    if path.suffix == ".csv":
        write_text(path, tidy(rows).csv())
        return
    metrics = {score.benchmark: score.metric for run in results for score in run.scores}
    table = readable(rows) if each else for_print(rows, metrics)
    write_text(path, table.latex(label=path.stem) if path.suffix == ".tex" else table.markdown())


def _known(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None]
