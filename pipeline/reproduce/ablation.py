"""What each part of the new models contributes."""

from lexspec.models.catalog import RECOMMENDED_MODEL
from lexspec.pipeline.render.scores import interval_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit

_NAMES = {
    "simverb_dev": "SimVerb dev",
    "ws353": "WS-353",
    "simlex": "SimLex",
    "simverb_test": "SimVerb test",
    "men": "MEN",
}
_ALL_WORDS = {"model": RECOMMENDED_MODEL, "task": "balanced", "lexicon": "extended"}
_DISJOINT = {**_ALL_WORDS, "task": "similarity", "disjoint": "true"}
_SPECTRAL = {"model": "hrswe_plus", "task": "similarity", "lexicon": "extended"}
_HYPERLEX = {"task": "hyperlex", "lexicon": "wordnet"}
_VARIANTS: dict[str, dict[str, object]] = {
    "input vectors": {**_ALL_WORDS, "model": "none"},
    "Diffusion+, all words": {**_ALL_WORDS},
    "  no whitening": {**_ALL_WORDS, "model.whitening": 0},
    "  no focus": {**_ALL_WORDS, "model.synonym_focus": 0, "model.antonym_focus": 0},
    "  no sense strengths": {**_ALL_WORDS, "model.strength_power": 0},
    "  three steps": {**_ALL_WORDS, "model.steps": 3},
    "  as two flat lists": {**_ALL_WORDS, "lexicon.flat": "true"},
    "  wordnet alone": {**_ALL_WORDS, "lexicon": "wordnet"},
    "Diffusion, all words": {**_ALL_WORDS, "model": "diffusion"},
    "Diffusion+, disjoint": {**_DISJOINT},
    "  linear map only": {**_DISJOINT, "model.map_gain": 0},
    "Diffusion+, task words": {**_SPECTRAL, "model": RECOMMENDED_MODEL, "tuned_for": "balanced"},
    "HRSWE+, task words": {**_SPECTRAL},
    "  no contagion": {**_SPECTRAL, "model.contagion_scale": 0},
    "  no hub weighting": {**_SPECTRAL, "model.hub_power": 0, "model.norm_power": 0},
    "HRSWE-3, task words": {**_SPECTRAL, "model": "hrswe3"},
}


def ablation(cells: Cells) -> Exhibit:
    results = cells.get({name: cells.job(fixed, {}) for name, fixed in _VARIANTS.items()})
    rows: list[list[Cell]] = []
    for name, result in results.items():
        values = {score.benchmark: score.value for score in result.scores}
        listed = result.score("simlex").listed
        split = (listed.share, listed.unlisted_value) if listed else (None, None)
        rows.append([name.replace("  ", "... "), *map(values.get, _NAMES), *split])
    caption = [
        "The lexicon is extended unless a row says otherwise.",
        "A removed part is not made up for by tuning again.",
        "SimVerb dev and WS-353 are the development sets.",
        tuning_note(results.values()),
        coverage_note(results["input vectors"], _NAMES),
    ]
    headers = ["model", *_NAMES.values(), "% of SimLex listed", "SimLex unlisted"]
    return Exhibit("Ablation of the new models", Table(headers, rows, " ".join(caption)))


def entailment(cells: Cells) -> Exhibit:
    variants: dict[str, dict[str, object]] = {
        "input vectors, cosine": {"model": "none"},
        "LEAR": {"model": "lear"},
        "Diffusion+ with lengths": {"model": "diffusion_entail"},
        "... cosine alone": {"model": "diffusion_entail", "task.scorer": "cosine"},
    }
    results = cells.get(
        {name: cells.job({**fixed, **_HYPERLEX}, {}) for name, fixed in variants.items()}
    )
    scores = {name: result.score("hyperlex") for name, result in results.items()}
    rows = [[name, value_text(score), interval_text(score)] for name, score in scores.items()]
    caption = [
        "All of HyperLex less its development pairs, with WordNet's transitive hypernyms.",
        tuning_note(results.values()),
        coverage_note(results["LEAR"], {"hyperlex": "HyperLex"}),
    ]
    return Exhibit(
        "Graded entailment", Table(["model", "HyperLex", "95%"], rows, " ".join(caption))
    )
