"""The HRSWE paper's Figures 2 and 3."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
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


def _over_panels(claim: str, found: Mapping[str, Difference | None]) -> Finding:
    intervals = [gap.interval for gap in found.values() if gap]
    above = sum(low > 0 for low, _ in intervals)
    below = sum(high < 0 for _, high in intervals)
    evidence = f"the interval is above 0 in {above} of {len(found)} panels, and below in {below}"
    return replace(Finding.from_gaps(claim, found), evidence=evidence)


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
    robust: dict[str, Difference | None] = {}
    discounted: dict[str, Difference | None] = {}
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
        robust[panel.get_title()], discounted[panel.get_title()] = found
        rows.append(
            [names[name], _PERTURBATIONS[kind], *means.values(), *map(difference_text, found)]
        )
    figure.supxlabel("share of the task's listed pairs that is flipped", fontsize=10)
    figure.supylabel("Spearman x 100" if task == "similarity" else "F1 x 100", fontsize=10)
    plots.shared_legend(figure)

    their_wins = published("spectral")[f"figure{number}"]
    findings = [
        _over_panels(
            f"HRSWE-3 is more robust than Attract-Repel (the paper: in {their_wins} panels)", robust
        ),
        _over_panels("Discounting beats both (our claim)", discounted),
    ]
    headers = [
        "benchmark",
        "perturbation",
        *_MODELS,
        "HRSWE-3 less Attract-Repel",
        "discounting less the better",
    ]
    notes = [
        "Means over the four shares, with paired 95% intervals, for one perturbation seed.",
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
