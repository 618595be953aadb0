"""The joint paper's Table 1: one relation at a time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.scores import value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.claims import (
    NOT_TESTED,
    Finding,
    Judged,
    Rows,
    Test,
    Titles,
    gaps,
    higher,
    judge,
)
from lexspec.pipeline.reproduce.exhibit import Exhibit, Record, record
from lexspec.pipeline.reproduce.joint.jobs import (
    GOOGLE,
    RELATEDNESS,
    SPEARMAN,
    added_job,
    glove_job,
)
from lexspec.pipeline.reproduce.seeds import pooled_score, runs_of

_IN_THE_PAPER = {**RELATEDNESS, **GOOGLE, "google": "total", "semeval2012": "SemEval"}
_SIMLEX = {"simlex": "SimLex"}
_DIFFERENCES = {
    "lam": "lambda is {ours:g}, not {theirs:,.0f} or more",
    "learning_rate": "the learning rate is {ours:g}, not {theirs:g}",
    "start": "vectors start uniform in ±0.5 / dimensions, not ±1",
    "accumulators": "AdaGrad has an accumulator per word, not per coordinate",
    "strength_power": "a pair pulls by its senses' strength to the power {ours:g}, not equally",
}


def _google_total(parts: Sequence[Score]) -> Score:
    """Return the accuracy on the semantic and the syntactic analogies together."""
    right = np.concatenate([part.outcomes.predicted for part in parts if part.outcomes])
    outcomes = Outcomes(np.arange(len(right)), right, np.ones(len(right)))
    return Score.of("google", "accuracy", "test", outcomes, sum(part.total for part in parts))


def _with_google_total(result: Result) -> Result:
    by_seed = zip(*(runs_of(result.score(name)) for name in GOOGLE), strict=True)
    return replace(result, scores=[*result.scores, pooled_score([*map(_google_total, by_seed)])])


def _unlike_the_paper(job: Job) -> str:
    """Name every setting of `job` that differs from the paper's."""
    ours = job.settings()
    tunes_lambda = job.searches and "lam" in job.space
    idle = ["lam"] if tunes_lambda else []
    if job.lexicon_name == "jointreps":  # whose pairs all have the strength 1
        idle.append("strength_power")
    found = [
        _DIFFERENCES.get(name, name + " is {ours}, not {theirs}").format(
            ours=ours[name], theirs=theirs
        )
        for name, theirs in published("joint")["settings"].items()
        if ours.get(name, theirs) != theirs and name not in idle
    ]
    if not tunes_lambda:
        found.append("one lambda serves every relation, where the paper tunes each on WS-353")
    return f"Unlike in the paper, {'; '.join(found)}." if found else ""


def _lambda_test(results: Rows) -> Test:
    """Return the test of the paper's large lambdas, which are among the `results`."""

    def large_lambda_does_well(
        rows: Rows, _: Titles, lambdas: Sequence[float], points: float
    ) -> Judged:
        compare = {_at(row, lam): [row] for row in rows for lam in lambdas if rows[row].trials}
        if not compare:
            return NOT_TESTED, "lambda was not searched"
        return higher(results, {"ws353": "WS-353"}, compare, margin=points)

    return large_lambda_does_well


def _at(relation: str, lam: float) -> str:
    return f"{relation} at {lam:,.0f}"


def _row_jobs(cells: Cells) -> dict[str, list[Job]]:
    """Return the jobs of each relation, and then those of the added models."""
    jobs = {relation: glove_job(cells, relation) for relation in published("joint")["table1"]}
    for card in cells.added_models("corpus", "vectors"):
        jobs[f"with {card.name}"] = added_job(cells, card)
    return cells.seeded(jobs, trained=True)


def table1_jobs(cells: Cells) -> dict[str, list[Job]]:
    """Return the jobs of the table's rows, and of each searched relation at the large lambdas."""
    rows, paper = _row_jobs(cells), published("joint")
    tests = (claim.get("test", {}) for claim in paper["claims"]["joint_table1"])
    large = {
        _at(relation, lam): glove_job(cells, relation, {"model.lam": lam})
        for test in tests
        for relation in paper["table1"]
        for lam in test.get("lambdas", ())
        if rows[relation][0].searches
    }
    return rows | cells.seeded(large, trained=True)


def table1(cells: Cells) -> Exhibit:
    """Return each relation's scores, with the published ones under them."""
    paper, jobs = published("joint")["table1"], _row_jobs(cells)
    found = cells.results(table1_jobs(cells))
    results = {row: _with_google_total(found[row]) for row in jobs}
    titles = _IN_THE_PAPER | _SIMLEX
    plain, synonym = results["corpus_only"], results["synonym"]
    rows: list[list[Cell]] = []
    records: list[Record] = []
    for row, result in results.items():
        label = row.replace("_", " ") if row in paper else result.title
        scores = [result.score(name) for name in titles]
        marked = [value_text(s) + "*" * s.differs_from(plain.score(s.benchmark)) for s in scores]
        theirs = [*paper.get(row, [None] * len(_IN_THE_PAPER)), None]
        rows += [[label, "here", *marked], *([["", "paper", *theirs]] if row in paper else [])]
        records += [
            record(score, relation=label) | {"paper": their_value}
            for score, their_value in zip(scores, theirs, strict=True)
        ]
    of_the_paper = {row: results[row] for row in paper}
    findings = [
        *judge("joint_table1", of_the_paper, _IN_THE_PAPER, [_lambda_test(found)]),
        Finding.from_gaps("Synonyms improve SimLex", gaps(synonym, plain, _SIMLEX)),
        *(
            Finding.from_gaps(f"{result.title} beats synonyms", gaps(result, synonym, titles))
            for row, result in results.items()
            if row not in paper
        ),
    ]
    caption = [
        f"{SPEARMAN}; for sem, syn, total and SemEval, accuracy in percent.",
        "*: differs from corpus only at 5%, by Fisher's test or the Clopper-Pearson interval.",
        coverage_note(plain, titles),
        _unlike_the_paper(jobs["synonym"][0]),
    ]
    table = Table(["relation", "source", *titles.values()], rows, " ".join(caption).strip())
    ours = [at for at, row in enumerate(rows) if row[1] == "here"]
    table = table.with_best_of(titles.values(), rows=ours)
    return Exhibit("Joint Table 1: one WordNet relation at a time", table, findings, None, records)
