"""The command line's flags. This module imports nothing heavy."""

import textwrap
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from typing import Any, NoReturn

import lexspec
from lexspec.pipeline.commands.choices import complete_override, group_listing

_FORMATS = ("text", "binary", "glove", "npz", "safetensors", "gensim", "spacy", "static")
_VECTORS = "a file, a model's or spaCy pipeline's folder, hf:OWNER/NAME, starter or google_news"
_OVERRIDES = "An OVERRIDE is key=value, as in model=hrswe3 or model.beta0=0.7."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from lexspec.data.base.passwords import without_password

        super().error(without_password(message))

    def switch(self, *flags: str, help: str) -> None:
        self.add_argument(*flags, action="store_true", help=help)

    def repeatable(self, flag: str, help: str, metavar: str = "FILE") -> None:
        self.add_argument(
            flag, action="append", default=[], metavar=metavar, help=f"{help}; repeatable"
        )


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def _command(commands: Any, name: str, positionals: str, job: str) -> _Parser:
    notes = [textwrap.fill(f"VECTORS is {_VECTORS}.", 78)] if "VECTORS" in positionals else []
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
        parser.switch("--json", help="print one JSON document instead of a table")
    return parser


def _output(parser: _Parser, help: str = "where to write", *, required: bool = False) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", required=required, help=help)


def _vector_output(parser: _Parser, *, required: bool) -> None:
    _output(parser, required=required)
    parser.add_argument("--format", choices=_FORMATS, help="by default, from OUT's extension")


def _encoding(parser: _Parser) -> None:
    parser.add_argument("--encoding", default="utf-8", help="of the text files (default: utf-8)")


def _text_field(parser: _Parser) -> None:
    parser.add_argument(
        "--text-field", metavar="NAME", help="the JSON field or table column that holds the text"
    )


def _corpus_reading(parser: _Parser) -> None:
    _text_field(parser)
    parser.switch("--lemmas", help="read a tagged corpus's lemmas instead of its tokens")


def _reading(parser: _Parser) -> None:
    parser.add_argument("--limit", type=_count, metavar="N", help="read only the first N vectors")
    parser.switch("--trust-pickle", help="load pickles, which can run any code")
    _encoding(parser)


def _device(parser: _Parser) -> None:
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu", help="where to compute")


def _lexicon_files(parser: _Parser) -> None:
    parser.repeatable("--synonyms", "a list, sheet, thesaurus, ontology, Solr rules or JSON")
    parser.repeatable("--antonyms", "as --synonyms")
    parser.repeatable("--relations", "a file that names its own relations")
    parser.add_argument(
        "--layout", metavar="L", help="lists: a word and its list; groups: all alike; or a format"
    )
    parser.add_argument(
        "--columns",
        metavar="C",
        help="by heading or position: word=A,synonym=B,antonym=C or group=A,word=B; also "
        "split=no, and relation=NAME for a plain file",
    )


def _config_dir(parser: _Parser) -> None:
    parser.add_argument(
        "-cd",
        "--config-dir",
        metavar="DIR",
        help="your own model/, task/ and experiment/, and modules",
    )
    parser.add_argument(
        "-cn", "--config-name", metavar="NAME", help="start from DIR/NAME.yaml, not config.yaml"
    )


def _inputs(parser: _Parser) -> None:
    parser.add_argument("--vectors", metavar="VECTORS", help=_VECTORS)
    parser.repeatable("--corpus", "a text file or a folder of them", "PATH")
    _corpus_reading(parser)
    _lexicon_files(parser)
    _reading(parser)
    _config_dir(parser)


def _keep(parser: _Parser) -> None:
    parser.repeatable("--keep", "for an encoder: documents whose vectors should stay", "TEXT")


def _benchmarks(parser: _Parser, default: str) -> None:
    kinds = "a benchmark, a task, a file of rated pairs or a BEIR folder"
    parser.repeatable("--on", f"{kinds} (default: {default})", "NAME_OR_FILE")


