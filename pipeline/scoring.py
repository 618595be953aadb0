"""Scoring outside a run: benchmarks by the names that users type."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from lexspec.evaluation.benchmarks import load_benchmarks
from lexspec.evaluation.protocols import Benchmark
from lexspec.pipeline.jobs.resolve import task_files, with_own_files


def benchmarks_for(
    names: Sequence[str | Path],
    encoding: str = "utf-8",
    *,
    config_dir: str | None = None,
    columns: str | Mapping[str, str] | None = None,
) -> list[Benchmark]:
    """Each name is a benchmark's, a task's, or that of a user's own file or folder."""
    tasks = task_files(config_dir)
    expanded: list[str | Path] = []
    for name in names:
        if name in tasks and name != "hyperlex":
            task = yaml.safe_load(tasks[str(name)].read_text("utf-8-sig"))
            expanded += with_own_files(task, config_dir)["reported"]
        else:
            expanded.append(name)
    return list(load_benchmarks(expanded, encoding, columns=columns).values())
