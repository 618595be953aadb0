"""`lexspec specialize` for a static model or a transformer."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexspec.data.base.messages import say
from lexspec.data.storage.files import write_text
from lexspec.evaluation.protocols import Benchmark
from lexspec.pipeline.commands.jobs import write_output
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.record import model_facts
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.teaching import Teaching


def specialize_encoder(
    job: Job, output: Output, report: str | None, benchmarks: list[Benchmark]
) -> dict[str, Any]:
    parts = stages.read_lexicons(job)
    subject = Teaching.of(job, parts)
    lexicon, reports = stages.reported_constraints(job, parts, subject.words)
    facts = {**model_facts(job, "specialize"), "coverage": list(map(asdict, reports))}
    summary: dict[str, Any] = {}

    def deliver(after: Any) -> None:
        summary.update(write_output(output, job, after, **facts))

    after = subject.fit(job.build_model(), lexicon, None, deliver)
    drift = subject.drift(after)
    say(drift.line())
    if report:
        from lexspec.pipeline.render.encoder_report import encoder_report

        title = f"{Path(job.source).name}, specialized with {job.model.name}"
        before = subject.reference
        page = encoder_report(title, before, after, lexicon, drift, benchmarks, job.settings())
        write_text(Path(report), page)
    return {**summary, "drift": asdict(drift)}