def _top(parser: _Parser) -> None:
    parser.add_argument("-k", "--top", type=_count, metavar="N", help="how many to list")


def _add_making(commands: Any) -> None:
    parser = _command(
        commands, "specialize", "VECTORS [OVERRIDE ...]", "teach your vectors or encoder a lexicon"
    )
    _vector_output(parser, required=True)
    _lexicon_files(parser)
    parser.switch("--add-missing", help="append the lexicon's phrases and unknown words")
    parser.switch("--keep-lengths", help="each word keeps its input length")
    _keep(parser)
    _text_field(parser)
    parser.add_argument("--report", metavar="FILE.html", help="write a page of what changed")
    _benchmarks(parser, "similarity, and the measures of harm")
    parser.add_argument("--save-map", metavar="FILE", help="save a map for `lexspec apply`")
    _reading(parser)
    _config_dir(parser)

    parser = _command(
        commands, "train", "CORPUS ... [OVERRIDE ...]", "learn vectors from text and a lexicon"
    )
    _corpus_reading(parser)
    _vector_output(parser, required=True)
    _lexicon_files(parser)
    _encoding(parser)
    _config_dir(parser)

    parser = _command(
        commands, "senses", "[VECTORS] [OVERRIDE ...]", "give each sense of a word its own vector"
    )
    _output(parser, "a .npz file", required=True)
    parser.repeatable("--corpus", "learn from this text, in place of VECTORS", "PATH")
    _corpus_reading(parser)
    _lexicon_files(parser)
    _reading(parser)
    _config_dir(parser)

    parser = _command(commands, "apply", "MAP VECTORS", "apply a saved map to new vectors")
    _vector_output(parser, required=True)
    _device(parser)
    _reading(parser)

    parser = _command(
        commands, "count", "CORPUS ... [OVERRIDE ...]", "count a corpus ahead of training"
    )
    _corpus_reading(parser)
    _encoding(parser)
    _config_dir(parser)


def _add_glossary(commands: Any) -> None:
    parser = _command(
        commands, "mine", "DOCUMENTS ...", "draft a glossary of the abbreviations that they define"
    )
    _output(parser, "a .csv file", required=True)
    _text_field(parser)
    _encoding(parser)

    parser = _command(
        commands,
        "rewrite",
        "--synonyms FILE",
        "put the preferred terms into standard input's lines",
    )
    _lexicon_files(parser)
    parser.repeatable("--keep", "documents; a synonym with another sense there stays", "TEXT")
    _text_field(parser)
    _encoding(parser)

    parser = _command(
        commands, "export", "--synonyms FILE", "write a glossary as search engine rules or a table"
    )
    _output(parser, ".txt for Solr, Elasticsearch and OpenSearch, or .csv", required=True)
    _lexicon_files(parser)
    parser.repeatable(
        "--keep", "documents; a synonym with another sense there gets no rule", "TEXT"
    )
    _text_field(parser)
    parser.switch("--exact", help="write all rules, for an analyzer that keeps case and symbols")
    _encoding(parser)


