"""`lexspec run`: one experiment, or a sweep."""

import time
import uuid
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads
from lexspec.data.encoders import encoder_kind
from lexspec.models.catalog import recommended_model
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import check_jobs, checked_output
from lexspec.pipeline.commands.show_config import show_config, show_info
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.jobs.sweeps import plan
from lexspec.pipeline.render.history import readable
from lexspec.pipeline.render.scores import (
    before_and_after,
    comparison,
    cosine_table,
    neighbor_table,
)
from lexspec.pipeline.runs.experiment import run_experiment
from lexspec.pipeline.runs.history import over_seeds
from lexspec.pipeline.runs.launch import Launcher, Outcome
from lexspec.pipeline.runs.parents import run_sweep
from lexspec.pipeline.runs.tracking import Store


def main(options: Namespace) -> int:
    files = files_of(options)
    typed = split_arguments(options, 0, 0, "only key=value overrides")[1]
    kind = encoder_kind(files.vectors) if files.vectors else "words"
    defaults = {} if kind == "words" else {"model": recommended_model(kind)}
    if (options.package or options.resolve) and not options.cfg:
        raise UsageError("--package and --resolve go with --cfg")
    planned = plan(typed, files, multirun=options.multirun, **defaults)
    if options.info:
        show_info(options.info, planned.jobs[0], files)
        return 0
    # Every job is checked before any runs.
    jobs = _on_the_same_pairs([compose(overrides, files) for overrides in planned.jobs])
    launcher = Launcher.of(planned.jobs[0], files, sweeps=True)
    check_jobs(jobs)
    if options.format and not options.output:
        raise UsageError("--format chooses the format of -o")
    if options.output and (planned.is_sweep or launcher.is_chosen):
        raise UsageError("-o takes the vectors of one job that runs here; see log_vectors=true")
    if options.cfg:
        show_config(planned, jobs, options)
    elif planned.is_sweep:
        tag = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{uuid.uuid4().hex[:4]}"
        tagged = [replace(job, sweep=tag if job.sweep is None else job.sweep) for job in jobs]
        return show_outcomes(run_sweep(launcher, tagged), options.json)
    elif launcher.is_chosen:
        outcome = _launch(launcher, jobs[0])
        if outcome.value is None:
            return 1
        show_result(jobs[0], outcome.value, options.json)
    else:
        run_here(jobs[0], options)
    return 0


def _on_the_same_pairs(jobs: Sequence[Job]) -> list[Job]:
    """If any job searches, and so reports held-out pairs, make the others report those too."""
    if all(job.search.name == "none" for job in jobs):
        return list(jobs)
    reported = [(*job.task.reported, *(job.task.reported_after_search or ())) for job in jobs]
    return [
        replace(job, task=replace(job.task, reported=tuple(dict.fromkeys(names))))
        for job, names in zip(jobs, reported, strict=True)
    ]


def _launch(launcher: Launcher, job: Job) -> Outcome[Result]:
    store = Store(job.mlflow_experiment)
    try:
        return launcher.run(run_experiment, [job])[0]
    finally:
        store.close_dead_runs()  # of a worker that was killed


def run_here(job: Job, options: Namespace) -> None:
    """Run `job` in this process, and print its result. `options` has -o, --format and --json."""
    output = checked_output(job, options.output, options.format) if options.output else None
    with limit_threads(job.threads):
        result = run_experiment(job, output)
    show_result(job, result, options.json)


def show_result(job: Job, result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    counts = "{words:,} words, {synonyms:,} synonym and {antonyms:,} antonym pairs".format(
        **result.counts
    )
    print(f"{result.title} with {result.lexicon}: {counts}, {result.seconds['fit']:.1f} s\n")
    print(before_and_after(result.baseline, result.scores).terminal())
    if result.trials:
        best = " ".join(f"{name}={result.settings[0][name]}" for name in job.space)
        print(f"\nbest of {result.trials} trials: {best}")
    if result.drift:
        print("\ndrift: " + ", ".join(f"{name} {x:.4g}" for name, x in result.drift.items()))
    if result.cosines:
        print(f"\n{cosine_table(result.cosines).terminal()}")
    # Among a task's thousand words, the nearest are mostly strangers.
    if result.neighbors and (job.all_words or "neighbors" in map(key_of, job.overrides)):
        print(f"\n{neighbor_table(result.neighbors).terminal()}")
    say(f"saved as run {result.run_id[:8]}")


def show_outcomes(outcomes: Sequence[Outcome[Result]], as_json: bool) -> int:
    results = [outcome.value for outcome in outcomes if outcome.value]
    if as_json:
        print_json(
            [
                o.value.to_dict() if o.value else {"label": o.label, "error": o.error, "scores": []}
                for o in outcomes
            ]
        )
    elif results:
        print(comparison(results).terminal())
        if len({result.seed for result in results}) > 1:
            print(f"\n{readable(over_seeds(results)).terminal()}")
    for tag in dict.fromkeys(result.sweep for result in results):
        say(f"saved as the sweep {tag}, which `lexspec results` takes")
    if failed := len(outcomes) - len(results):
        say(f"error: {failed} of {len(outcomes)} jobs failed")
    return int(bool(failed))
