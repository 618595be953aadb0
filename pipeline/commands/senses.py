"""`lexspec senses`: a vector for each sense of each word."""

from argparse import Namespace

from lexspec.data.base.errors import UsageError
from lexspec.models.catalog import recommended_model
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import local_job
from lexspec.pipeline.commands.specialize import fit_and_write


def main(options: Namespace) -> None:
    sources, typed = split_arguments(options, 0, 1, "one VECTORS, and then overrides")
    files = files_of(options, vectors=sources[0] if sources else None)
    model = recommended_model("senses_from_words" if sources else "senses_from_corpus")
    if not sources and not options.corpus and f"model={model}" not in typed:
        raise UsageError("give VECTORS to split into senses, or --corpus PATH to learn them from")
    fit_and_write(local_job(typed, files, senses=True, model=model), options, "senses")
