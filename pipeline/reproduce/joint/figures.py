"""The joint paper's Figures 1 and 2."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.charts import Chart, series
from lexspec.pipeline.render.scores import coverage_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import Judged, Rows, Titles, by_intervals, judge
from lexspec.pipeline.reproduce.exhibit import Exhibit, record
from lexspec.pipeline.reproduce.joint.jobs import RELATEDNESS, SPEARMAN, added_job, glove_job

_DIMENSIONS = (50, 100, 200, 300, 500)
_RELATIONS = ("corpus_only", "synonym", "part_holonym")
# The ending of a row's name on each corpus, with the keys that choose that corpus.
_CORPORA: dict[str, dict[str, object]] = {"_tenth": {"corpus.share": 0.1}, "": {}}


def figure1_jobs(cells: Cells) -> dict[Any, list[Job]]:
    """Return joint GloVe's jobs by dimension, and an added model's by its name and dimension."""
    jobs: dict[Any, list[str]] = {"corpus_only": glove_job(cells, "corpus_only")}
    for dim in _DIMENSIONS:
        jobs[dim] = glove_job(cells, "synonym", {"model.dim": dim})
        for card in cells.added_models("corpus", "vectors"):
            jobs[card.name, dim] = added_job(cells, card, {"model.dim": dim})
    return cells.seeded(jobs, trained=True)


def figure1(cells: Cells) -> Exhibit:
    """Return the similarity scores at each dimension. An added model has a panel of its own."""
    results = cells.results(figure1_jobs(cells))
    methods = {"joint, synonyms": {dim: results[dim] for dim in _DIMENSIONS}}
    for card in cells.added_models("corpus", "vectors"):
        methods[card.title] = {dim: results[card.name, dim] for dim in _DIMENSIONS}
    panels = {
        method: series({t: [r.score(n) for r in each.values()] for n, t in RELATEDNESS.items()})
        for method, each in methods.items()
    }
    plain = results["corpus_only"]
    methods["corpus only"] = {plain.settings[0]["dim"]: plain}
    points = [(method, dim, r) for method, each in methods.items() for dim, r in each.items()]
    rows: list[list[Cell]] = [
        [method, dim, *(value_text(result.score(name)) for name in RELATEDNESS)]
        for method, dim, result in points
    ]
    records = [
        record(result.score(name), method=method, dimensions=dim)
        for method, dim, result in points
        for name in RELATEDNESS
    ]
    caption = f"{SPEARMAN}. {coverage_note(plain, RELATEDNESS)}"
    table = Table(["method", "dimensions", *RELATEDNESS.values()], rows, caption)
    data = {"panels": panels, "xs": _DIMENSIONS, "columns": len(panels), "bands": False}
    return Exhibit(
        "Joint Figure 1: the dimension, with synonyms",
        table.with_best_of(RELATEDNESS.values()),
        judge("joint_figure1", results, RELATEDNESS),
        Chart("lines", {**data, "labels": ["dimensions", "Spearman x 100"]}),
        records,
    )


def gains_more_on_the_tenth(rows: Rows, _: Titles, relations: Sequence[str]) -> Judged:
    """Test that each relation's gain on MEN is larger on the tenth than on the whole corpus."""
    found: dict[str, Difference | None] = {}
    for relation in relations:
        small, large = (
            rows[relation + ending].score("men").minus(rows[f"corpus_only{ending}"].score("men"))
            for ending in _CORPORA
        )
        label = f"{relation.replace('_', ' ')}, the tenth's gain less the whole's"
        found[label] = None
        if small and large:  # they cover different pairs, so this is the widest interval they allow
            ends = (small.interval[0] - large.interval[1], small.interval[1] - large.interval[0])
            found[label] = replace(small, value=small.value - large.value, interval=ends)
    return by_intervals(found)


def figure2_jobs(cells: Cells) -> dict[str, list[Job]]:
    """Return the jobs of each relation and added model, on the whole corpus and on a tenth."""
    jobs: dict[str, list[str]] = {}
    for ending, fixed in _CORPORA.items():
        jobs |= {relation + ending: glove_job(cells, relation, fixed) for relation in _RELATIONS}
        for card in cells.added_models("corpus", "vectors"):
            jobs[f"with {card.name}{ending}"] = added_job(cells, card, fixed)
    return cells.seeded(jobs, trained=True)


def figure2(cells: Cells) -> Exhibit:
    """Return the MEN scores on a tenth of the corpus and on all of it."""
    results = cells.results(figure2_jobs(cells))
    labels = {relation: relation.replace("_", " ") for relation in _RELATIONS}
    labels |= {f"with {card.name}": card.title for card in cells.added_models("corpus", "vectors")}
    men = {
        label: [results[row + ending].score("men") for ending in _CORPORA]
        for row, label in labels.items()
    }
    sizes = ("a tenth", "whole")
    rows = [
        [label, *(text(score) for score in scores for text in (value_text, coverage_text))]
        for label, scores in men.items()
    ]
    records = [
        record(score, relation=label, corpus=size)
        for label, scores in men.items()
        for size, score in zip(sizes, scores, strict=True)
    ]
    table = Table(["relation", sizes[0], "covered", sizes[1], "covered"], rows, f"MEN, {SPEARMAN}.")
    groups = ["a tenth of the lines", "the whole corpus"]
    return Exhibit(
        "Joint Figure 2: the corpus's size",
        table.with_best_of(sizes),
        judge("joint_figure2", results, {"men": "MEN"}, [gains_more_on_the_tenth]),
        Chart("bars", {"bars": series(men), "groups": groups, "y_label": "MEN, Spearman x 100"}),
        records,
    )
