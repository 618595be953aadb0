"""`lexspec mine`: a draft glossary of the abbreviations that documents define."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from lexspec.data.base.errors import InputError, UsageError
from lexspec.data.mining.draft import draft_csv, mine
from lexspec.data.storage.distinct import check_distinct
from lexspec.data.storage.files import check_writable, file_digest, record_path, write_text
from lexspec.pipeline.commands.arguments import plain_arguments, texts_of
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.saved.record import write_record


def main(options: Namespace) -> None:
    sources = plain_arguments(options, 1, None, "one DOCUMENTS or more")
    path = Path(options.output)
    if path.suffix.lower() != ".csv":
        raise UsageError(f"the draft is a table for a spreadsheet, so -o must end in .csv: {path}")
    check_distinct({"-o": path}, {"DOCUMENTS": sources})
    check_writable(path)
    if path.exists() and path.stat().st_size and not _is_untouched_draft(path):
        raise InputError(
            f"{path} is not a draft as `lexspec mine` left it, and may hold someone's review; "
            "write elsewhere, or delete it"
        )
    texts = texts_of(options, sources)
    rows = mine(texts)
    write_text(path, draft_csv(rows))
    write_record(path, {}, documents=sources, sha256=file_digest(path))
    if options.json:
        listed = [asdict(row) for row in rows]
        print_json({"output": str(path), "documents": len(texts), "abbreviations": listed})
        return
    print(f"wrote {path}: {len(rows):,} abbreviations from {len(texts):,} documents")
    if competing := sum(bool(row.other_meanings) for row in rows):
        print(
            f"{competing:,} rows share their short form with another meaning, as their note says; "
            "keep at most one of each"
        )


def _is_untouched_draft(path: Path) -> bool:
    try:
        return bool(json.loads(record_path(path).read_bytes())["sha256"] == file_digest(path))
    except (OSError, ValueError, KeyError):
        return False
