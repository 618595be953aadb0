"""`lexspec results`: past runs as one table or figure."""

from argparse import Namespace
from pathlib import Path

from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.storage.files import check_writable
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.history import readable
from lexspec.pipeline.runs.history import (
    FIGURE_SUFFIXES,
    TABLE_SUFFIXES,
    each_run,
    over_seeds,
    past_results,
    save_results,
)


def main(options: Namespace) -> None:
    sweeps = plain_arguments(options, 0, 1, "at most one SWEEP")
    path = Path(options.output) if options.output else None
    if path:
        if path.suffix not in TABLE_SUFFIXES + FIGURE_SUFFIXES:
            raise UsageError(f"{path} must end in .csv, .tex, .md, .png or .pdf")
        if options.each and path.suffix in FIGURE_SUFFIXES:
            raise UsageError("--each is for tables; a figure shows the mean over seeds")
        check_writable(path)
    results = past_results(sweeps[0] if sweeps else None)
    rows = each_run(results) if options.each else over_seeds(results)
    if path:
        save_results(results, path, each=options.each)
    if options.json:
        print_json(rows)
    elif path:
        print(f"wrote {path}: {len(results):,} runs")
    else:
        print(readable(rows).terminal())
    tags = list(dict.fromkeys(result.sweep for result in results if result.sweep))
    if not sweeps and tags:
        say(f"these are all runs; the latest sweeps are {', '.join(tags[-3:])}")
