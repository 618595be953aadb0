"""The flags that several commands share. This module imports nothing heavy."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

_FORMATS = ("text", "binary", "glove", "npz", "safetensors", "gensim", "spacy", "static")
VECTORS_HELP = "a file, a model's or spaCy pipeline's folder, hf:OWNER/NAME, starter or google_news"
REPEATABLE: dict[str, Any] = {"action": "append", "default": []}


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def add_output(
    parser: ArgumentParser, help: str = "where to write", *, required: bool = False
) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", required=required, help=help)


def add_vector_output(parser: ArgumentParser, *, required: bool) -> None:
    add_output(parser, required=required)
    parser.add_argument("--format", choices=_FORMATS, help="by default, from OUT's extension")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="utf-8", help="of the text files (default: utf-8)")


def add_text_field(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--text-field", metavar="NAME", help="the JSON field or table column that holds the text"
    )


def add_corpus_reading(parser: ArgumentParser) -> None:
    add_text_field(parser)
    parser.add_argument(
        "--lemmas", action="store_true", help="read a tagged corpus's lemmas instead of its tokens"
    )


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--limit", type=count, metavar="N", help="read only the first N vectors")
    parser.add_argument(
        "--trust-pickle", action="store_true", help="load pickles, which can run any code"
    )
    add_encoding(parser)


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu", help="where to compute")


def add_lexicon_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--synonyms",
        **REPEATABLE,
        metavar="FILE",
        help="a list, sheet, thesaurus, ontology, Solr rules or JSON; repeatable",
    )
    parser.add_argument(
        "--antonyms", **REPEATABLE, metavar="FILE", help="as --synonyms; repeatable"
    )
    parser.add_argument(
        "--relations",
        **REPEATABLE,
        metavar="FILE",
        help="a file that names its own relations; repeatable",
    )
    parser.add_argument(
        "--layout", metavar="L", help="lists: a word and its list; groups: all alike; or a format"
    )
    parser.add_argument(
        "--columns",
        metavar="C",
        help="by heading or position: word=A,synonym=B,antonym=C or group=A,word=B; also "
        "split=no, and relation=NAME for a plain file",
    )


def add_config_dir(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-cd",
        "--config-dir",
        metavar="DIR",
        help="your own model/, task/ and experiment/, and modules",
    )
    parser.add_argument(
        "-cn", "--config-name", metavar="NAME", help="start from DIR/NAME.yaml, not config.yaml"
    )


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument("--vectors", metavar="VECTORS", help=VECTORS_HELP)
    parser.add_argument(
        "--corpus", **REPEATABLE, metavar="PATH", help="a text file or a folder of them; repeatable"
    )
    add_corpus_reading(parser)
    add_lexicon_files(parser)
    add_reading(parser)
    add_config_dir(parser)


def add_texts(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, **REPEATABLE, metavar="TEXT", help=f"{help}; repeatable")


def add_keep(parser: ArgumentParser) -> None:
    add_texts(parser, "--keep", "for an encoder: documents whose vectors should stay")


def add_benchmarks(parser: ArgumentParser, default: str) -> None:
    kinds = "a benchmark, a task, a file of rated pairs or a BEIR folder"
    parser.add_argument(
        "--on",
        **REPEATABLE,
        metavar="NAME_OR_FILE",
        help=f"{kinds} (default: {default}); repeatable",
    )


def add_top(parser: ArgumentParser) -> None:
    parser.add_argument("-k", "--top", type=count, metavar="N", help="how many to list")
