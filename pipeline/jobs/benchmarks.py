"""Scoring outside a run: benchmarks by the names that users type."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lexspec.data.base.errors import warn
from lexspec.evaluation.benchmarks import load_benchmarks
from lexspec.evaluation.protocols import Benchmark
from lexspec.pipeline.jobs.resolve import task_content, task_files, with_own_files

_SCORING_KEYS = {"unknown", "protocol", "scorer", "analogy_case", "compose", "encoding"}


def benchmarks_for(
    names: Sequence[str | Path],
    encoding: str = "utf-8",
    *,
    config_dir: str | None = None,
    columns: str | Mapping[str, str] | None = None,
) -> list[Benchmark]:
    """Load `names`. Each is a benchmark, a task, or a user's own file or folder."""
    locations = benchmark_locations(names, config_dir)
    return list(load_benchmarks(locations, encoding, columns=columns).values())


def benchmark_locations(names: Sequence[str | Path], config_dir: str | None) -> list[str | Path]:
    """Replace each task in `names` with the benchmarks that it reports."""
    expanded: list[str | Path] = []
    for name in names:
        if name in task_files(config_dir) and name != "hyperlex":
            task = with_own_files(task_content(str(name), config_dir), config_dir)
            for key in task.keys() & _SCORING_KEYS:
                warn(f"`{key}` in the task {name} has no effect here; give it as a flag")
            expanded += task.get("reported", ())
        else:
            expanded.append(name)
    return expanded
