"""The joint paper's Table 1 and Figures 1 and 2, on any corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.scores import coverage_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.corpus_cells import (
    GOOGLE,
    RELATEDNESS,
    SPEARMAN,
    corpus_job,
    corpus_note,
)
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, Record, gaps, record
from lexspec.pipeline.reproduce.joint_rivals import table2 as table2
from lexspec.pipeline.reproduce.seeds import pooled_score, runs_of

_TABLE1 = {
    **RELATEDNESS,
    **GOOGLE,
    "google": "total",
    "semeval2012": "SemEval",
    "simlex": "SimLex",
}
_DIMENSIONS = (50, 100, 200, 300, 500)
_DIFFERENCES = {
    "lam": "lambda is {ours:g}, not {theirs:,.0f} or more",
    "learning_rate": "the learning rate is {ours:g}, not {theirs:g}",
    "start": "vectors start uniform in ±0.5 / dimensions, not ±1",
    "accumulators": "AdaGrad has an accumulator per word, not per coordinate",
    "strength_power": "a pair pulls by its senses' strength to the power {ours:g}, not equally",
}


def _glove(cells: Cells, relation: str, more: Mapping[str, object] | None = None) -> list[str]:
    fixed: dict[str, object] = (
        {"model.lam": 0.0} if relation == "corpus_only" else {"model.relation": relation}
    )
    return corpus_job(cells, "joint_glove", {**fixed, **(more or {})})


def _total(parts: Sequence[Score]) -> Score:
    right = np.concatenate([part.outcomes.predicted for part in parts if part.outcomes])
    outcomes = Outcomes(np.arange(len(right)), right, np.ones(len(right)))
    return Score.of("google", "accuracy", "test", outcomes, sum(part.total for part in parts))


def _with_google_total(result: Result) -> Result:
    by_seed = zip(*(runs_of(result.score(name)) for name in GOOGLE), strict=True)
    return replace(result, scores=[*result.scores, pooled_score([*map(_total, by_seed)])])


def _unlike_the_paper(result: Result) -> str:
    """Every setting that differs, so that none can go unsaid."""
    ours: Mapping[str, Any] = result.settings[0]
    found = [
        _DIFFERENCES.get(name, name + " is {ours}, not {theirs}").format(
            ours=ours[name], theirs=theirs
        )
        for name, theirs in published("joint")["settings"].items()
        if ours.get(name, theirs) != theirs and not (name == "lam" and result.trials)
    ]
    if not result.trials:
        found.append("one lambda serves every relation, where the paper tunes each on WS-353")
    found.append(f"the pairs are those of lexicon={result.lexicon}, not the authors' files")
    found.append("only the items that the vectors cover are scored")
    return f"Unlike in the paper, {'; '.join(found)}."


def table1(cells: Cells) -> Exhibit:
    paper = published("joint")["table1"]
    found = cells.get({relation: _glove(cells, relation) for relation in paper}, trained=True)
    results = {relation: _with_google_total(result) for relation, result in found.items()}
    plain, rows = results["corpus_only"], []
    records: list[Record] = []
    for relation, result in results.items():
        scores = [(result.score(name), plain.score(name)) for name in _TABLE1]
        ours: list[Cell] = [
            value_text(score) + "*" * score.differs_from(other) for score, other in scores
        ]
        theirs = [*paper[relation], None]
        rows += [[relation.replace("_", " "), "here", *ours], ["", "paper", *theirs]]
        records += [
            record(score, relation=relation) | {"paper": their_value}
            for (score, _), their_value in zip(scores, theirs, strict=True)
        ]
    caption = [
        f"{SPEARMAN}; for sem, syn, total and SemEval, accuracy in percent.",
        corpus_note(cells, plain),
        tuning_note(results.values()),
        _unlike_the_paper(results["synonym"]),
        coverage_note(plain, _TABLE1),
        "*: differs from corpus only at 5%, by Fisher's test or the Clopper-Pearson interval.",
    ]
    others = [relation for relation in results if relation not in ("corpus_only", "synonym")]
    versus = {
        name.replace("_", " "): results["synonym"].score("men").minus(results[name].score("men"))
        for name in others
    }
    findings = [
        Finding.from_gaps(
            "Synonyms improve word similarity",
            gaps(results["synonym"], plain, {**RELATEDNESS, "simlex": "SimLex"}),
        ),
        Finding.from_gaps(
            "Synonyms improve analogies",
            gaps(results["synonym"], plain, {"google": "Google", "semeval2012": "SemEval"}),
        ),
        Finding.from_gaps("Synonyms are the best relation (on MEN, less each other)", versus),
    ]
    table = Table(["relation", "source", *_TABLE1.values()], rows, " ".join(caption))
    table = table.with_best_of(_TABLE1.values(), rows=range(0, len(rows), 2))
    return Exhibit("Joint Table 1: one WordNet relation at a time", table, findings, None, records)


def figure1(cells: Cells) -> Exhibit:
    results = cells.get(
        {dim: _glove(cells, "synonym", {"model.dim": dim}) for dim in _DIMENSIONS}, trained=True
    )
    figure, axes = plots.panels(1, 1, 6.5, 3.6)
    lines = {
        title: [result.score(name) for result in results.values()]
        for name, title in RELATEDNESS.items()
    }
    plots.score_lines(axes[0, 0], _DIMENSIONS, lines, bands=False)
    axes[0, 0].set(xlabel="dimensions", ylabel="Spearman x 100")
    plots.shared_legend(figure)
    rows: list[list[Cell]] = [
        [dim, *(value_text(r.score(name)) for name in RELATEDNESS)] for dim, r in results.items()
    ]
    caption = [
        f"{SPEARMAN}.",
        corpus_note(cells, results[300]),
        tuning_note(results.values()),
        coverage_note(results[300], RELATEDNESS),
    ]
    rising = Finding.from_gaps(
        "Scores rise up to 300 dimensions (300 less 50)",
        gaps(results[300], results[50], RELATEDNESS),
    )
    level = Finding.of_no_change(
        "Scores level off there (500 less 300)", gaps(results[500], results[300], RELATEDNESS)
    )
    table = Table(["dimensions", *RELATEDNESS.values()], rows, " ".join(caption))
    records = [
        record(r.score(name), dimensions=dim) for dim, r in results.items() for name in RELATEDNESS
    ]
    title = "Joint Figure 1: the dimension, with synonyms"
    table = table.with_best_of(RELATEDNESS.values())
    return Exhibit(title, table, [rising, level], figure, records)


def figure2(cells: Cells) -> Exhibit:
    relations, sizes = (
        ("corpus_only", "synonym", "part_holonym"),
        {"a tenth": {"corpus.share": 0.1}, "whole": {}},
    )
    results = cells.get(
        {(r, size): _glove(cells, r, more) for r in relations for size, more in sizes.items()},
        trained=True,
    )
    men = {key: result.score("men") for key, result in results.items()}
    figure, axes = plots.panels(1, 1, 6.5, 3.6)
    for position, relation in enumerate(relations):
        scores = [men[relation, size] for size in sizes]
        values = np.array([score.value or 0.0 for score in scores])
        errors = np.abs(np.array([score.interval or (0, 0) for score in scores]).T - values)
        style = {"color": plots.COLORS[position], "label": relation.replace("_", " "), "capsize": 3}
        axes[0, 0].bar(np.arange(2) + 0.26 * (position - 1), values, 0.24, yerr=errors, **style)
    axes[0, 0].set(
        xticks=[0, 1],
        xticklabels=["a tenth of the lines", "the whole corpus"],
        ylabel="MEN, Spearman x 100",
    )
    plots.shared_legend(figure)
    rows = [
        [
            r.replace("_", " "),
            *(f(men[r, size]) for size in sizes for f in (value_text, coverage_text)),
        ]
        for r in relations
    ]
    small, large = (men["synonym", size].minus(men["corpus_only", size]) for size in sizes)
    finding = Finding.from_gaps(
        "Synonyms gain more on the tenth", {"a tenth": small, "whole": large}
    )
    more = None
    if small and large:  # on different pairs, so the widest interval that the two allow
        ends = (small.interval[0] - large.interval[1], small.interval[1] - large.interval[0])
        more = replace(small, value=small.value - large.value, interval=ends)
    verdict = Finding.from_gaps(finding.claim, {"more": more}).verdict
    caption = [
        f"MEN, {SPEARMAN}.",
        corpus_note(cells, results["synonym", "whole"]),
        tuning_note(results.values()),
    ]
    table = Table(["relation", "a tenth", "covered", "whole", "covered"], rows, " ".join(caption))
    return Exhibit(
        "Joint Figure 2: the corpus's size",
        table.with_best_of(sizes),
        [replace(finding, verdict=verdict)],
        figure,
        [record(score, relation=r, corpus=size) for (r, size), score in men.items()],
    )