def _add_checking(commands: Any) -> None:
    parser = _command(commands, "inspect", "FILE", "show how a file is read")
    _lexicon_files(parser)
    _reading(parser)

    parser = _command(commands, "evaluate", "VECTORS ...", "score vectors or encoders side by side")
    _benchmarks(parser, "simlex")
    parser.repeatable("--documents", "search these, with queries made from --synonyms", "TEXT")
    _text_field(parser)
    parser.add_argument("--lexicon", metavar="NAME", help="show how much of each set this lists")
    _lexicon_files(parser)
    parser.add_argument(
        "--unknown", choices=("skip", "mean"), default="skip", help="for words with no vector"
    )
    parser.switch("--compose", help="give a phrase the mean of its words' vectors")
    parser.add_argument(
        "--scorer", choices=("cosine", "lear", "hypervec"), default="cosine", help="for HyperLex"
    )
    parser.add_argument(
        "--analogy-case", choices=("exact", "ignore"), default="exact", help="gensim ignores it"
    )
    _reading(parser)
    _config_dir(parser)

    parser = _command(
        commands, "neighbors", "VECTORS ...", "show nearest words, or write them as a table"
    )
    parser.repeatable("--word", "a word to look up", "WORD")
    parser.add_argument("--context", metavar="TEXT", help="rank its senses by this sentence")
    parser.repeatable("--synset", "show this one of its senses", "ID")
    parser.add_argument("--senses", type=_count, metavar="N", help="show only the N likeliest")
    _top(parser)
    _output(parser, "write a table")
    parser.switch("--solr", help="write Solr synonym rules instead of TSV")
    parser.switch("--suggest", help="list only new candidates, one for each lemma")
    parser.add_argument("--lexicon", metavar="NAME", help="leave out the pairs that this lists")
    _lexicon_files(parser)
    parser.add_argument(
        "--min-cosine", type=float, default=-1.0, metavar="C", help="omit farther words"
    )
    parser.switch("--exact", help="use no approximate index, even for a large table")
    _device(parser)
    _reading(parser)

    _inputs(_command(commands, "explain", "WORD WORD [OVERRIDE ...]", "show why a pair moved"))

    parser = _command(
        commands, "audit", "[OVERRIDE ...]", "list lexicon pairs that are probably wrong"
    )
    _inputs(parser)
    parser.repeatable("--documents", "list a glossary's risky entries, judged by these", "TEXT")
    _top(parser)
    _output(parser, "write them as CSV")

    parser = _command(
        commands, "changed", "BEFORE AFTER DOCUMENTS", "list the documents to encode again"
    )
    parser.add_argument("--below", type=float, metavar="COSINE", help="ignore smaller changes")
    parser.add_argument("--id-field", metavar="NAME", help="the field or column that holds the id")
    _text_field(parser)
    _encoding(parser)


def _add_research(commands: Any) -> None:
    parser = _command(commands, "run", "[OVERRIDE ...]", "run an experiment, or a sweep")
    parser.switch("-m", "--multirun", help="a job for each combination of a,b values")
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
    _inputs(parser)
    _keep(parser)
    _vector_output(parser, required=False)

    parser = _command(commands, "results", "[SWEEP]", "past runs, with mean and spread over seeds")
    _output(parser, "write them as .csv, .tex or .md, or draw them as .png or .pdf")
    parser.switch("--each", help="a row for each run, with its id")

    parser = _command(commands, "rerun", "RUN_ID", "the same job again, from its record alone")
    _vector_output(parser, required=False)

    _inputs(
        _command(
            commands, "tune", "[OVERRIDE ...]", "search, and store the best values with the model"
        )
    )

    parser = _command(
        commands, "reproduce", "[NAME ...] [OVERRIDE ...]", "regenerate tables and figures"
    )
    _inputs(parser)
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
    parser.switch("--render", help="write the folder's pages again from their saved scores")
    _output(parser, "a folder")

    parser = _command(commands, "bench", "[NAME ...]", "measure speed and memory beside a peer")
    parser.repeatable("--corpus", "a text file", "PATH")
    parser.add_argument("--vectors", metavar="MODEL", help="for large_encoders and large_glossary")
    parser.add_argument("--word-vectors", metavar="PATH", help="for large_map and large_neighbors")
    parser.add_argument("--glove", metavar="DIR", help="the folder of Stanford GloVe's programs")
    parser.add_argument("--retrofit", metavar="FILE", help="the authors' retrofit.py")
    parser.add_argument("--release", metavar="FILE", help="another installation's lexspec program")
    parser.switch("--quick", help="tiny sizes, only to see that it runs")

    parser = _command(
        commands,
        "data",
        "list | get NAME ... | add NAME PATH | build-starter",
        "list or download data sets, or add your own copy of one",
    )
    _output(parser, "the folder for build-starter")

    parser = _command(commands, "ui", "[SWEEP]", "open the MLflow dashboard on a sweep")
    parser.add_argument("--port", type=_count, default=5000, help="on 127.0.0.1 (default: 5000)")


def parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The main parser, and each command's."""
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
