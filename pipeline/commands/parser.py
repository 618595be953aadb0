"""The commands and their arguments. This module imports nothing heavy."""

import textwrap
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from typing import Any, NoReturn

import lexspec
from lexspec.pipeline.commands import flags
from lexspec.pipeline.commands.choices import complete_override, group_listing

_OVERRIDES = "An OVERRIDE is key=value, as in model=hrswe3 or model.beta0=0.7."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from lexspec.data.base.passwords import without_password

        super().error(without_password(message))


def _command(commands: Any, name: str, positionals: str, job: str) -> _Parser:
    notes = (
        [textwrap.fill(f"VECTORS is {flags.VECTORS_HELP}.", 78)] if "VECTORS" in positionals else []
    )
    notes += [_OVERRIDES, group_listing()] if "OVERRIDE" in positionals else []
    parser: _Parser = commands.add_parser(
        name,
        help=job,
        prog=f"lexspec {name}",
        usage=f"lexspec {name} {positionals} [flags]",
        description=f"{job[0].upper()}{job[1:]}.",
        epilog="\n\n".join(notes),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    arguments: Any = parser.add_argument("arguments", nargs="*", help=SUPPRESS)
    if "OVERRIDE" in positionals:
        arguments.completer = complete_override
    if name != "ui":
        parser.add_argument(
            "--json", action="store_true", help="print one JSON document instead of a table"
        )
    return parser


def _add_making(commands: Any) -> None:
    parser = _command(
        commands, "specialize", "VECTORS [OVERRIDE ...]", "teach your vectors or encoder a lexicon"
    )
    flags.add_vector_output(parser, required=True)
    flags.add_lexicon_files(parser)
    parser.add_argument(
        "--add-missing", action="store_true", help="append the lexicon's phrases and unknown words"
    )
    parser.add_argument(
        "--keep-lengths", action="store_true", help="each word keeps its input length"
    )
    flags.add_keep(parser)
    flags.add_text_field(parser)
    parser.add_argument("--report", metavar="FILE.html", help="write a page of what changed")
    flags.add_benchmarks(parser, "similarity, and the measures of harm")
    parser.add_argument("--save-map", metavar="FILE", help="save a map for `lexspec apply`")
    flags.add_reading(parser)
    flags.add_config_dir(parser)

    parser = _command(
        commands, "train", "CORPUS ... [OVERRIDE ...]", "learn vectors from text and a lexicon"
    )
    flags.add_corpus_reading(parser)
    flags.add_vector_output(parser, required=True)
    flags.add_lexicon_files(parser)
    flags.add_encoding(parser)
    flags.add_config_dir(parser)

    parser = _command(
        commands, "senses", "[VECTORS] [OVERRIDE ...]", "give each sense of a word its own vector"
    )
    flags.add_output(parser, "a .npz file", required=True)
    parser.add_argument(
        "--corpus",
        **flags.REPEATABLE,
        metavar="PATH",
        help="learn from this text, in place of VECTORS; repeatable",
    )
    flags.add_corpus_reading(parser)
    flags.add_lexicon_files(parser)
    flags.add_reading(parser)
    flags.add_config_dir(parser)

    parser = _command(commands, "apply", "MAP VECTORS", "apply a saved map to new vectors")
    flags.add_vector_output(parser, required=True)
    flags.add_device(parser)
    flags.add_reading(parser)

    parser = _command(
        commands, "count", "CORPUS ... [OVERRIDE ...]", "count a corpus ahead of training"
    )
    flags.add_corpus_reading(parser)
    flags.add_encoding(parser)
    flags.add_config_dir(parser)


def _add_glossary(commands: Any) -> None:
    parser = _command(
        commands, "mine", "DOCUMENTS ...", "draft a glossary of the abbreviations that they define"
    )
    flags.add_output(parser, "a .csv file", required=True)
    flags.add_text_field(parser)
    flags.add_encoding(parser)

    parser = _command(
        commands,
        "rewrite",
        "--synonyms FILE",
        "put the preferred terms into standard input's lines",
    )
    flags.add_lexicon_files(parser)
    flags.add_texts(parser, "--keep", "documents; a synonym with another sense there stays")
    flags.add_text_field(parser)
    flags.add_encoding(parser)

    parser = _command(
        commands, "export", "--synonyms FILE", "write a glossary as search engine rules or a table"
    )
    flags.add_output(parser, ".txt for Solr, Elasticsearch and OpenSearch, or .csv", required=True)
    flags.add_lexicon_files(parser)
    flags.add_texts(parser, "--keep", "documents; a synonym with another sense there gets no rule")
    flags.add_text_field(parser)
    parser.add_argument(
        "--exact",
        action="store_true",
        help="write all rules, for an analyzer that keeps case and symbols",
    )
    flags.add_encoding(parser)


def _add_checking(commands: Any) -> None:
    parser = _command(commands, "inspect", "FILE", "show how a file is read")
    flags.add_lexicon_files(parser)
    flags.add_reading(parser)

    parser = _command(commands, "evaluate", "VECTORS ...", "score vectors or encoders side by side")
    flags.add_benchmarks(parser, "simlex")
    flags.add_texts(parser, "--documents", "search these, with queries made from --synonyms")
    flags.add_text_field(parser)
    parser.add_argument("--lexicon", metavar="NAME", help="show how much of each set this lists")
    flags.add_lexicon_files(parser)
    parser.add_argument(
        "--unknown", choices=("skip", "mean"), default="skip", help="for words with no vector"
    )
    parser.add_argument(
        "--compose", action="store_true", help="give a phrase the mean of its words' vectors"
    )
    parser.add_argument(
        "--scorer", choices=("cosine", "lear", "hypervec"), default="cosine", help="for HyperLex"
    )
    parser.add_argument(
        "--analogy-case", choices=("exact", "ignore"), default="exact", help="gensim ignores it"
    )
    flags.add_reading(parser)
    flags.add_config_dir(parser)

    parser = _command(
        commands, "neighbors", "VECTORS ...", "show nearest words, or write them as a table"
    )
    parser.add_argument(
        "--word", **flags.REPEATABLE, metavar="WORD", help="a word to look up; repeatable"
    )
    parser.add_argument("--context", metavar="TEXT", help="rank its senses by this sentence")
    parser.add_argument(
        "--synset", **flags.REPEATABLE, metavar="ID", help="show this one of its senses; repeatable"
    )
    parser.add_argument("--senses", type=flags.count, metavar="N", help="show only the N likeliest")
    flags.add_top(parser)
    flags.add_output(parser, "write a table")
    parser.add_argument(
        "--solr", action="store_true", help="write Solr synonym rules instead of TSV"
    )
    parser.add_argument(
        "--suggest", action="store_true", help="list only new candidates, one for each lemma"
    )
    parser.add_argument("--lexicon", metavar="NAME", help="leave out the pairs that this lists")
    flags.add_lexicon_files(parser)
    parser.add_argument(
        "--min-cosine", type=float, default=-1.0, metavar="C", help="omit farther words"
    )
    parser.add_argument(
        "--exact", action="store_true", help="use no approximate index, even for a large table"
    )
    flags.add_device(parser)
    flags.add_reading(parser)

    flags.add_inputs(
        _command(commands, "explain", "WORD WORD [OVERRIDE ...]", "show why a pair moved")
    )

    parser = _command(
        commands, "audit", "[OVERRIDE ...]", "list lexicon pairs that are probably wrong"
    )
    flags.add_inputs(parser)
    flags.add_texts(parser, "--documents", "list a glossary's risky entries, judged by these")
    flags.add_top(parser)
    flags.add_output(parser, "write them as CSV")

    parser = _command(
        commands, "changed", "BEFORE AFTER DOCUMENTS", "list the documents to encode again"
    )
    parser.add_argument("--below", type=float, metavar="COSINE", help="ignore smaller changes")
    parser.add_argument("--id-field", metavar="NAME", help="the field or column that holds the id")
    flags.add_text_field(parser)
    flags.add_encoding(parser)


def _add_research(commands: Any) -> None:
    parser = _command(commands, "run", "[OVERRIDE ...]", "run an experiment, or a sweep")
    parser.add_argument(
        "-m", "--multirun", action="store_true", help="a job for each combination of a,b values"
    )
    parser.add_argument(
        "-c",
        "--cfg",
        choices=("job", "hydra", "all"),
        help="print the values that would run, Hydra's own or both, and stop",
    )
    parser.add_argument("-p", "--package", metavar="KEY", help="with --cfg: only this part")
    parser.add_argument(
        "--resolve", action="store_true", help="with --cfg: fill in Hydra's ${...} too"
    )
    parser.add_argument(
        "-i",
        "--info",
        nargs="?",
        const="all",
        choices=("all", "config", "defaults", "defaults-tree", "plugins", "searchpath"),
        help="print how Hydra composes the job, and stop",
    )
    parser.add_argument(
        "-sc",
        "--shell-completion",
        choices=("install=bash", "install=zsh", "install=fish"),
        help='for tab completion: eval "$(lexspec run -sc install=bash)"',
    )
    flags.add_inputs(parser)
    flags.add_keep(parser)
    flags.add_vector_output(parser, required=False)

    parser = _command(commands, "results", "[SWEEP]", "past runs, with mean and spread over seeds")
    flags.add_output(parser, "write them as .csv, .tex or .md, or draw them as .png or .pdf")
    parser.add_argument("--each", action="store_true", help="a row for each run, with its id")

    parser = _command(commands, "rerun", "RUN_ID", "the same job again, from its record alone")
    flags.add_vector_output(parser, required=False)

    flags.add_inputs(
        _command(
            commands, "tune", "[OVERRIDE ...]", "search, and store the best values with the model"
        )
    )

    parser = _command(
        commands, "reproduce", "[NAME ...] [OVERRIDE ...]", "regenerate tables and figures"
    )
    flags.add_inputs(parser)
    parser.add_argument(
        "--second-vectors",
        metavar="VECTORS",
        help="for the tables named second (default: en_core_web_lg, if installed)",
    )
    parser.add_argument(
        "--with",
        dest="added",
        action="append",
        default=[],
        metavar="MODEL",
        help="one more row or curve, under the same protocol and budget; repeatable",
    )
    parser.add_argument(
        "--render",
        action="store_true",
        help="write the folder's pages again from their saved scores",
    )
    flags.add_output(parser, "a folder")

    parser = _command(commands, "bench", "[NAME ...]", "measure speed and memory beside a peer")
    parser.add_argument(
        "--corpus", **flags.REPEATABLE, metavar="PATH", help="a text file; repeatable"
    )
    parser.add_argument("--vectors", metavar="MODEL", help="for large_encoders and large_glossary")
    parser.add_argument("--word-vectors", metavar="PATH", help="for large_map and large_neighbors")
    parser.add_argument("--glove", metavar="DIR", help="the folder of Stanford GloVe's programs")
    parser.add_argument("--retrofit", metavar="FILE", help="the authors' retrofit.py")
    parser.add_argument("--release", metavar="FILE", help="another installation's lexspec program")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, only to see that it runs")

    parser = _command(
        commands,
        "data",
        "list | get NAME ... | add NAME PATH | build-starter",
        "list or download data sets, or add your own copy of one",
    )
    flags.add_output(parser, "the folder for build-starter")

    parser = _command(commands, "ui", "[SWEEP]", "open the MLflow dashboard on a sweep")
    parser.add_argument(
        "--port", type=flags.count, default=5000, help="on 127.0.0.1 (default: 5000)"
    )


def parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """Return the main parser, and each command's by its name."""
    main = _Parser(
        "lexspec",
        usage="lexspec COMMAND [ARGUMENT ...]",
        description=lexspec.__doc__,
        epilog="`lexspec COMMAND --help` shows a command's flags.",
    )
    main.add_argument("--version", action="version", version=f"lexspec {lexspec.__version__}")
    commands = main.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_making(commands)
    _add_glossary(commands)
    _add_checking(commands)
    _add_research(commands)
    return main, dict(commands.choices)
