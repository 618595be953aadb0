"""`lexspec explain`: why a pair moved."""

from argparse import Namespace
from dataclasses import asdict

from lexspec.data.base.messages import printable
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import RECOMMENDED_MODEL
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import local_job
from lexspec.pipeline.commands.neighbors import rows_of
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.fit.explanation import explain_pair
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.experiment import searched
from lexspec.pipeline.runs.whole import usable_terms

_SHOWN_PATHS = 8


def main(options: Namespace) -> None:
    words, typed = split_arguments(options, 2, 2, "two words, and then overrides")
    job = local_job([*typed, "vocabulary=all"], files_of(options), model=RECOMMENDED_MODEL)
    stages.require_kind(job, trains=False)
    with limit_threads(job.threads):
        parts = stages.read_lexicons(job)
        before = stages.input_vectors(job)
        pair = rows_of(before, words, job.source).tolist()
        usable = usable_terms(job.build_model(), before, parts, added=False)
        lexicon, _ = stages.reported_constraints(job, parts, before.words, usable)
        model = searched(job).build_model()
        found = explain_pair(model, before, lexicon, *pair)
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
        rows = [[term.name, f"{term.value + 0:+.3f}"] for term in terms]
        rows.append([model.terms_add_up_to, f"{sum(term.value for term in terms):+.3f}"])
        lines += ["", Table(["term", "value"], rows).terminal()]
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
