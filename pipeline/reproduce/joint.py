"""The joint paper's Tables 1 and 2 and Figures 1 and 2, on any corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.scores import coverage_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, Record, gaps, record
from lexspec.pipeline.reproduce.seeds import pooled_score, runs_of
from lexspec.pipeline.reproduce.spectral import ANTONYMY, SIMILARITY
from lexspec.pipeline.runs.result import Result

_RELATEDNESS = {"rg": "RG", "mc": "MC", "rw": "RW", "scws": "SCWS", "men": "MEN"}
_GOOGLE = {"google_semantic": "sem", "google_syntactic": "syn"}
_TABLE1 = {
    **_RELATEDNESS,
    **_GOOGLE,
    "google": "total",
    "semeval2012": "SemEval",
    "simlex": "SimLex",
}
_REPORTED = [*_RELATEDNESS, *_GOOGLE, "semeval2012", "ws353", *SIMILARITY, *ANTONYMY, "hyperlex"]
_DIMENSIONS = (50, 100, 200, 300, 500)
_SPEARMAN = "Spearman's correlation times 100"
# For comparing methods. At one dimension, GloVe's 20 epochs take about as long as 3 of the others'.
SMALL = {"dim": 100, "epochs": 3}
_EQUAL_SEARCH = {"search": "random", "search.trials": 4, "task.development": "[simverb_dev,ws353]"}
_DIFFERENCES = {
    "lam": "lambda is {ours:g}, not {theirs:,.0f} or more",
    "learning_rate": "the learning rate is {ours:g}, not {theirs:g}",
    "start": "vectors start uniform in ±0.5 / dimensions, not ±1",
    "accumulators": "AdaGrad has an accumulator per word, not per coordinate",
    "strength_power": "a pair pulls by its senses' strength to the power {ours:g}, not equally",
}


def corpus_job(
    cells: Cells,
    model: str,
    fixed: Mapping[str, object] | None = None,
    *,
    small: bool = False,
    defaults: Mapping[str, object] | None = None,
) -> list[str]:
    """Every cell reports every benchmark, so that tables and figures share their cells. `small`
    gives GloVe the other trainers' dimension."""
    fixed = {"model": model, "task": "relatedness", **(fixed or {})}
    chosen = {**cells.corpus_data, "task.reported": f"[{','.join(_REPORTED)}]", **(defaults or {})}
    trainer = fixed.get("vectors.model", model)
    group = "model" if trainer == model else "vectors.settings"
    sizes = SMALL if trainer != "joint_glove" else {"dim": SMALL["dim"]} if small else {}
    return cells.job(fixed, chosen | {f"{group}.{name}": value for name, value in sizes.items()})


def _glove(cells: Cells, relation: str, more: Mapping[str, object] | None = None) -> list[str]:
    fixed: dict[str, object] = (
        {"model.lam": 0.0} if relation == "corpus_only" else {"model.relation": relation}
    )
    return corpus_job(cells, "joint_glove", {**fixed, **(more or {})})


def corpus_note(cells: Cells, result: Result) -> str:
    name = ", ".join(Path(path).name for path in cells.files.corpus) or cells.corpus_data["corpus"]
    tokens = result.counts["tokens"]
    share = float(f"{published('joint')['tokens'] / tokens:.1g}")
    size = f"about 1/{share:,.0f} of" if share > 1 else "no smaller than"
    return f"Corpus: {name}, {tokens:,} tokens, {size} the paper's ukWaC."


def _total(parts: Sequence[Score]) -> Score:
    right = np.concatenate([part.outcomes.predicted for part in parts if part.outcomes])
    outcomes = Outcomes(np.arange(len(right)), right, np.ones(len(right)))
    return Score.of("google", "accuracy", "test", outcomes, sum(part.total for part in parts))


def _with_google_total(result: Result) -> Result:
    by_seed = zip(*(runs_of(result.score(name)) for name in _GOOGLE), strict=True)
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
        f"{_SPEARMAN}; for sem, syn, total and SemEval, accuracy in percent.",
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
            gaps(results["synonym"], plain, {**_RELATEDNESS, "simlex": "SimLex"}),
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


