"""The HRSWE paper's Figures 2 and 3."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference, paired_bootstrap_of_means
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.scores import difference_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.audit_quality import PERTURBATIONS as _PERTURBATIONS
from lexspec.pipeline.reproduce.audit_quality import audit_quality as audit_quality
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding
from lexspec.pipeline.reproduce.spectral import ANTONYMY, SIMILARITY, data_note

_RATIOS = (0.2, 0.3, 0.4, 0.5)
_DISCOUNTED = "HRSWE+, discounting"
_MODELS: dict[str, dict[str, object]] = {
    "HRSWE-3": {"model": "hrswe3"},
    "Attract-Repel": {"model": "attract_repel"},
    _DISCOUNTED: {"model": "hrswe_plus", "model.discount": 2.0},
}


def _mean(scores: Sequence[Score]) -> float:
    return float(np.mean([score.value or 0.0 for score in scores]))


def _figure(cells: Cells, number: int, task: str, names: Mapping[str, str]) -> Exhibit:
    results = cells.get(
        {
            (model, kind, ratio): cells.job(
                {**_MODELS[model], "task": task, "perturbation": kind, "perturbation.ratio": ratio},
                cells.spectral_data,
            )
            for model, kind, ratio in product(_MODELS, _PERTURBATIONS, _RATIOS)
        }
    )
    figure, axes = plots.panels(len(names), len(_PERTURBATIONS), sharex=True, sharey="row")
    rows: list[list[Cell]] = []
    hrswe_gaps: list[Difference] = []
    discounted_wins = 0
    for panel, (name, kind) in zip(axes.flat, product(names, _PERTURBATIONS), strict=True):
        lines = {
            model: [results[model, kind, ratio].score(name) for ratio in _RATIOS]
            for model in _MODELS
        }
        plots.score_lines(panel, _RATIOS, lines)
        panel.set_title(f"{names[name]}, {_PERTURBATIONS[kind]}", fontsize=10)
        means = {model: _mean(scores) for model, scores in lines.items()}
        rival = max(("HRSWE-3", "Attract-Repel"), key=means.__getitem__)
        found = [
            paired_bootstrap_of_means(
                lines[a][0].metric, *([s.outcomes for s in lines[m] if s.outcomes] for m in (a, b))
            )
            for a, b in (("HRSWE-3", "Attract-Repel"), (_DISCOUNTED, rival))
        ]
        hrswe_gaps += filter(None, found[:1])
        discounted_wins += means[_DISCOUNTED] > means[rival]
        rows.append(
            [names[name], _PERTURBATIONS[kind], *means.values(), *map(difference_text, found)]
        )
    figure.supxlabel("share of the task's listed pairs that is flipped", fontsize=10)
    figure.supylabel("Spearman x 100" if task == "similarity" else "F1 x 100", fontsize=10)
    plots.shared_legend(figure)

    wins, panels = sum(gap.value > 0 for gap in hrswe_gaps), len(rows)
    clear = (
        sum(gap.interval[0] > 0 for gap in hrswe_gaps),
        sum(gap.interval[1] < 0 for gap in hrswe_gaps),
    )
    their_wins = published("spectral")[f"figure{number}"]
    findings = [
        Finding(
            "HRSWE-3 is slightly more robust than Attract-Repel",
            "held"
            if clear[0] > clear[1] and 2 * wins > panels
            else "failed"
            if clear[1] > clear[0]
            else "not shown",
            f"ahead in {wins} of {panels} panels (the paper: {their_wins}); "
            f"the interval is above 0 in {clear[0]} and below in {clear[1]}",
        ),
        Finding(
            "Discounting beats both (our claim)",
            "held"
            if discounted_wins == panels
            else "held in part"
            if discounted_wins
            else "failed",
            f"ahead of both in {discounted_wins} of {panels} panels",
        ),
    ]
    headers = [
        "benchmark",
        "perturbation",
        *_MODELS,
        "HRSWE-3 less Attract-Repel",
        "discounting less the better",
    ]
    notes = [
        "Means over the four shares, with paired 95% intervals.",
        data_note(cells),
        tuning_note(results.values()),
    ]
    notes.append(coverage_note(next(iter(results.values())), names))
    title = f"HRSWE Figure {number}: {task} with a corrupted lexicon"
    return Exhibit(title, Table(headers, rows, " ".join(notes)), findings, figure)


def figure2(cells: Cells) -> Exhibit:
    return _figure(cells, 2, "similarity", SIMILARITY)


def figure3(cells: Cells) -> Exhibit:
    return _figure(cells, 3, "antonymy", ANTONYMY)
