"""`lexspec explain`: why a pair moved."""

from argparse import Namespace
from dataclasses import asdict

from lexspec.data import Vectors, unit_rows
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import RECOMMENDED_MODEL
from lexspec.models.graph.audit import Evidence
from lexspec.models.protocols import Explainable
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.neighbors import rows_of
from lexspec.pipeline.launch import compose, with_defaults
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.runs import stages
from lexspec.pipeline.terminal import print_json, printable

_SHOWN_PATHS = 8


def _cosine(vectors: Vectors, left: int, right: int) -> float:
    x, y = unit_rows(vectors.matrix[[left, right]])
    return float(x @ y)


def main(options: Namespace) -> None:
    words, typed = split_arguments(options, 2, 2, "two words, and then overrides")
    files = files_of(options)
    config = compose(
        with_defaults([*typed, "vocabulary=all"], files, model=RECOMMENDED_MODEL), files
    )
    stages.require_kind(config, trains=False)
    with limit_threads(config.threads):
        parts, before = stages.read_lexicons(config), stages.input_vectors(config)
        pair = rows_of(before, words, files.vectors or config.vectors.name).tolist()
        lexicon, _ = stages.reported_constraints(config, parts, before.words)
        model = stages.chosen_model(config)
        cosines = _cosine(before, *pair), _cosine(model.specialize(before, lexicon), *pair)
        terms = model.explain(before, lexicon, *pair) if isinstance(model, Explainable) else []
    evidence = Evidence(lexicon)
    relations, paths = evidence.relations(*pair), evidence.paths(*pair)
    if options.json:
        found = {
            "relations": relations,
            "terms": [*map(asdict, terms)],
            "paths": [*map(asdict, paths)],
        }
        print_json(
            {
                "words": words,
                "model": config.model.name,
                "before": cosines[0],
                "after": cosines[1],
                **found,
            }
        )
        return
    change = f"cosine {cosines[0]:.2f} before, {cosines[1]:.2f} after {config.model.title}"
    lines = [f"{' and '.join(words)}: {change}"]
    lines.append(
        f"listed as: {', '.join(relations)}" if relations else "the lexicon does not list this pair"
    )
    if terms:
        rows = [[term.name, f"{term.value + 0:+.3f}"] for term in terms]
        rows.append([model.terms_add_up_to, f"{sum(term.value for term in terms):+.3f}"])
        lines += ["", Table(["term", "value"], rows).terminal()]
    elif isinstance(model, Explainable):
        lines.append(
            "one of the words is in no pair, so it moved by the map, with the listed words near it"
        )
    for sign, meaning in ((-1, "antonyms"), (1, "synonyms")):
        if chosen := [path.text for path in paths if path.sign == sign]:
            lines += [
                "",
                f"{len(chosen)} two-step paths imply {meaning}:",
                *(f"  {t}" for t in chosen[:_SHOWN_PATHS]),
            ]
    print(printable("\n".join(lines)))
