"""The command line. It imports nothing heavy until a command runs."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any

import lexspec
from lexspec.pipeline.terminal import UsageError, explain, say, show_warnings

_FORMATS = ("text", "binary", "glove", "npz", "safetensors", "gensim", "spacy", "static")
_VECTORS = "a file, a static model's folder, hf:OWNER/NAME, starter or google_news"


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def _files(purpose: str, name: str = "FILE") -> dict[str, Any]:
    return {"action": "append", "default": [], "metavar": name, "help": f"{purpose}; repeatable"}


_FLAGS: dict[str, dict[str, Any]] = {
    "-m --multirun": {"action": "store_true", "help": "a job for each combination of a,b values"},
    "-o --output": {"metavar": "OUT", "help": "where to write"},
    "--format": {"choices": _FORMATS, "help": "by default, from the output's extension"},
    "--vectors": {"metavar": "VECTORS", "help": _VECTORS},
    "--corpus": _files("a text file or a folder of them", "PATH"),
    "--synonyms": _files("pairs, word lists, a spreadsheet, Solr rules or JSON"),
    "--antonyms": _files("as --synonyms"),
    "--relations": _files("a table with a relation column, or WN-LMF"),
    "--limit": {"type": _count, "metavar": "N", "help": "read only the first N vectors"},
    "--encoding": {"default": "utf-8", "help": "of the text files (default: utf-8)"},
    "--trust-pickle": {"action": "store_true", "help": "load pickles, which can run any code"},
    "--json": {"action": "store_true", "help": "print one JSON document instead of a table"},
    "--on": _files(
        "a benchmark, a task, or a file of rated pairs (default: simlex)", "NAME_OR_FILE"
    ),
    "--report": {"metavar": "FILE.html", "help": "write a page that shows what changed"},
    "--save-map": {"metavar": "FILE", "help": "save a map that `lexspec apply` uses on new words"},
    "--lexicon": {"metavar": "NAME", "help": "show how much of each benchmark this lexicon lists"},
    "--unknown": {
        "choices": ("skip", "mean"),
        "default": "skip",
        "help": "for words with no vector",
    },
    "--scorer": {
        "choices": ("cosine", "lear", "hypervec"),
        "default": "cosine",
        "help": "for HyperLex",
    },
    "--word": _files("a word to look up", "WORD"),
    "-k --top": {"type": _count, "metavar": "N", "help": "how many to list"},
    "--min-cosine": {"type": float, "default": -1.0, "metavar": "C", "help": "omit farther words"},
    "--solr": {"action": "store_true", "help": "write Solr synonym rules instead of TSV"},
    "--glove": {"metavar": "DIR", "help": "the folder of Stanford GloVe's programs"},
    "--retrofit": {"metavar": "FILE", "help": "the authors' retrofit.py"},
    "--quick": {"action": "store_true", "help": "tiny sizes, only to see that it runs"},
    "--port": {"type": _count, "default": 5000, "help": "on 127.0.0.1 (default: 5000)"},
}
_READING = "--limit --encoding --trust-pickle"
_LEXICON = "--synonyms --antonyms --relations"
_INPUTS = f"--vectors --corpus {_LEXICON} {_READING}"

# Each command's job, its positional arguments, and its flags. `!` marks a required flag.
_COMMANDS = {
    "run": ("run an experiment, or a sweep", "[OVERRIDE ...]", f"-m {_INPUTS} -o --format --json"),
    "specialize": (
        "specialize every word of your vectors",
        "VECTORS [OVERRIDE ...]",
        f"-o! --format {_LEXICON} {_READING} --report --on --save-map --json",
    ),
    "train": (
        "learn vectors from text and a lexicon",
        "CORPUS ... [OVERRIDE ...]",
        f"-o! --format {_LEXICON} --encoding --json",
    ),
    "evaluate": (
        "score sets of vectors side by side",
        "VECTORS ...",
        f"--on --lexicon {_LEXICON} --unknown --scorer {_READING} --json",
    ),
    "neighbors": (
        "show nearest words, or write them as a table",
        "VECTORS ...",
        f"--word -k -o --solr --min-cosine {_READING} --json",
    ),
    "explain": ("show why a pair moved", "WORD WORD [OVERRIDE ...]", f"{_INPUTS} --json"),
    "audit": (
        "list lexicon pairs that are probably wrong",
        "[OVERRIDE ...]",
        f"{_INPUTS} -k -o --json",
    ),
    "apply": ("apply a saved map to new vectors", "MAP VECTORS", f"-o! --format {_READING} --json"),
    "count": ("count a corpus ahead of training", "CORPUS ... [OVERRIDE ...]", "--encoding --json"),
    "tune": (
        "search, and store the best values as the shipped ones",
        "[OVERRIDE ...]",
        "--corpus --json",
    ),
    "reproduce": (
        "regenerate the papers' tables and figures",
        "[NAME ...] [OVERRIDE ...]",
        f"{_INPUTS} -o --json",
    ),
    "bench": (
        "measure speed and memory beside a peer",
        "[NAME ...]",
        "--corpus --glove --retrofit --quick --json",
    ),
    "data": ("list or download data sets", "list | get NAME ... | build-starter", "-o --json"),
    "ui": ("open the MLflow dashboard", "", "--port"),
}


def _main_parser() -> argparse.ArgumentParser:
    listing = "".join(f"  {name:<12}{job}\n" for name, (job, _, _) in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        "lexspec",
        usage="lexspec COMMAND [ARGUMENT ...]",
        description=f"{lexspec.__doc__}\n\ncommands:\n{listing}",
        epilog="`lexspec COMMAND --help` shows a command's flags.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"lexspec {lexspec.__version__}")
    return parser


def _command_parser(name: str) -> argparse.ArgumentParser:
    job, positionals, flags = _COMMANDS[name]
    notes = [f"VECTORS is {_VECTORS}."] if "VECTORS" in positionals else []
    if "OVERRIDE" in positionals:
        notes.append(
            "An OVERRIDE is key=value, as in model=hrswe3 or model.beta0=0.7. The groups are "
            "vectors, lexicon, corpus, model, task, perturbation and search; a wrong name lists "
            "the right ones."
        )
    parser = argparse.ArgumentParser(
        f"lexspec {name}",
        usage=f"lexspec {name} {positionals} [flags]",
        description=f"{job[0].upper()}{job[1:]}.",
        epilog=" ".join(notes),
        allow_abbrev=False,
    )
    parser.add_argument("arguments", nargs="*", help=argparse.SUPPRESS)
    for flag in flags.split():
        spellings = next(key for key in _FLAGS if flag.rstrip("!") in key.split())
        parser.add_argument(*spellings.split(), **_FLAGS[spellings], required=flag.endswith("!"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """0 on success, 1 for bad input or a failed run, 2 for wrong usage, 130 when interrupted."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    name = _main_parser().parse_args(arguments[:1]).command
    parser = _command_parser(name)
    options = parser.parse_intermixed_args(arguments[1:])
    # A scheduler's SIGTERM then closes runs and removes partial files, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    show_warnings()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a word may lie outside the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    from lexspec.data.base.errors import InputError

    try:
        status: int | None = importlib.import_module(f"lexspec.pipeline.commands.{name}").main(
            options
        )
        sys.stdout.flush()
    except UsageError as error:
        parser.error(str(error))
    except BrokenPipeError:  # as in `lexspec ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, OSError, MemoryError) as error:
        say(f"error: {explain(error)}")
        return 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    return status or 0
