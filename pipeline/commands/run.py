"""`lexspec run`: one experiment, or a sweep."""

from argparse import Namespace
from collections.abc import Sequence

from lexspec.data.base.threads import limit_threads
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.output import Output
from lexspec.pipeline.config import Files
from lexspec.pipeline.launch import Outcome, compose, launch, sweep, with_defaults
from lexspec.pipeline.render.scores import before_and_after, comparison, neighbor_table
from lexspec.pipeline.runs.experiment import result_of, run_experiment
from lexspec.pipeline.runs.provenance import model_facts
from lexspec.pipeline.runs.result import Result
from lexspec.pipeline.runs.tracking import Store
from lexspec.pipeline.terminal import UsageError, print_json, say


def main(options: Namespace) -> int:
    files = files_of(options)
    overrides = with_defaults(split_arguments(options, 0, 0, "only key=value overrides")[1], files)
    if options.multirun:
        if options.output:
            raise UsageError("-o takes one job's vectors, so it does not go with -m")
        return show_outcomes(run_jobs(sweep(overrides), files), options.json)

    config = compose(overrides, files)
    output = Output.of(options, files.vectors) if options.output else None
    with limit_threads(config.threads):
        result, vectors, model = run_experiment(config)
    if output:
        output.write(vectors, result.checksums, **model_facts(config, model))
    if options.json:
        print_json(result.to_dict())
        return 0
    counts = "{words:,} words, {synonyms:,} synonym and {antonyms:,} antonym pairs".format(
        **result.counts
    )
    print(f"{result.title} with {result.lexicon}: {counts}, {result.seconds['fit']:.1f} s\n")
    print(before_and_after(result.baseline, result.scores).terminal())
    if result.trials:
        best = " ".join(f"{name}={result.settings[0][name]}" for name in config.space)
        print(f"\nbest of {result.trials} trials: {best}")
    if result.neighbors:
        print(f"\n{neighbor_table(result.neighbors).terminal()}")
    return 0


def run_jobs(jobs: Sequence[Sequence[str]], files: Files) -> list[Outcome[Result]]:
    """Every job is checked before the first one starts."""
    configs = [compose(job, files) for job in jobs]
    store = Store(configs[0].mlflow_experiment)
    try:
        return launch(result_of, jobs, files)
    finally:
        store.close_dead_runs()  # of workers that were killed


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
    if failed := len(outcomes) - len(results):
        say(f"error: {failed} of {len(outcomes)} jobs failed")
    return int(bool(failed))
