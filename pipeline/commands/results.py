"""`lexspec results`: past runs as one table."""

from argparse import Namespace
from pathlib import Path

from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.storage.files import check_writable, write_text
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.history import for_print, readable, tidy
from lexspec.pipeline.runs.history import each_run, over_seeds, past_results


def main(options: Namespace) -> None:
    sweeps = plain_arguments(options, 0, 1, "at most one SWEEP")
    path = Path(options.output) if options.output else None
    if path:
        if path.suffix not in (".csv", ".tex", ".md"):
            raise UsageError(f"{path} must end in .csv, .tex or .md")
        check_writable(path)
    results = past_results(sweeps[0] if sweeps else None)
    rows = each_run(results) if options.each else over_seeds(results)
    if path and path.suffix == ".csv":
        write_text(path, tidy(rows).csv())
    elif path:
        metrics = {score.benchmark: score.metric for run in results for score in run.scores}
        table = readable(rows) if options.each else for_print(rows, metrics)
        write_text(
            path, table.latex(label=path.stem) if path.suffix == ".tex" else table.markdown()
        )
    if options.json:
        print_json(rows)
    elif path:
        print(f"wrote {path}: {len(results):,} runs")
    else:
        print(readable(rows).terminal())
    tags = list(dict.fromkeys(result.sweep for result in results if result.sweep))
    if not sweeps and tags:
        say(f"these are all runs; the latest sweeps are {', '.join(tags[-3:])}")
