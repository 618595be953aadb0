"""What each part of the new models contributes."""

from collections.abc import Iterable, Iterator

from lexspec.models.catalog import recommended_model
from lexspec.pipeline.render.scores import LISTED_HEADERS, interval_text, listed_cells, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit, record

_NAMES = {
    "simverb_dev": "SimVerb dev",
    "simlex": "SimLex",
    "simverb_test": "SimVerb test",
    "men": "MEN",
    "google_semantic": "semantic",
    "google_syntactic": "syntactic",
    "kept_neighbors": "kept",
    "strangers": "strangers",
}
_ALL_WORDS = {
    "model": recommended_model("words"),
    "task": "harmless",
    "task.reported": f"[{','.join(_NAMES)}]",
    "lexicon": "extended",
}
_STRICT = {
    "model": recommended_model("words"),
    "task": "similarity",
    "lexicon": "extended",
    "disjoint": "strict",
}
_SPECTRAL = {"model": "hrswe_plus", "task": "similarity", "lexicon": "extended"}
_HYPERLEX = {"task": "hyperlex", "lexicon": "wordnet"}
_VARIANTS: dict[str, dict[str, object]] = {
    "input vectors": {**_ALL_WORDS, "model": "none"},
    "Whitening alone, no lexicon": {**_ALL_WORDS, "model": "whiten"},
    "Gentle diffusion": {**_ALL_WORDS},
    "  forms apart from their lemma": {**_ALL_WORDS, "model.form_cosine": 1},
    "  no pooling of forms": {**_ALL_WORDS, "model.pool": 0, "model.form_offset": 1},
    "  no weighing by sense": {**_ALL_WORDS, "model.sense_floor": 1},
    "  the whole move": {**_ALL_WORDS, "model.share": 1, "model.half_weight": 0},
    "  no push of near antonyms": {**_ALL_WORDS, "model.antonym_push": 0},
    "  counterparts as opposites": {**_ALL_WORDS, "model.counterpart_cosine": "null"},
    "  names move too": {**_ALL_WORDS, "model.name_share": 1, "model.name_half_weight": 0.3},
    "  no whitening": {**_ALL_WORDS, "model.whitening": 0},
    "  wordnet alone": {**_ALL_WORDS, "lexicon": "wordnet"},
    "Diffusion+": {**_ALL_WORDS, "model": "diffusion_plus"},
    "  on wordnet": {**_ALL_WORDS, "model": "diffusion_plus", "lexicon": "wordnet"},
    "Gentle diffusion, strict disjoint": {**_STRICT},
    "  linear map only": {**_STRICT, "model.map_gain": 0},
    "Diffusion+, strict disjoint": {**_STRICT, "model": "diffusion_plus"},
    "HRSWE+, task words": {**_SPECTRAL},
    "  no contagion": {**_SPECTRAL, "model.contagion_scale": 0},
    "  no hub weighting": {**_SPECTRAL, "model.hub_power": 0, "model.norm_power": 0},
    "HRSWE-3, task words": {**_SPECTRAL, "model": "hrswe3"},
}


def _models_and_changes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each variant's model and its change. An indented name changes the model above it."""
    model = ""
    for name in names:
        model = model if name.startswith(" ") else name
        yield model, "" if name == model else name.strip()


def ablation(cells: Cells) -> Exhibit:
    """Return the scores of the new models, with one part removed at a time."""
    added = {c.title: {**_ALL_WORDS, "model": c.name} for c in cells.added_models("vectors")}
    variants = _VARIANTS | {name: fixed for name, fixed in added.items() if name not in _VARIANTS}
    results = cells.get({name: cells.job(fixed, {}) for name, fixed in variants.items()})
    rows: list[list[Cell]] = []
    for name, result in results.items():
        values = {score.benchmark: score.value for score in result.scores}
        listed = result.score("simlex").listed
        split = (listed.share, listed.unlisted_value) if listed else (None, None)
        rows.append([name.replace("  ", "... "), *map(values.get, _NAMES), *split])
    caption = [
        "Scores are times 100: Spearman's correlation, or for the analogies accuracy.",
        "All words, with the extended lexicon, unless a row says otherwise.",
        "A removed part is not made up for by tuning again.",
        "semantic, syntactic: Google's analogies, a fifth of which are for development.",
        "kept: the share of their ten nearest that words in no pair keep.",
        "strangers: the share of common words' five nearest whose input cosine was under 0.2.",
        coverage_note(results["input vectors"], _NAMES),
    ]
    headers = ["model", *_NAMES.values(), "% of SimLex listed", "SimLex unlisted"]
    table = Table(headers, rows, " ".join(caption), optional_columns=(1, len(headers) - 2))
    table = table.with_best_of(_NAMES.values(), lowest=["strangers"], rows=range(1, len(rows)))
    records = [
        record(score, model=model, change=change)
        for (model, change), result in zip(
            _models_and_changes(results), results.values(), strict=True
        )
        for score in result.scores
    ]
    return Exhibit("Ablation of the new models", table, records=records)


def entailment(cells: Cells) -> Exhibit:
    """Return the scores on HyperLex of the models that learn which word is more general."""
    variants: dict[str, dict[str, object]] = {
        "input vectors, cosine": {"model": "none"},
        "LEAR": {"model": "lear"},
        "Diffusion+ with lengths": {"model": "diffusion_entail"},
        "... cosine alone": {"model": "diffusion_entail", "task.scorer": "cosine"},
    }
    for card in cells.added_models("vectors"):
        variants.setdefault(card.title, {"model": card.name})
    results = cells.get(
        {name: cells.job({**fixed, **_HYPERLEX}, {}) for name, fixed in variants.items()}
    )
    scores = {name: result.score("hyperlex") for name, result in results.items()}
    rows = [
        [name, value_text(score), interval_text(score), *listed_cells(score)]
        for name, score in scores.items()
    ]
    caption = [
        "Spearman's correlation times 100, on",
        "all of HyperLex less its development pairs, with WordNet's transitive hypernyms.",
        "listed: the share of pairs that WordNet lists as synonyms or antonyms, or in any other",
        "relation that the row's model reads.",
        coverage_note(results["LEAR"], {"hyperlex": "HyperLex"}),
    ]
    table = Table(["model", "HyperLex", "95%", *LISTED_HEADERS], rows, " ".join(caption))
    table = table.with_best_of(["HyperLex", *LISTED_HEADERS[1:]])
    records = [record(score, model=name) for name, score in scores.items()]
    return Exhibit("Graded entailment", table, records=records)
