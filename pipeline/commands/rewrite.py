"""`lexspec rewrite`: each line of standard input, with its synonyms in their preferred form."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator

from lexspec.data.base.errors import InputError, UsageError
from lexspec.data.glossary.rewriting import rewriter
from lexspec.pipeline.commands.arguments import (
    files_of,
    listed_lexicon,
    plain_arguments,
    texts_of,
)
from lexspec.pipeline.commands.terminal import print_json


def main(options: Namespace) -> None:
    plain_arguments(options, 0, 0, "only flags, with the texts on standard input")
    if not files_of(options).lexicons:
        raise UsageError("give the glossary with --synonyms FILE")
    rewrite = rewriter(listed_lexicon(options), keep=texts_of(options, options.keep))
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # line ends pass through, whatever the system
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    if options.json:
        print_json({"texts": [rewrite(line.rstrip("\r\n")) for line in _lines()]})
        return
    for line in _lines():
        print(rewrite(line), end="", flush=True)  # a program may wait for each answer


def _lines() -> Iterator[str]:
    for number, line in enumerate(sys.stdin, 1):
        try:
            line.encode()
        except UnicodeEncodeError:
            raise InputError(
                f"standard input, line {number}: not UTF-8; convert it first, as with iconv"
            ) from None
        yield line
