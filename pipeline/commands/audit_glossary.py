"""`lexspec audit --documents`: a glossary's risky entries."""

from argparse import Namespace
from dataclasses import asdict, astuple
from pathlib import Path

from lexspec.data.base.errors import UsageError, warn
from lexspec.data.base.messages import printable
from lexspec.data.base.settings import field_names
from lexspec.data.glossary.risks import Risk, audit_glossary
from lexspec.data.storage.distinct import check_distinct
from lexspec.data.storage.files import check_writable, write_unless_foreign
from lexspec.pipeline.commands.arguments import (
    files_of,
    listed_lexicon,
    plain_arguments,
    texts_of,
)
from lexspec.pipeline.commands.jobs import input_paths
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.table import Table

_SHOWN = 25
_ONLY_FOR_VECTORS = ("vectors", "corpus", "lemmas", "limit", "trust_pickle", "config_dir")


def audit_with_documents(options: Namespace) -> None:
    plain_arguments(options, 0, 0, "only flags")
    files = files_of(options)
    if not files.synonyms and not files.relations:
        raise UsageError("--documents checks a glossary; give it with --synonyms FILE")
    for name in _ONLY_FOR_VECTORS:
        if getattr(files, name):
            warn(f"--{name.replace('_', '-')} has no effect: a glossary's audit needs no vectors")
    if options.output:
        inputs = input_paths(files) | {"--documents": options.documents}
        check_distinct({"-o": options.output}, inputs, recorded=())
        check_writable(Path(options.output))
    lexicon = listed_lexicon(options)
    documents = texts_of(options, options.documents)
    found = audit_glossary(lexicon, documents)
    risks = found[: options.top]
    summary = f"{len(found):,} risky entries, judged by {len(documents):,} documents"
    if options.output:
        table = Table(list(field_names(Risk)), [astuple(risk) for risk in risks])
        # With the byte-order mark, Excel reads the file as UTF-8.
        write_unless_foreign(Path(options.output), "\ufeff" + table.csv(), disposable=True)
    if options.json:
        print_json({"documents": len(documents), "risks": [asdict(risk) for risk in risks]})
    elif options.output:
        part = f"the first {len(risks):,} of " if len(risks) < len(found) else ""
        print(f"wrote {options.output}: {part}{summary}")
    else:
        shown = risks[: options.top or _SHOWN]
        print(*map(_described, shown), summary, sep="\n")
        if len(shown) < len(found):
            print(f"The first {len(shown):,} are shown; -o FILE.csv writes all.")


def _described(risk: Risk) -> str:
    """A few short lines, since a reason and an example are too wide for a table."""
    entry = f"{risk.synonym} -> {risk.term}" if risk.term else risk.synonym
    lines = [
        f"{entry} ({risk.risk}; documents: {risk.documents:,})",
        f"  {risk.synonym} {risk.reason}",
    ]
    if risk.example and "as in " not in risk.reason:  # some reasons quote their own
        lines.append(f'  "{risk.example}"')
    return "\n".join(map(printable, lines)) + "\n"
