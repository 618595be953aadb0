"""Every method on the same data. Models are found through their files."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from lexspec.data import InputError
from lexspec.models.catalog import ModelCard, model_card, model_names, recommended_model
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.charts import Chart
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit, Record, record
from lexspec.pipeline.reproduce.joint.jobs import SMALL, corpus_job
from lexspec.pipeline.reproduce.spectral.tables import ANTONYMY, SIMILARITY

_COVERED = {**SIMILARITY, "men": "MEN", **ANTONYMY}
_HARM = {
    "google_semantic": "sem",
    "google_syntactic": "syn",
    "kept_neighbors": "kept",
    "strangers": "strangers",
}
_HEADERS = ["SimLex", "SimVerb test", "antonymy F1", "disjoint SimLex", "MEN"]
_COSTS = ["s", "MB"]
_LEGEND = (
    "Scores are times 100: Spearman's correlation, and for antonymy the mean F1 of the three word "
    "classes. disjoint: no form of a word of SimLex or "
    "SimVerb is in the lexicon. s and MB: one fit, and the resident memory that it added, on {}."
)
_SAME_COSINES = ("part_lengths",)  # whose row would be the input's
_DISJOINT = {"task": "similarity", "disjoint": "strict"}


def _scores(result: Result, disjoint: Result) -> list[Cell]:
    values = {score.benchmark: score.value for score in result.scores}
    f1 = float(np.mean([values[name] or 0.0 for name in ANTONYMY]))
    unseen = disjoint.score("simlex").value
    return [values["simlex"], values["simverb_test"], f1, unseen, values["men"]]


def _costs(result: Result) -> list[Cell]:
    return [result.seconds["fit"], round(result.fit_mb)]


def entrants(cells: Cells) -> list[ModelCard]:
    """Return the models of `model=` or else all, and those of --with, each under its own title."""
    own = cells.files.config_dir
    names = cells.models or [name for name in model_names(own) if name not in _SAME_COSINES]
    cards = [model_card(name, own) for name in dict.fromkeys([*names, *cells.added])]
    titles = Counter(card.title for card in cards)
    return [
        replace(card, content={**card.content, "title": f"{card.title} ({card.name})"})
        if titles[card.title] > 1
        else card
        for card in cards
    ]


def _ranked(results: Mapping[str, Result]) -> list[str]:
    return sorted(results, key=lambda name: -(results[name].score("simlex").value or 0.0))


def _records(runs: Mapping[str, Mapping[str, Result]], shown: Iterable[str]) -> list[Record]:
    """`runs` are by setting, and then by method."""
    return [
        record(score, method=title, setting=setting)
        | {"seconds": result.seconds["fit"], "mb": result.fit_mb}
        for setting, results in runs.items()
        for title, result in results.items()
        for score in result.scores
        if score.benchmark in shown
    ]


def _quality_against_time(results: Mapping[str, Result], inputs: Mapping[str, Result]) -> Chart:
    """Return a chart with a point for each of `results`, and a line for each of `inputs`."""
    points = {
        title: (r.seconds["fit"], r.score("simlex").value or 0.0) for title, r in results.items()
    }
    levels = {title: result.score("simlex").value or 0.0 for title, result in inputs.items()}
    data = {"points": points, "levels": levels, "y_label": "SimLex, Spearman x 100"}
    return Chart("against_time", data)


def specializers(cells: Cells) -> Exhibit:
    """Return the leaderboard of the methods that move word vectors."""
    cards = [card for card in entrants(cells) if card.input_kind == "vectors"]
    if not cards:
        raise InputError("none of these models is a specializer; ask for corpus_leaderboard")
    entries = {card.title: (card.name, "similarity") for card in cards}
    for card in cards:
        if card.tuned("wordnet", card.tuned_on) != card.tuned("wordnet", "similarity"):
            entries[f"{card.title}, tuned on all words"] = (card.name, card.tuned_on)
    whole = {
        "task": "similarity",
        "vocabulary": "all",
        "task.reported": f"[{','.join(_COVERED | _HARM)}]",
        "warm_up": "true",
    }
    small, large, disjoint = (
        cells.get(
            {
                title: cells.job({"model": model, **fixed}, {"tuned_for": task})
                for title, (model, task) in entries.items()
            }
        )
        for fixed in ({"task": "similarity"}, whole, _DISJOINT)
    )
    rows = [
        [
            title,
            *(small[title].score(name).value for name in SIMILARITY),
            *_scores(large[title], disjoint[title]),
            *(large[title].score(name).value for name in _HARM),
            *_costs(large[title]),
        ]
        for title in _ranked(large)
    ]
    first = next(iter(large.values()))
    caption = [
        "The first two scores specialize only the benchmarks' words,",
        f"and the rest all {first.counts['words']:,}.",
        "Each shipped method is tuned on SimVerb dev with the same budget, over the benchmarks'",
        f"words, but the recommended {model_card(recommended_model('words')).title} is tuned on",
        "all words.",
        _LEGEND.format(first.hardware),
        "The last five scores measure harm. sem and syn: the accuracy on Google's analogies.",
        "kept: the share of old neighbors that words in no pair keep. strangers: the share of new",
        "neighbors that were far away, where lower is better.",
        coverage_note(first, _COVERED | _HARM),
    ]
    headers = ["method", "task SimLex", "task SimVerb test", *_HEADERS, *_HARM.values(), *_COSTS]
    table = Table(headers, rows, " ".join(caption), optional_columns=(1, 2))
    timed = {title: result for title, result in large.items() if result.model != "none"}
    moved = [row for row, title in enumerate(_ranked(large)) if title in timed]
    table = table.with_best_of(headers[1:-2], lowest=["strangers"], rows=moved)
    untouched = cells.job({"model": "none", **whole}, {"tuned_for": "similarity"})
    chart = _quality_against_time(timed, cells.get({"input vectors": untouched}))
    settings = {"task words": small, "all words": large, "strict disjoint": disjoint}
    records = _records(settings, _COVERED | _HARM)
    return Exhibit("Leaderboard: specializers", table, chart=chart, records=records)


def trainers(cells: Cells) -> Exhibit:
    """Return the leaderboard of the methods that learn from a corpus."""
    cards = [card for card in entrants(cells) if card.input_kind == "corpus"]
    if not cards:
        raise InputError("none of these models learns from a corpus; ask for leaderboard")
    entries: dict[str, tuple[str, dict[str, str]]] = {c.title: (c.name, {}) for c in cards}
    for card in cards:
        if card.scorer != "cosine":
            entries[f"{card.title}, tuned for HyperLex"] = (card.name, {"tuned_for": "hyperlex"})
    results, disjoint = (
        cells.get(
            {
                title: corpus_job(cells, model, {**fixed, **own}, small=True)
                for title, (model, own) in entries.items()
            },
            trained=True,
        )
        for fixed in (
            {},
            _DISJOINT | {"task.reported": "[simlex,simverb_test]", "tuned_for": "relatedness"},
        )
    )
    rows = [
        [
            title,
            results[title].score("hyperlex").value,
            *_scores(results[title], disjoint[title]),
            *_costs(results[title]),
        ]
        for title in _ranked(results)
    ]
    first = next(iter(results.values()))
    caption = [
        "Unless overridden, all have {dim} dimensions, with 20 epochs for GloVe".format(**SMALL),
        "and {epochs} for the others. SensEmbed takes as many again on the senses.".format(**SMALL),
        _LEGEND.format(first.hardware),
        coverage_note(first, {**_COVERED, "hyperlex": "HyperLex"}),
    ]
    table = Table(["method", "HyperLex", *_HEADERS, *_COSTS], rows, " ".join(caption))
    plain = {
        "GloVe without a lexicon": corpus_job(cells, "joint_glove", {"model.lam": 0.0}, small=True),
        "skip-gram without a lexicon": corpus_job(cells, "skip_gram", small=True),
    }
    return Exhibit(
        "Leaderboard: corpus methods",
        table.with_best_of(table.headers[1:-2]),
        chart=_quality_against_time(results, cells.get(plain, trained=True)),
        records=_records(
            {"all pairs": results, "strict disjoint": disjoint}, {*_COVERED, "hyperlex"}
        ),
    )
