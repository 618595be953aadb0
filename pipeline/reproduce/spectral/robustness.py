"""The HRSWE paper's Figures 2 and 3, and its summary of the two."""

from collections.abc import Collection, Sequence
from itertools import product
from math import inf
from statistics import fmean
from typing import NamedTuple

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.job import Job, key_of
from lexspec.pipeline.render.charts import Chart, Series, series
from lexspec.pipeline.render.scores import difference_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import Finding, Judged, Rows, Titles, by_values, judge
from lexspec.pipeline.reproduce.exhibit import Exhibit, record
from lexspec.pipeline.reproduce.seeds import mean_difference
from lexspec.pipeline.reproduce.spectral.listed import listed_test
from lexspec.pipeline.reproduce.spectral.tables import ANTONYMY, BENCHMARKS, SIMILARITY, metric_note

PERTURBATIONS = {"syn_adv": "Syn-Adv", "ant_adv": "Ant-Adv", "syn_ant_adv": "Syn-Ant-Adv"}

_NUMBERS = {"similarity": 2, "antonymy": 3}
_RIVALS = ("hrswe3", "attract_repel")
_RATIOS = (0.2, 0.3, 0.4, 0.5)
_SEEDS = (0, 1, 2)
_TRIALS = 15  # for each of 144 searches; `search=gp` gives the 60 and 40 of the authors' code


class Point(NamedTuple):
    """One point of one curve. `ratio` is the share of the task's listed pairs that is flipped."""

    model: str
    task: str
    perturbation: str
    ratio: float


def figure_jobs(cells: Cells, tasks: Sequence[str] = tuple(_NUMBERS)) -> dict[Point, list[Job]]:
    """Return the jobs of every point in the figures of `tasks`. All models get the same search."""
    is_chosen = {"search", "search.trials"} & set(map(key_of, cells.overrides))
    defaults = {**cells.spectral_data, "search": "gp"}
    defaults |= {} if is_chosen else {"search.trials": str(_TRIALS)}
    models = [*_RIVALS, *(card.name for card in cells.added_models("vectors"))]
    keys = ("model", "task", "perturbation", "perturbation.ratio")
    jobs = {
        Point(*values): cells.job(dict(zip(keys, values, strict=True)), defaults)
        for values in product(models, tasks, PERTURBATIONS, _RATIOS)
    }
    return cells.seeded(jobs, seeds=_SEEDS)


def _curve(rows: Rows, model: str, benchmark: str, perturbation: str) -> list[Score]:
    task = next(task for task, titles in BENCHMARKS.items() if benchmark in titles)
    return [rows[Point(model, task, perturbation, ratio)].score(benchmark) for ratio in _RATIOS]


def _mean(scores: Sequence[Score]) -> float:
    return fmean(score.value or 0.0 for score in scores)


def _panel_title(benchmark: str, perturbation: str) -> str:
    return f"{(SIMILARITY | ANTONYMY)[benchmark]}, {PERTURBATIONS[perturbation]}"


def _leads(
    rows: Rows, titles: Titles, perturbations: Collection[str] = tuple(PERTURBATIONS)
) -> dict[str, list[float]]:
    """Return HRSWE-3's score less Attract-Repel's at each share, by the panel's title."""
    leads = {}
    for panel in product(titles, perturbations):
        curves = (_curve(rows, model, *panel) for model in _RIVALS)
        leads[_panel_title(*panel)] = [
            (first.value or 0.0) - (second.value or 0.0)
            for first, second in zip(*curves, strict=True)
        ]
    return leads


def panels_won(rows: Rows, titles: Titles, at_least: int) -> Judged:
    """Test that HRSWE-3 has the higher mean in `at_least` that many panels."""
    won = [fmean(leads) > 0 for leads in _leads(rows, titles).values()]
    return by_values([sum(won) >= at_least]), f"it wins {sum(won)} of {len(won)}"


def mean_lead(
    rows: Rows,
    titles: Titles,
    perturbations: Collection[str] = tuple(PERTURBATIONS),
    above: float = -inf,
    below: float = inf,
) -> Judged:
    """Test that HRSWE-3's mean lead over these panels lies between `above` and `below`."""
    lead = round(fmean(map(fmean, _leads(rows, titles, perturbations).values())), 1)  # as shown
    return by_values([above < lead < below]), f"HRSWE-3 less Attract-Repel: {lead:+.1f}"


def each_lead(
    rows: Rows,
    titles: Titles,
    perturbations: Collection[str],
    above: float = -inf,
    below: float = inf,
) -> Judged:
    """Test that HRSWE-3's mean lead in each of these panels lies between `above` and `below`."""
    means = {title: fmean(leads) for title, leads in _leads(rows, titles, perturbations).items()}
    evidence = "; ".join(f"{title} {lead:+.1f}" for title, lead in means.items())
    return by_values([above < lead < below for lead in means.values()]), evidence


def always_leads(rows: Rows, titles: Titles, perturbations: Collection[str]) -> Judged:
    """Test that HRSWE-3 leads at every share of each of these panels."""
    leads = [lead for panel in _leads(rows, titles, perturbations).values() for lead in panel]
    ahead = [lead > 0 for lead in leads]
    evidence = f"it leads at {sum(ahead)} of {len(ahead)} points"
    return by_values(
        ahead
    ), f"{evidence}; its leads run from {min(leads):+.1f} to {max(leads):+.1f}"


