"""`lexspec export`: a glossary as a search engine's rules, or as a tidy table."""

from argparse import Namespace
from pathlib import Path

from lexspec.data.base.errors import UsageError
from lexspec.data.glossary.exporting import check_export, export
from lexspec.data.storage.distinct import check_distinct
from lexspec.data.storage.files import check_writable
from lexspec.pipeline.commands.arguments import (
    files_of,
    listed_lexicon,
    plain_arguments,
    texts_of,
)
from lexspec.pipeline.commands.terminal import print_json


def main(options: Namespace) -> None:
    plain_arguments(options, 0, 0, "only flags")
    if not files_of(options).lexicons:
        raise UsageError("give the glossary with --synonyms FILE")
    path = Path(options.output)
    check_export(path, exact=options.exact)
    flags = ("synonyms", "antonyms", "relations", "keep")
    check_distinct({"-o": path}, {f"--{f}": getattr(options, f) for f in flags}, recorded=())
    check_writable(path)
    lexicon = listed_lexicon(options)
    exported = export(lexicon, path, keep=texts_of(options, options.keep), exact=options.exact)
    unit = "rows" if path.suffix.lower() == ".csv" else "rules"
    if options.json:
        left_out = [term._asdict() for term in exported.left_out]
        print_json({"output": str(path), unit: exported.written, "left_out": left_out})
    else:
        print(f"wrote {path}: {exported.written:,} {unit}")
