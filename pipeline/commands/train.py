"""`lexspec train`: vectors from text and a lexicon."""

from argparse import Namespace
from dataclasses import asdict

from lexspec.data.base.threads import limit_threads
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.output import Output, announce
from lexspec.pipeline.launch import compose, with_defaults
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.provenance import input_checksums, model_facts
from lexspec.pipeline.terminal import say


def main(options: Namespace) -> None:
    paths, typed = split_arguments(options, 1, None, "one CORPUS or more, and then overrides")
    files = files_of(options, corpus=paths)
    config = compose(with_defaults(typed, files, model="joint_glove"), files)
    stages.require_kind(config, trains=True)
    output = Output.of(options)
    with limit_threads(config.threads):
        parts, corpus = stages.read_lexicons(config), stages.open_corpus(config)
        tokens = corpus.tokens
        say(f"{tokens.total:,} tokens; {len(tokens.words):,} words are frequent enough")
        lexicon, reports = stages.reported_constraints(config, parts, tokens.words)
        model = stages.chosen_model(config)
        vectors = stages.train(model, corpus, lexicon)
    facts = {
        **model_facts(config, model),
        "corpus": asdict(config.corpus),
        "coverage": list(map(asdict, reports)),
    }
    announce(output.write(vectors, input_checksums(config), **facts), options.json)
