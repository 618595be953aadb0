"""From a command's arguments to its job, and the checks that come before any work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexspec.data.base.errors import UsageError, warn
from lexspec.data.storage.distinct import check_distinct
from lexspec.pipeline.fit.effects import without_effect
from lexspec.pipeline.fit.inputs import input_class
from lexspec.pipeline.fit.inputs.base import InMemory
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.benchmarks import benchmark_locations
from lexspec.pipeline.jobs.composing import compose, with_defaults
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.launch import Launcher


def local_job(typed: Sequence[str], files: Files, *, senses: bool = False, **defaults: str) -> Job:
    """Return the job of a command that takes every word, and runs in this process.

    `typed` are the user's overrides, and `defaults` the command's. `senses` asks for sense vectors.
    """
    overrides = with_defaults([*typed, "vocabulary=all"], files, **defaults)
    job = replace(compose(overrides, files), senses=senses)
    if Launcher.of(overrides, files).is_chosen:
        raise UsageError("this command runs here, and takes no launcher; `lexspec run` does")
    check_jobs([job], tracked=False)
    return job


def check_jobs(jobs: Sequence[Job], *, tracked: bool = True) -> None:
    """Refuse any of `jobs` whose input does not suit its method, and warn of settings that have no
    effect. Jobs that are not `tracked` use fewer settings."""
    for job in jobs:
        input_class(job).check(job, InMemory())
    sentences = (line for job in jobs for line in without_effect(job, tracked=tracked))
    for sentence in dict.fromkeys(sentences):
        warn(sentence)


def input_paths(files: Files, benchmarks: Iterable[str] = ()) -> dict[str, Any]:
    """Return the paths in `files` and `benchmarks`, under the names that messages use."""
    flags = ("corpus", "synonyms", "antonyms", "relations", "keep")
    named = {f"--{flag}": getattr(files, flag) for flag in flags}
    return {"VECTORS": files.vectors, **named, "a benchmark": list(benchmarks)}


def checked_output(
    job: Job,
    path: str,
    format: str | None,
    others: Mapping[str, str | None] | None = None,
    benchmarks: Iterable[str] = (),
) -> Output:
    """Return the output of `job` at `path`, in that `format`.

    It is refused if it or one of the `others` would overwrite an input, such as the `benchmarks`.
    Only a whole vocabulary may replace the file that it came from.
    """
    on = benchmark_locations(list(benchmarks), job.files.config_dir)
    in_place = job.all_words and not job.uses_corpus and not job.senses
    check_distinct(
        {"-o": path, **(others or {})},
        input_paths(job.files, [*job.task.files, *map(str, on)]),
        may_replace={"-o": "VECTORS"} if in_place else {},
    )
    return input_class(job).output(job, path, format)
