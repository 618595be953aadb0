"""`lexspec senses`: a vector for each sense of each word."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import UsageError
from lexspec.data.base.threads import limit_threads
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.senses.files import check_sense_path, save_senses
from lexspec.data.senses.vectors import SenseVectors
from lexspec.data.storage.distinct import check_distinct
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import briefly, input_paths, local_job
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.record import model_facts, write_record
from lexspec.pipeline.runs.experiment import searched
from lexspec.pipeline.runs.senses import fit_senses, require_senses


def main(options: Namespace) -> None:
    sources, typed = split_arguments(options, 0, 1, "one VECTORS, and then overrides")
    if not sources and not options.corpus and "model=sensembed" not in typed:
        raise UsageError("give VECTORS to split into senses, or --corpus PATH to learn them from")
    files = files_of(options, vectors=sources[0] if sources else None)
    model = "sense_network" if sources else "sensembed"
    carry_out(local_job([*typed, "vocabulary=all"], files, senses=True, model=model), options)


def carry_out(job: Job, options: Namespace) -> None:
    """`options` has the flags -o and --json."""
    require_senses(job)
    if getattr(options, "format", None) not in (None, "npz"):
        raise UsageError("sense vectors have one format, npz")
    path = Path(options.output)
    check_distinct({"-o": path}, input_paths(job.files))
    check_sense_path(path)
    summary: dict[str, Any] = {}

    def deliver(senses: SenseVectors, reports: list[Coverage]) -> None:
        save_senses(senses, path)
        count, dimensions = senses.matrix.shape
        summary.update(senses=count, words=len(senses.words), dimensions=dimensions)
        summary.update(model_facts(job, "senses"), coverage=list(map(asdict, reports)))
        write_record(path, job.inputs, **summary)

    with limit_threads(job.threads):
        job = searched(job)
        fit_senses(job, deliver)
    if options.json:
        print_json({"output": str(path), **briefly(summary)})
    else:
        sizes = "{senses:,} senses of {words:,} words, {dimensions} dimensions".format(**summary)
        print(f"wrote {path}: {sizes}")
