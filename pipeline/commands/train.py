"""`lexspec train`: vectors from text and a lexicon."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from lexspec.data import Vectors
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import briefly, checked_output, local_job
from lexspec.pipeline.commands.terminal import announce
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.record import model_facts
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.experiment import searched
from lexspec.pipeline.runs.supervised import train


def main(options: Namespace) -> None:
    paths, typed = split_arguments(options, 1, None, "one CORPUS or more, and then overrides")
    job = local_job(
        [*typed, "vocabulary=all"], files_of(options, corpus=paths), model="joint_glove"
    )
    stages.require_kind(job, trains=True)
    carry_out(job, options)


def carry_out(job: Job, options: Namespace) -> None:
    """`options` has the flags -o, --format and --json."""
    output = checked_output(job, options.output, options.format)
    summary: dict[str, Any] = {}
    with limit_threads(job.threads):
        parts = stages.read_lexicons(job)
        corpus = stages.open_corpus(job)
        tokens = corpus.tokens
        say(f"{tokens.total:,} tokens; {len(tokens.words):,} words are frequent enough")
        lexicon, reports = stages.reported_constraints(job, parts, tokens.words)
        job = searched(job)
        facts = {**model_facts(job, "train"), "corpus": asdict(job.corpus)}
        facts["coverage"] = list(map(asdict, reports))

        def deliver(vectors: Vectors) -> None:
            summary.update(output.write(vectors, job.inputs, **facts))

        train(job.build_model(), corpus, lexicon, job.model.code, job.fresh, deliver=deliver)
    announce(briefly(summary), options.json)
