"""`lexspec train`: vectors from text and a lexicon."""

from argparse import Namespace

from lexspec.models.catalog import recommended_model
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import local_job
from lexspec.pipeline.commands.specialize import fit_and_write


def main(options: Namespace) -> None:
    paths, typed = split_arguments(options, 1, None, "one CORPUS or more, and then overrides")
    job = local_job(typed, files_of(options, corpus=paths), model=recommended_model("corpus"))
    job.model.require_input("corpus", otherwise="`lexspec specialize`")
    fit_and_write(job, options, "train")
