"""`lexspec specialize`: every word of a user's vectors, or their sentence encoder."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from lexspec.data import Vectors
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads
from lexspec.data.formats.vectors.streaming import computed_once
from lexspec.data.lexicons.forms import language_of
from lexspec.data.loading import streamed_vectors
from lexspec.data.storage.files import check_writable, write_text
from lexspec.evaluation.protocols import Benchmark
from lexspec.models.base.reads import relations_read
from lexspec.models.catalog import RECOMMENDED_MODEL
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import briefly, checked_output, local_job, model_for
from lexspec.pipeline.commands.specialize_encoder import specialize_encoder
from lexspec.pipeline.commands.terminal import announce
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.benchmarks import benchmarks_for
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.record import model_facts
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.experiment import searched
from lexspec.pipeline.runs.whole import Specialized, specialize_whole, streams


def main(options: Namespace) -> None:
    (source,), typed = split_arguments(options, 1, 1, "one VECTORS, and then overrides")
    if options.on and not options.report:
        raise UsageError("--on chooses the benchmarks of --report")
    if "vocabulary=task" in typed:
        raise UsageError("this command takes every word; `lexspec run -o` takes a task's")
    files = files_of(options, vectors=source)
    model = RECOMMENDED_MODEL
    if not options.save_map:
        model = model_for(files, typed, model, options.output, options.format)
    job = local_job([*typed, "vocabulary=all"], files, model=model)
    stages.require_kind(job, trains=False)
    carry_out(job, options, options.report, options.save_map, options.on)


def carry_out(
    job: Job, options: Namespace, report: str | None, map_path: str | None, on: list[str]
) -> None:
    """`options` has the flags -o, --format and --json."""
    others = {"--report": report, "--save-map": map_path}
    output = checked_output(job, options.output, options.format, others, on)
    for path in filter(None, others.values()):
        check_writable(Path(path))
    if job.model.takes and map_path:
        raise UsageError("--save-map is for word vectors; an encoder takes any text as it is")
    benchmarks = benchmarks_for(on, job.files.encoding, config_dir=job.files.config_dir)
    with limit_threads(job.threads):
        job = searched(job)
        if job.model.takes:
            summary = specialize_encoder(job, output, report, benchmarks)
        else:
            summary = _specialize_words(job, output, report, map_path, benchmarks)
    announce(briefly(summary), options.json)


def _specialize_words(
    job: Job, output: Output, report: str | None, map_path: str | None, benchmarks: list[Benchmark]
) -> dict[str, Any]:
    parts = stages.read_lexicons(job)
    options = job.task.options()
    # These ways of scoring need the whole matrix.
    scores_all = report and (benchmarks or options.compose or options.unknown != "skip")
    with ExitStack() as stack:
        if output.streams and streams(job) and not scores_all:
            reading = {
                key: getattr(job.files, key) for key in ("limit", "encoding", "trust_pickle")
            }
            before = stack.enter_context(streamed_vectors(job.source, output.path, **reading))
        else:
            before = stages.input_vectors(job)
        done = specialize_whole(job, before, parts, say, with_map=bool(map_path))
        if report:
            after = stack.enter_context(computed_once(done.vectors, output.path))
            done = replace(done, vectors=after)
        facts = {**model_facts(job, "specialize"), "coverage": list(map(asdict, done.reports))}
        summary = output.write(done.vectors, job.inputs, **facts)
        if done.word_map and map_path:
            done.word_map.save(map_path)
        if report:
            write_text(Path(report), _report_page(job, before, done, benchmarks))
    return summary


def _report_page(job: Job, before: Vectors, done: Specialized, benchmarks: list[Benchmark]) -> str:
    from lexspec.pipeline.render.change_report import change_report

    heading = f"{Path(job.source).name}, specialized with {job.model.title}"
    if not benchmarks and language_of(before.words) == "en":
        benchmarks = benchmarks_for(["simlex"])
    shown = (done.vectors, done.lexicon, done.reports, benchmarks, job.settings())
    options = job.task.options()
    return change_report(heading, before, *shown, options, relations_read(job.build_model()), say)
