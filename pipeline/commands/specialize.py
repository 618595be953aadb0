"""`lexspec specialize`: every word of a user's vectors."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from lexspec.data.base.files import check_writable, write_text
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import RECOMMENDED_MODEL
from lexspec.models.mapping import specialize_and_map
from lexspec.pipeline.api import benchmarks_for
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.output import Output, announce
from lexspec.pipeline.launch import compose, with_defaults
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.provenance import input_checksums, model_facts
from lexspec.pipeline.terminal import UsageError


def main(options: Namespace) -> None:
    (source,), typed = split_arguments(options, 1, 1, "one VECTORS, and then overrides")
    if options.on and not options.report:
        raise UsageError("--on chooses the benchmarks of --report")
    files = files_of(options, vectors=source)
    config = compose(
        with_defaults([*typed, "vocabulary=all"], files, model=RECOMMENDED_MODEL), files
    )
    stages.require_kind(config, trains=False)
    output = Output.of(options, source)
    for path in filter(None, (options.report, options.save_map)):
        check_writable(Path(path))
    benchmarks = (
        benchmarks_for(options.on or ["simlex", "ws353"], files.encoding) if options.report else []
    )

    with limit_threads(config.threads):
        parts, before = stages.read_lexicons(config), stages.input_vectors(config)
        checksums = input_checksums(config)
        lexicon, reports = stages.reported_constraints(config, parts, before.words)
        model = stages.chosen_model(config)
        if options.save_map:
            after, word_map = specialize_and_map(model, before, lexicon)
            word_map.save(options.save_map)
        else:
            after = model.specialize(before, lexicon)
        facts = {**model_facts(config, model), "coverage": list(map(asdict, reports))}
        summary = output.write(after, checksums, **facts)
        if options.report:
            from lexspec.pipeline.render.change_report import change_report

            heading = f"{Path(source).name}, specialized with {config.model.title}"
            page = change_report(
                heading, before, after, lexicon, reports, benchmarks, asdict(model)
            )
            write_text(Path(options.report), page)
    announce(summary, options.json)
