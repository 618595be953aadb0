"""From a command's arguments to its job."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import UsageError, warn
from lexspec.data.encoders import encoder_kind
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.storage.distinct import check_distinct
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.benchmarks import benchmark_locations
from lexspec.pipeline.jobs.composing import compose, with_defaults
from lexspec.pipeline.jobs.defaults import default_model
from lexspec.pipeline.jobs.effects import without_effect
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job, model_keys
from lexspec.pipeline.runs.launch import Launcher

_WORD_FILES = (".txt", ".vec", ".bin", ".npz", ".safetensors", ".kv", ".gz", ".bz2", ".xz")


def model_for(
    files: Files, typed: Sequence[str], for_words: str, output: str | None, format: str | None
) -> str:
    """The default for the input's kind. A static model asked for as word vectors is words."""
    kind = encoder_kind(files.vectors) if files.vectors else "words"
    as_words = format != "static" if format else Path(output or "").suffix in _WORD_FILES
    if kind == "static" and (as_words or files.limit):
        return for_words
    return default_model(kind, for_words, model_keys(typed) - {"space"})


def local_job(typed: Sequence[str], files: Files, *, senses: bool = False, **defaults: str) -> Job:
    """For a command that runs here, and tracks nothing unless it searches."""
    overrides = with_defaults(typed, files, **defaults)
    job = compose(overrides, files)
    if Launcher.of(overrides, files).is_chosen:
        raise UsageError("this command runs here, and takes no launcher; `lexspec run` does")
    report_idle_settings([job], tracked=False, senses=senses)
    return job


def report_idle_settings(
    jobs: Iterable[Job], *, tracked: bool = True, senses: bool = False
) -> None:
    found = (line for job in jobs for line in without_effect(job, tracked=tracked, senses=senses))
    for sentence in dict.fromkeys(found):
        warn(sentence)


def input_paths(files: Files, benchmarks: Iterable[str] = ()) -> dict[str, Any]:
    """By what the user calls them, for `check_distinct`."""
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
    """Refused now if it, or one of the `others`, would cost an input. Whole vectors may replace
    their own file."""
    on = benchmark_locations(list(benchmarks), job.files.config_dir)
    whole = job.all_words and not job.model.trains
    check_distinct(
        {"-o": path, **(others or {})},
        input_paths(job.files, [*job.task.files, *map(str, on)]),
        may_replace={"-o": "VECTORS"} if whole else {},
    )
    if not job.model.takes:
        output = Output.at(path, format, job.files.vectors, job.files.limit)
        if output.keeps_model and not whole:
            raise UsageError("a model's folder needs all of its words: add vocabulary=all")
        if output.format == "static" and job.files.add_missing:
            raise UsageError(f"model={job.model.name} cannot add tokens; teach_static does")
        return output
    kind = encoder_kind(job.source)
    if format not in (None, kind) or (Path(path).suffix in _WORD_FILES and not Path(path).is_dir()):
        raise UsageError(f"model={job.model.name} writes a {kind} model: give -o a folder")
    return Output.for_model(path, job.source, kind)


def write_output(output: Output, job: Job, result: Any, /, **facts: Any) -> dict[str, Any]:
    """Vectors or an encoder, with their record."""
    if job.model.takes:
        return output.write_model(result.save, job.inputs, **facts)
    return output.write(result, job.inputs, **facts)


def briefly(summary: Mapping[str, Any]) -> dict[str, Any]:
    """For --json: without the job and the full lists of terms, which the record holds."""
    reports = [Coverage(**report).summary() for report in summary["coverage"]]
    return {**{key: summary[key] for key in summary if key != "job"}, "coverage": reports}