def table2(cells: Cells) -> Exhibit:
    paper, names = published("joint")["table2"], {"rg": "RG", "men": "MEN", **_GOOGLE}
    entries: list[tuple[str, dict[str, object]]] = [
        (model, {}) for model in ("rcm", "r_net", "c_net", "rc_net")
    ]
    for trainer in ("cbow", "skip_gram", "joint_glove"):
        fixed = {"vectors": "trained", "vectors.model": trainer, "model.relation": "synonym"}
        entries.append(("retrofit", {**fixed}))
    entries.append(("joint_glove", {"model.relation": "synonym"}))
    jobs = [corpus_job(cells, *entry, small=True, defaults=_EQUAL_SEARCH) for entry in entries]
    results = cells.get(dict(zip(paper, jobs, strict=True)), trained=True)
    rows: list[list[Cell]] = []
    records: list[Record] = []
    for method, result in results.items():
        pairs = list(zip(map(result.score, names), paper[method], strict=True))
        rows.append([method, *(c for score, theirs in pairs for c in (value_text(score), theirs))])
        records += [record(score, method=method) | {"paper": theirs} for score, theirs in pairs]
    *others, (_, joint) = results.items()
    ours, theirs = joint.settings[0], others[0][1].settings[0]
    caption = [
        f"{_SPEARMAN}; for sem and syn, accuracy in percent.",
        corpus_note(cells, joint),
        f"All have {ours['dim']} dimensions. GloVe has {ours['epochs']} epochs, and the others",
        f"{theirs['epochs']}; the corpus leaderboard has their times.",
        f"Each row's lexicon settings get {joint.trials} full trials on SimVerb dev and WS-353, "
        "and no other setting is tuned."
        if joint.trials
        else tuning_note(results.values()),
        "The paper quotes its first four rows from their own papers.",
        coverage_note(joint, names),
    ]
    versus = {method: joint.score("men").minus(result.score("men")) for method, result in others}
    headers = ["method", *(h for title in names.values() for h in (title, "paper"))]
    table = Table(headers, rows, " ".join(caption)).with_best_of(names.values())
    finding = Finding.from_gaps("Joint GloVe beats the other methods (on MEN, less each)", versus)
    return Exhibit("Joint Table 2: against other methods", table, [finding], None, records)


def figure1(cells: Cells) -> Exhibit:
    results = cells.get(
        {dim: _glove(cells, "synonym", {"model.dim": dim}) for dim in _DIMENSIONS}, trained=True
    )
    figure, axes = plots.panels(1, 1, 6.5, 3.6)
    lines = {
        title: [result.score(name) for result in results.values()]
        for name, title in _RELATEDNESS.items()
    }
    plots.score_lines(axes[0, 0], _DIMENSIONS, lines, bands=False)
    axes[0, 0].set(xlabel="dimensions", ylabel="Spearman x 100")
    plots.shared_legend(figure)
    rows: list[list[Cell]] = [
        [dim, *(value_text(r.score(name)) for name in _RELATEDNESS)] for dim, r in results.items()
    ]
    caption = [
        f"{_SPEARMAN}.",
        corpus_note(cells, results[300]),
        tuning_note(results.values()),
        coverage_note(results[300], _RELATEDNESS),
    ]
    rising = Finding.from_gaps(
        "Scores rise up to 300 dimensions (300 less 50)",
        gaps(results[300], results[50], _RELATEDNESS),
    )
    level = Finding.of_no_change(
        "Scores level off there (500 less 300)", gaps(results[500], results[300], _RELATEDNESS)
    )
    table = Table(["dimensions", *_RELATEDNESS.values()], rows, " ".join(caption))
    records = [
        record(r.score(name), dimensions=dim) for dim, r in results.items() for name in _RELATEDNESS
    ]
    title = "Joint Figure 1: the dimension, with synonyms"
    table = table.with_best_of(_RELATEDNESS.values())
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
        f"MEN, {_SPEARMAN}.",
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
