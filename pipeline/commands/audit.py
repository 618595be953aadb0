"""`lexspec audit`: lexicon pairs that are probably wrong."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import cast

from lexspec.data import Vectors
from lexspec.data.base.errors import warn
from lexspec.data.base.threads import limit_threads
from lexspec.data.storage.distinct import check_distinct
from lexspec.data.storage.files import check_writable, write_text
from lexspec.models.graph.audit import audit
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.audit_glossary import audit_with_documents
from lexspec.pipeline.commands.jobs import input_paths, local_job
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.fit.steps import prepare
from lexspec.pipeline.jobs.job import key_of
from lexspec.pipeline.render.table import Cell, Table

_HEADERS = (
    "left",
    "right",
    "listed as",
    "doubt",
    "cosine",
    "paths for",
    "paths against",
    "relations",
    "example",
)
_CAPTION = (
    "doubt: the estimated chance that the pair has the other sign. With under 30 pairs of either "
    "sign it is only a ranking, in which 0.5 means no evidence."
)


def main(options: Namespace) -> None:
    if options.documents:
        audit_with_documents(options)
        return
    files = files_of(options)
    typed = split_arguments(options, 0, 0, "only overrides")[1]
    unused = [override for override in typed if key_of(override).startswith(("model", "search"))]
    for override in unused:
        warn(f"{override} has no effect: the audit runs no model")
    job = local_job([override for override in typed if override not in unused], files, model="none")
    if options.output:
        check_distinct({"-o": options.output}, input_paths(files), recorded=())
        check_writable(Path(options.output))
    with limit_threads(job.threads):
        prepared = prepare(job)
        vectors = cast(Vectors, prepared.input.reference)
        suspects = audit(vectors, prepared.lexicon, options.top or (1000 if options.output else 25))
    rows: list[list[Cell]] = [
        [
            *(s.left, s.right, s.listed_as, round(s.doubt, 4), round(s.cosine, 2)),
            *(s.paths_for, s.paths_against, " ".join(s.relations), "".join(s.examples[:1])),
        ]
        for s in suspects
    ]
    if options.output:
        # With the byte-order mark, Excel reads the file as UTF-8.
        write_text(Path(options.output), "\ufeff" + Table(_HEADERS, rows).csv())
    if options.json:
        print_json({"suspects": [asdict(suspect) for suspect in suspects]})
    elif options.output:
        print(f"wrote {options.output}: {len(suspects):,} pairs")
    else:
        rows = [
            [f"{cell:.2f}" if isinstance(cell, float) else cell for cell in row] for row in rows
        ]
        print(Table(_HEADERS, rows, _CAPTION).terminal())
