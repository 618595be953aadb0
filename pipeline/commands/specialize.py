"""`lexspec specialize`: every word of a user's vectors, or their sentence encoder."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path

from lexspec.data import Vectors
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads
from lexspec.data.encoders import encoder_kind
from lexspec.data.formats.vectors.streaming import computed_once
from lexspec.data.lexicons.forms import language_of
from lexspec.data.storage.files import check_writable, write_text
from lexspec.evaluation.protocols import Benchmark
from lexspec.evaluation.texts.drift import Drift
from lexspec.models.catalog import recommended_model
from lexspec.models.protocols import relations_read
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import checked_output, local_job
from lexspec.pipeline.commands.terminal import announce
from lexspec.pipeline.fit.inputs.base import InMemory
from lexspec.pipeline.fit.inputs.encoders import EncoderInput
from lexspec.pipeline.fit.inputs.vectors import streamed_input
from lexspec.pipeline.fit.steps import Fitted, fit, prepare, write
from lexspec.pipeline.jobs.benchmarks import benchmarks_for
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.experiment import searched


def main(options: Namespace) -> None:
    (source,), typed = split_arguments(options, 1, 1, "one VECTORS, and then overrides")
    if options.on and not options.report:
        raise UsageError("--on chooses the benchmarks of --report")
    if "vocabulary=task" in typed:
        raise UsageError("this command takes every word; `lexspec run -o` takes a task's")
    kind = encoder_kind(source, whole=bool(options.synonyms))
    job = local_job(typed, files_of(options, vectors=source), model=recommended_model(kind))
    job.model.require_input("vectors", "encoder", otherwise="`lexspec train`")
    if options.save_map and job.model.input_kind != "vectors":
        raise UsageError(f"--save-map needs a method for words in model=, not {job.model.name}")
    fit_and_write(job, options, "specialize", options.report, options.save_map, options.on)


def fit_and_write(
    job: Job,
    options: Namespace,
    command: str,
    report: str | None = None,
    map_path: str | None = None,
    on: Sequence[str] = (),
) -> None:
    """Carry out `job` for a `command` that writes a result: `specialize`, `train` or `senses`.

    `options` has the flags -o, --format and --json. The page of what changed goes to `report`,
    with scores `on` those benchmarks, and the map for new words goes to `map_path`.
    """
    others = {"--report": report, "--save-map": map_path}
    output = checked_output(job, options.output, getattr(options, "format", None), others, on)
    for path in filter(None, others.values()):
        check_writable(Path(path))
    benchmarks = benchmarks_for(on, job.files.encoding, config_dir=job.files.config_dir)
    # These ways of scoring need the whole matrix in memory.
    scores_all = report and (benchmarks or job.task.compose or job.task.unknown != "skip")
    with limit_threads(job.threads), ExitStack() as stack:
        streamed = None if scores_all else stack.enter_context(streamed_input(job, output))
        prepared = searched(prepare(job, InMemory(data=streamed)))
        fitted = fit(prepared, with_map=bool(map_path), will_write=True)
        if report and streamed is not None:
            stored = stack.enter_context(computed_once(fitted.result, output.path))
            fitted = replace(fitted, result=stored)
        summary = write(fitted, output, command)
        if fitted.word_map and map_path:
            fitted.word_map.save(map_path)
        if drift := prepared.input.drift(fitted.result):
            say(drift.line())
            summary["drift"] = asdict(drift)
        if report:
            write_text(Path(report), _report_page(fitted, drift, benchmarks))
    # The job and the full lists of terms are long, and the record holds them.
    del summary["job"]
    summary["coverage"] = [each.summary() for each in prepared.coverage]
    announce(summary, options.json)


def _report_page(fitted: Fitted, drift: Drift | None, benchmarks: list[Benchmark]) -> str:
    from lexspec.pipeline.render.change_report import change_report
    from lexspec.pipeline.render.encoder_report import encoder_report

    prepared, after = fitted.prepared, fitted.result
    job, before, lexicon = prepared.job, prepared.input.reference, prepared.lexicon
    title = f"{Path(job.source).name}, specialized with {job.model.title}"
    if not isinstance(before, Vectors):
        assert isinstance(prepared.input, EncoderInput) and before is not None and drift
        keep = prepared.input.keep
        return encoder_report(
            title, before, after, lexicon, keep, drift, benchmarks, job.settings()
        )
    if not benchmarks and language_of(before.words) == "en":
        benchmarks = benchmarks_for(["simlex"])
    return change_report(
        title,
        before,
        after,
        lexicon,
        prepared.coverage,
        benchmarks,
        job.settings(),
        job.task.options(),
        relations_read(fitted.model),
    )
