"""`lexspec count`: save a corpus's counts, with `corpus.shards` as separate jobs."""

from argparse import Namespace
from dataclasses import replace

from lexspec.data import InputError
from lexspec.data.base.errors import UsageError
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import recommended_model
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import check_jobs
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.fit.inputs.corpora import open_corpus
from lexspec.pipeline.jobs.composing import compose, with_defaults
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.launch import Launcher


def main(options: Namespace) -> None:
    paths, typed = split_arguments(options, 1, None, "one CORPUS or more, and then overrides")
    files = files_of(options, corpus=paths)
    overrides = with_defaults(typed, files, model=recommended_model("corpus"))
    job = compose(overrides, files)
    launcher = Launcher.of(overrides, files)
    job.model.require_input("corpus", otherwise="`lexspec specialize`")
    check_jobs([job], tracked=False)
    corpus = open_corpus(job)
    window = job.settings()["window"]
    shards = job.corpus.shards
    if launcher.is_chosen and shards == 1:
        raise UsageError("a launcher runs the jobs of corpus.shards, so set that above 1")
    with limit_threads(job.threads):
        tokens = corpus.tokens  # every shard needs the whole corpus's vocabulary
        if shards > 1 and not corpus.is_counted(window):
            jobs = [replace(job, corpus=replace(job.corpus, shard=n)) for n in range(shards)]
            if failed := [o for o in launcher.run(_count_shard, jobs) if o.error]:
                raise InputError(f"{len(failed)} of {shards} shards failed; the others are kept")
        counts = corpus.count(window, shards)
    summary = {
        "tokens": tokens.total,
        "words": len(tokens.words),
        "nonzeros": counts.nonzeros(),
        "folder": str(counts.folder),
    }
    if options.json:
        print_json(summary)
    else:
        print(
            "{tokens:,} tokens, {words:,} words, {nonzeros:,} nonzeros, in {folder}".format(
                **summary
            )
        )


def _count_shard(job: Job) -> None:
    window = job.settings()["window"]
    open_corpus(job).count_shard(window, job.corpus.shard, job.corpus.shards)
