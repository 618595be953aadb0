"""Scores as tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference
from lexspec.evaluation.words.harm import LOWER_IS_BETTER
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.table import Cell, Table

_METRICS = {
    "spearman": "Spearman's correlation",
    "f1": "F1",
    "auc": "AUC",
    "ndcg": "nDCG@10",
    "mrr": "MRR",
}


def metrics_text(metrics: Mapping[str, str]) -> str:
    """Name each metric for a caption, with the benchmarks that `metrics` maps to it."""
    by_metric: dict[str, list[str]] = {}
    for benchmark, metric in metrics.items():
        by_metric.setdefault(_METRICS.get(metric, metric), []).append(benchmark)
    return "; ".join(f"{metric} for {', '.join(each)}" for metric, each in by_metric.items())


def value_text(score: Score | None) -> str:
    if score is None:
        return "-"
    if score.value is None:
        return "too few covered" if score.covered else "none covered"
    spread = score.details.get("spread")
    return f"{score.value:.1f}" + ("" if spread is None else f" ± {spread:.1f}")


def interval_text(score: Score) -> str:
    return "-" if score.interval is None else "[{:.1f}, {:.1f}]".format(*score.interval)


def difference_text(difference: Difference | None) -> str:
    if difference is None:
        return "-"
    return "{:+.1f} [{:+.1f}, {:+.1f}]".format(difference.value, *difference.interval)


def coverage_text(score: Score) -> str:
    return f"{score.covered}/{score.total}"


def listed_cells(score: Score) -> list[Cell]:
    if score.listed is None:
        return [None] * 3
    values = (score.listed.listed_value, score.listed.unlisted_value)
    return [f"{score.listed.share:.0f}%", *(None if v is None else f"{v:.1f}" for v in values)]


LISTED_HEADERS = ("listed", "on listed", "on unlisted")
LISTED_NOTE = (
    "covered: the pairs whose words have vectors. "
    "listed: the share of covered pairs in the lexicon."
)


def _notes(scores: Iterable[Score]) -> list[str]:
    """Explain the scores whose names do not say enough."""
    notes = []
    for score in scores:
        if "ignores_case" in score.details:
            case = "any case, as in gensim" if score.details["ignores_case"] else "its own case"
            notes.append(f"An analogy's answer counts in {case}.")
        if score.details.get("threshold_from_test"):
            notes.append("The threshold is chosen on the test sets, as in the HRSWE authors' code.")
        if "every_name" in score.details:
            notes.append("every name: with the glossary's synonyms indexed too.")
        if score.benchmark in LOWER_IS_BETTER:
            notes.append(f"{score.benchmark}: lower is better.")
    return list(dict.fromkeys(notes))


def _rows_of(scores: Iterable[Score]) -> list[Score]:
    """Return the `scores`, with a row after each linking score for its index of every name."""
    rows = []
    for score in scores:
        rows.append(score)
        if (value := score.details.get("every_name")) is not None:
            plain = replace(score, interval=None, listed=None, outcomes=None)
            rows.append(replace(plain, benchmark=f"{score.benchmark}, every name", value=value))
    return rows


def before_and_after(baseline: Sequence[Score], scores: Sequence[Score]) -> Table:
    baseline, scores = _rows_of(baseline), _rows_of(scores)
    before = {score.benchmark: score for score in baseline}
    listed = any(score.listed for score in scores)
    rows = [
        [
            score.benchmark + (" (dev)" if score.split == "dev" else ""),
            value_text(before.get(score.benchmark)),
            value_text(score),
            interval_text(score),
            coverage_text(score),
            *(listed_cells(score) if listed else ()),
        ]
        for score in scores
    ]
    headers = [
        "benchmark",
        "before",
        "after",
        "95% interval",
        "covered",
        *(LISTED_HEADERS if listed else ()),
    ]
    return Table(headers, rows, "\n".join([LISTED_NOTE] * listed + _notes(scores)))


def neighbor_table(lists: Mapping[str, Mapping[str, Sequence[str]]]) -> Table:
    rows = [
        [word if side == "before" else "", side, ", ".join(words)]
        for word, sides in lists.items()
        for side, words in sides.items()
    ]
    return Table(["word", "", "nearest"], rows)


def cosine_table(cosines: Sequence[Mapping[str, Any]]) -> Table:
    rows = [
        [", ".join(c["words"]), c["listed_as"], f"{c['before']:.2f}", f"{c['after']:.2f}"]
        for c in cosines
    ]
    return Table(["cosine of", "in the lexicon", "before", "after"], rows)


def side_by_side(
    names: Sequence[str], score_lists: Sequence[Sequence[Score]], heading: str
) -> Table:
    """Make a row for each benchmark and entrant, compared with the first entrant."""
    score_lists = list(map(_rows_of, score_lists))
    rows: list[list[Cell]] = []
    listed = any(score.listed for scores in score_lists for score in scores)
    for benchmark in dict.fromkeys(score.benchmark for scores in score_lists for score in scores):
        found = [
            (n, s)
            for n, scores in zip(names, score_lists, strict=True)
            for s in scores
            if s.benchmark == benchmark
        ]
        for position, (name, score) in enumerate(found):
            row: list[Cell] = [
                benchmark,
                name,
                value_text(score),
                interval_text(score),
                coverage_text(score),
            ]
            if len(names) > 1:
                row.append(difference_text(score.minus(found[0][1]) if position else None))
            rows.append([*row, *(listed_cells(score) if listed else ())])
    headers = ["benchmark", heading, "score", "95% interval", "covered"]
    notes = _notes(score for scores in score_lists for score in scores)
    if len(names) > 1:
        headers.append("against the first")
        notes.append("against the first: a paired bootstrap on the items that both cover.")
    if listed:
        headers += LISTED_HEADERS
        notes.append(LISTED_NOTE)
    return Table(headers, rows, "\n".join(notes))


def comparison(results: Sequence[Result]) -> Table:
    """Make a table of a multirun's jobs, named by the overrides that tell them apart."""
    common = set.intersection(*(set(result.overrides) for result in results))
    names = [
        " ".join(o for o in result.overrides if o not in common) or result.label
        for result in results
    ]
    return side_by_side(names, [result.scores for result in results], "job")
