"""HRSWE's tuned weights, beside the paper's."""

from collections.abc import Mapping

from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.claims import Finding, Judged, Rows, Titles, by_values, gaps, judge
from lexspec.pipeline.reproduce.exhibit import Exhibit
from lexspec.pipeline.reproduce.spectral.tables import BENCHMARKS, table_jobs

_WEIGHTS = {"beta0": "the input", "beta1": "synonyms", "beta2": "antonyms"}


def _largest(settings: Mapping[str, float]) -> str:
    """Say what has the largest weight."""
    most = max(settings[name] for name in _WEIGHTS)
    return " and ".join(title for name, title in _WEIGHTS.items() if settings[name] == most)


def antonyms_weigh_most(rows: Rows, _: Titles, row: str) -> Judged:
    """Test that beta2 is the largest weight."""
    settings = rows[row].settings[0]
    evidence = "the weights are {beta0:.2f}, {beta1:.2f} and {beta2:.2f}".format(**settings)
    return by_values([_largest(settings) == _WEIGHTS["beta2"]]), evidence


def input_weighs_nothing(rows: Rows, _: Titles, row: str) -> Judged:
    """Test that beta0 rounds to 0.0, as the paper prints it."""
    beta0 = rows[row].settings[0]["beta0"]
    return by_values([beta0 < 0.05]), f"beta0 is {beta0:.2f}"


def betas_jobs(cells: Cells) -> dict[str, list[Job]]:
    """Return HRSWE-2's jobs in the tables for which the paper gives its weights, by task."""
    return {task: table_jobs(cells, task)["hrswe2"] for task in published("spectral")["betas"]}


def betas(cells: Cells) -> Exhibit:
    """Return HRSWE-2's weights here and in the paper, and test what other weights would score."""
    results = cells.results(betas_jobs(cells))
    rows: list[list[Cell]] = []
    swapped: dict[str, Difference | None] = {}
    tuned: dict[str, Difference | None] = {}
    for task, result in results.items():
        ours = {name: result.settings[0][name] for name in _WEIGHTS}
        theirs = dict(zip(_WEIGHTS, published("spectral")["betas"][task], strict=True))
        for source, weights in (("paper", theirs), ("here", ours)):
            rows.append([task, source, *(f"{w:.2f}" for w in weights.values()), _largest(weights)])
        low, high = sorted([ours["beta1"], ours["beta2"]])
        tried = {
            "paper": theirs,
            "antonyms": ours | {"beta1": low, "beta2": high},
            "synonyms": ours | {"beta1": high, "beta2": low},
        }
        cell = {"model": "hrswe2", "task": task}
        found = cells.get(
            {
                name: cells.job(
                    cell | {f"model.{key}": value for key, value in weights.items()},
                    cells.spectral_data,
                )
                for name, weights in tried.items()
            }
        )
        swapped |= gaps(found["antonyms"], found["synonyms"], BENCHMARKS[task])
        tuned |= gaps(result, found["paper"], BENCHMARKS[task])
    findings = [
        *judge("spectral_betas", results, {}, [antonyms_weigh_most, input_weighs_nothing]),
        Finding.from_gaps("HRSWE-2 is worse with the larger weight on the synonyms", swapped),
        Finding.from_gaps("HRSWE-2 is better with our weights than with the paper's", tuned),
    ]
    caption = (
        "beta0 weighs the input's cosines, beta1 the synonyms and beta2 the antonyms. Only their "
        "ratios matter. With several seeds, the weights are the first seed's."
    )
    table = Table(["task", "source", *_WEIGHTS, "largest"], rows, caption)
    return Exhibit("HRSWE-2's tuned weights", table, findings)
