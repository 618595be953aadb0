"""`lexspec explain`: why a pair moved."""

from argparse import Namespace
from dataclasses import asdict
from typing import cast

from lexspec.data import Vectors
from lexspec.data.base.messages import printable
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import recommended_model
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import local_job
from lexspec.pipeline.commands.neighbors import rows_of
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.fit.explanation import explain_pair
from lexspec.pipeline.fit.steps import prepare
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.runs.experiment import searched

_SHOWN_PATHS = 8


def main(options: Namespace) -> None:
    words, typed = split_arguments(options, 2, 2, "two words, and then overrides")
    job = local_job(typed, files_of(options), model=recommended_model("words"))
    job.model.require_input("vectors", otherwise="another command than `lexspec explain`")
    with limit_threads(job.threads):
        prepared = prepare(job)
        rows = rows_of(cast(Vectors, prepared.input.reference), words, job.source)
        found = explain_pair(searched(prepared), *rows.tolist())
    if options.json:
        print_json({**asdict(found), "words": words, "model": job.model.name})
        return
    relations, terms, paths = found.relations, found.terms, found.paths
    change = f"cosine {found.before:.2f} before, {found.after:.2f} after {job.model.title}"
    lines = [f"{' and '.join(words)}: {change}"]
    lines.append(
        f"listed as: {', '.join(relations)}" if relations else "the lexicon does not list this pair"
    )
    if terms:
        table = [[term.name, f"{term.value + 0:+.3f}"] for term in terms]
        table.append([job.model.kind.terms_add_up_to, f"{sum(term.value for term in terms):+.3f}"])
        lines += ["", Table(["term", "value"], table).terminal()]
    if found.causes:
        lines += ["", *map(str, found.causes)]
    for sign, meaning in ((-1, "antonyms"), (1, "synonyms")):
        if chosen := [path.text for path in paths if path.sign == sign]:
            lines += [
                "",
                f"{len(chosen)} two-step paths imply {meaning}:",
                *(f"  {t}" for t in chosen[:_SHOWN_PATHS]),
            ]
    print(printable("\n".join(lines)))