def lead_grows(rows: Rows, titles: Titles, perturbations: Collection[str]) -> Judged:
    """Test that HRSWE-3 leads by more at the largest share than at the smallest."""
    panels = _leads(rows, titles, perturbations)
    evidence = "; ".join(f"{title} {at[0]:+.1f} to {at[-1]:+.1f}" for title, at in panels.items())
    return by_values([leads[-1] > leads[0] for leads in panels.values()]), evidence


def _won_and_lost(rows: Rows, titles: Titles) -> tuple[float, float]:
    """Return the sum of HRSWE-3's leads over all points, and the sum of Attract-Repel's."""
    leads = [lead for panel in _leads(rows, titles).values() for lead in panel]
    return sum(max(lead, 0.0) for lead in leads), sum(max(-lead, 0.0) for lead in leads)


def points_won(rows: Rows, titles: Titles) -> Judged:
    """Test that HRSWE-3's leads add up to more than Attract-Repel's."""
    won, lost = _won_and_lost(rows, titles)
    return by_values([won > lost]), f"it wins {won:.0f} and loses {lost:.0f}"


def largest_lead(rows: Rows, titles: Titles, of: str, at: tuple[str, str, float]) -> Judged:
    """Test that the largest lead `of` a model is `at` that benchmark, perturbation and share."""
    sign = 1 if of == _RIVALS[0] else -1
    lead, panel, ratio = max(
        (sign * lead, panel, ratio)
        for panel, leads in _leads(rows, titles).items()
        for ratio, lead in zip(_RATIOS, leads, strict=True)
    )
    is_there = lead > 0 and (panel, ratio) == (_panel_title(at[0], at[1]), at[2])
    return by_values([is_there]), f"it is {lead:.1f}, on {panel} at {ratio}"


_TESTS = (panels_won, mean_lead, each_lead, always_leads, lead_grows, points_won, largest_lead)


def figure(cells: Cells, task: str) -> Exhibit:
    """Return the figure for `task`: each model's scores as more of the lexicon is flipped."""
    titles, jobs = BENCHMARKS[task], figure_jobs(cells, [task])
    results = cells.results(jobs)
    models = {point.model: result.title for point, result in results.items()}
    added: dict[str, dict[str, Difference | None]] = {m: {} for m in models if m not in _RIVALS}
    rows: list[list[Cell]] = []
    panels: dict[str, Series] = {}
    for benchmark, perturbation in product(titles, PERTURBATIONS):
        title = _panel_title(benchmark, perturbation)
        curves = {model: _curve(results, model, benchmark, perturbation) for model in models}
        panels[title] = series({models[model]: curve for model, curve in curves.items()})
        rivals = [curves[model] for model in _RIVALS]
        for model, found in added.items():
            found[title] = mean_difference(curves[model], max(rivals, key=_mean))
        differences = [mean_difference(*rivals), *(found[title] for found in added.values())]
        names = [titles[benchmark], PERTURBATIONS[perturbation]]
        rows.append([*names, *map(_mean, curves.values()), *map(difference_text, differences)])

    first = next(iter(jobs))
    tests = (*_TESTS, listed_test(jobs[first][0]))
    findings = judge(f"spectral_figure{_NUMBERS[task]}", results, titles, tests)
    findings += [Finding.from_gaps(f"{models[m]} beats both", found) for m, found in added.items()]
    notes = [
        metric_note(jobs[first][0]),
        "The table has the means over the four shares. Bands and brackets are 95% intervals.",
        f"The authors' code tunes every point anew, with {jobs[first][0].task.trials} trials.",
        coverage_note(results[first], titles),
    ]
    headers = ["benchmark", "perturbation", *models.values(), "HRSWE-3 less Attract-Repel"]
    headers += [f"{models[model]} less the better" for model in added]
    table = Table(headers, rows, " ".join(notes))
    for row in range(len(rows)):
        table = table.with_best((row, 2 + at) for at in range(len(models)))
    records = [
        record(result.score(name), model=result.title, perturbation=p.perturbation, ratio=p.ratio)
        for p, result in results.items()
        for name in titles
    ]
    y_label = "Spearman x 100" if task == "similarity" else "F1 x 100"
    labels = ["share of the task's listed pairs that is flipped", y_label]
    data = {"panels": panels, "xs": _RATIOS, "columns": 3, "bands": True, "labels": labels}
    title = f"HRSWE Figure {_NUMBERS[task]}: {task} with a corrupted lexicon"
    return Exhibit(title, table, findings, Chart("lines", data), records)


def summary(cells: Cells) -> Exhibit:
    """Return the count of panels and points over both figures, as the paper sums them up."""
    jobs = figure_jobs(cells)
    results = cells.results({point: jobs[point] for point in jobs if point.model in _RIVALS})
    both = SIMILARITY | ANTONYMY
    rows: list[list[Cell]] = []
    for name, titles in {"Figure 2": SIMILARITY, "Figure 3": ANTONYMY, "both": both}.items():
        won = [fmean(leads) > 0 for leads in _leads(results, titles).values()]
        rows.append([name, len(won), sum(won), *_won_and_lost(results, titles)])
    caption = (
        "HRSWE-3 against Attract-Repel. A panel goes to the higher mean over its four shares. "
        "Points are summed over every share of every panel."
    )
    table = Table(["figure", "panels", "panels won", "points won", "points lost"], rows, caption)
    findings = judge("spectral_robustness", results, both, _TESTS)
    return Exhibit("HRSWE Figures 2 and 3 together", table, findings)
