"""The HRSWE paper's Figures 2 and 3."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from lexspec.data.base.messages import say
from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.job import key_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.scores import difference_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.audit_quality import PERTURBATIONS as _PERTURBATIONS
from lexspec.pipeline.reproduce.audit_quality import audit_quality as audit_quality
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, record
from lexspec.pipeline.reproduce.seeds import mean_difference
from lexspec.pipeline.reproduce.spectral import BENCHMARKS, METRICS, data_note

_RATIOS = (0.2, 0.3, 0.4, 0.5)
_SEEDS = (0, 1, 2)
_TRIALS = 15  # for each of 144 searches; the paper's 60 and 40 take three times as long
_DISCOUNTED = "HRSWE+, discounting"
_MODELS: dict[str, dict[str, object]] = {
    "HRSWE-3": {"model": "hrswe3"},
    "Attract-Repel": {"model": "attract_repel"},
    _DISCOUNTED: {"model": "hrswe_plus", "model.discount": 2.0, "search": "none"},
}

Points = Mapping[tuple[str, str, float], Result]


def _mean(scores: Sequence[Score]) -> float:
    return float(np.mean([score.value or 0.0 for score in scores]))


def _over_panels(claim: str, found: Mapping[str, Difference | None]) -> Finding:
    intervals = [gap.interval for gap in found.values() if gap]
    above = sum(low > 0 for low, _ in intervals)
    below = sum(high < 0 for _, high in intervals)
    ahead = sum(gap.value > 0 for gap in found.values() if gap)
    evidence = (
        f"ahead in {ahead} of {len(found)} panels; the interval is above 0 in {above}, "
        f"and below in {below}"
    )
    return replace(Finding.from_gaps(claim, found), evidence=evidence)


def _points(cells: Cells, task: str) -> Points:
    chosen = {"search", "search.trials"} & set(map(key_of, cells.overrides))

    def job(model: str, kind: str, ratio: float) -> list[str]:
        fixed = {**_MODELS[model], "task": task, "perturbation": kind, "perturbation.ratio": ratio}
        budget = {} if chosen or "search" in fixed else {"search.trials": _TRIALS}
        return cells.job(fixed, {**cells.spectral_data, "search": "gp", **budget})

    if not chosen:
        say("a search at every point takes long, and resumes; `search=none seed=0` takes minutes")
    points = product(_MODELS, _PERTURBATIONS, _RATIOS)
    return cells.get({point: job(*point) for point in points}, seeds=_SEEDS)


def _search_note(first: Result, number: int) -> str:
    theirs = published("spectral")[f"figure{number}_trials"]
    if not first.trials:
        return "Unlike in the paper, every point keeps the values tuned on the clean lexicon."
    budget = "as in the paper" if first.trials == theirs else f"where the paper takes {theirs}"
    return (
        f"HRSWE-3 and Attract-Repel are searched anew for every point and seed, with "
        f"{first.trials} trials each, {budget}. HRSWE+ keeps its values for the clean lexicon."
    )


def _figure(cells: Cells, number: int, task: str) -> Exhibit:
    names, results = BENCHMARKS[task], _points(cells, task)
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
        panel.set_title(title := f"{names[name]}, {_PERTURBATIONS[kind]}", fontsize=10)
        means = {model: _mean(scores) for model, scores in lines.items()}
        rival = max(("HRSWE-3", "Attract-Repel"), key=means.__getitem__)
        robust[title] = mean_difference(lines["HRSWE-3"], lines["Attract-Repel"])
        discounted[title] = mean_difference(lines[_DISCOUNTED], lines[rival])
        differences = map(difference_text, (robust[title], discounted[title]))
        rows.append([names[name], _PERTURBATIONS[kind], *means.values(), *differences])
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
    first = next(iter(results.values()))
    notes = [
        METRICS[task],
        "The table has the means over the four shares. Bands and brackets are 95% intervals.",
        *(["One perturbation seed."] if len(cells.seeds) == 1 else []),
        _search_note(first, number),
        data_note(cells),
        coverage_note(first, names),
    ]
    gaps = ["HRSWE-3 less Attract-Repel", "discounting less the better"]
    table = Table(["benchmark", "perturbation", *_MODELS, *gaps], rows, " ".join(notes))
    for row in range(len(rows)):
        table = table.with_best((row, 2 + at) for at in range(len(_MODELS)))
    records = [
        record(result.score(name), model=model, perturbation=kind, ratio=ratio)
        for (model, kind, ratio), result in results.items()
        for name in names
    ]
    title = f"HRSWE Figure {number}: {task} with a corrupted lexicon"
    return Exhibit(title, table, findings, figure, records)


def figure2(cells: Cells) -> Exhibit:
    return _figure(cells, 2, "similarity")


def figure3(cells: Cells) -> Exhibit:
    return _figure(cells, 3, "antonymy")
