"""Whether GloVe's settings, made for billions of tokens, explain its gap to skip-gram."""

from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.scores import difference_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import Finding, gaps
from lexspec.pipeline.reproduce.exhibit import Exhibit, record
from lexspec.pipeline.reproduce.joint.jobs import SMALL, corpus_job

_DEVELOPMENT, _TEST = {"ws353": "WS-353"}, {"men": "MEN"}
_DEFAULTS = "GloVe"
_CHANGES: list[dict[str, object]] = [
    {"add_context": "false"},
    {"window": 5},
    {"window": 15},
    {"epochs": 10},
    {"epochs": 50},
    {"x_max": 10},
    {"x_max": 3},
    {"x_max": 10, "epochs": 10},
    {"x_max": 3, "epochs": 10},
    {"x_max": 1, "epochs": 5},
    {"x_max": 3, "epochs": 10, "window": 15},
]


def _job(cells: Cells, change: dict[str, object], *, lexicon: bool = False) -> list[str]:
    settings = {**({} if lexicon else {"lam": 0.0}), **change}
    fixed = {f"model.{name}": value for name, value in settings.items()}
    return corpus_job(cells, "joint_glove", fixed, small=True)


def _development(result: Result) -> float:
    return result.score("ws353").value or 0.0


def glove_settings(cells: Cells) -> Exhibit:
    """Return GloVe's scores with each change of its settings.

    MEN is shown only for the settings that WS-353 chose, so that nobody chooses by it.
    """
    changes: dict[str, dict[str, object]] = {_DEFAULTS: {}}
    changes |= {
        "... " + ", ".join(f"{name}={value}" for name, value in change.items()): change
        for change in _CHANGES
    }
    results = cells.get({name: _job(cells, c) for name, c in changes.items()}, trained=True)
    best = max(results, key=lambda name: _development(results[name]))
    joint, skip_gram = "The best of these, with synonyms", "Skip-gram"
    others = {joint: _job(cells, changes[best], lexicon=True)}
    results |= cells.get(others | {skip_gram: corpus_job(cells, "skip_gram")}, trained=True)

    start, tested = results[_DEFAULTS], (_DEFAULTS, best, joint, skip_gram)
    rows: list[list[Cell]] = [
        [
            name,
            value_text(result.score("ws353")),
            difference_text(
                None if result is start else gaps(result, start, _DEVELOPMENT)["WS-353"]
            ),
            value_text(result.score("men") if name in tested else None),
        ]
        for name, result in results.items()
    ]
    records = [
        record(result.score(benchmark), settings=name.replace("...", "GloVe,"))
        for name, result in results.items()
        for benchmark in (*_DEVELOPMENT, *(_TEST if name in tested else ()))
    ]
    both = _DEVELOPMENT | _TEST
    findings = [
        Finding.from_gaps("The best settings beat the defaults", gaps(results[best], start, both)),
        Finding.from_gaps(
            "Skip-gram is still ahead of them", gaps(results[skip_gram], results[best], both)
        ),
    ]
    settings = start.settings[0]
    caption = [
        "Spearman's correlation times 100. WS-353 is the development set, and chooses the best",
        "settings; MEN is the test set.",
        f"All have {settings['dim']} dimensions. GloVe's defaults are",
        "x_max={x_max:g}, {epochs} epochs, a window of {window},".format(**settings),
        f"and the context vectors added. Skip-gram has {SMALL['epochs']} epochs and no tuning.",
        coverage_note(start, both),
    ]
    table = Table(["settings", "WS-353", "less the defaults'", "MEN"], rows, " ".join(caption))
    title = "GloVe's settings for a small corpus"
    return Exhibit(title, table.with_best_of(both.values()), findings, records=records)
