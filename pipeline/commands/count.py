"""`lexspec count`: save a corpus's counts, with `corpus.shards` as separate jobs."""

from argparse import Namespace

from lexspec.data import InputError
from lexspec.data.base.threads import limit_threads
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.config import Config
from lexspec.pipeline.launch import compose, launch, with_defaults
from lexspec.pipeline.runs import stages
from lexspec.pipeline.terminal import print_json


def main(options: Namespace) -> None:
    paths, typed = split_arguments(options, 1, None, "one CORPUS or more, and then overrides")
    files = files_of(options, corpus=paths)
    overrides = with_defaults(typed, files, model="joint_glove")
    config = compose(overrides, files)
    stages.require_kind(config, trains=True)
    corpus, window, shards = stages.open_corpus(config), _window(config), config.corpus.shards
    with limit_threads(config.threads):
        tokens = corpus.tokens  # every shard needs the whole corpus's vocabulary
        if shards > 1 and not corpus.is_counted(window):
            jobs = [[*overrides, f"corpus.shard={shard}"] for shard in range(shards)]
            if failed := [
                outcome for outcome in launch(_count_shard, jobs, files) if outcome.error
            ]:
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


def _window(config: Config) -> int:
    return int(config.build_model(config.settings()).window)


def _count_shard(config: Config) -> None:
    stages.open_corpus(config).count_shard(
        _window(config), config.corpus.shard, config.corpus.shards
    )
