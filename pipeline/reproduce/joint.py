"""The joint paper's Tables 1 and 2 and Figures 1 and 2, on any corpus."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.scores import coverage_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, gaps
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
SMALL = {"dim": 100, "epochs": 3}  # for the methods built on skip-gram and CBOW


def corpus_job(cells: Cells, model: str, fixed: Mapping[str, object] | None = None) -> list[str]:
    """Every cell reports every benchmark, so that tables and figures share their cells."""
    fixed = {"model": model, "task": "relatedness", **(fixed or {})}
    defaults: dict[str, object] = {**cells.corpus_data, "task.reported": f"[{','.join(_REPORTED)}]"}
    if (trainer := fixed.get("vectors.model", model)) != "joint_glove":
        group = "model" if trainer == model else "vectors.settings"
        defaults |= {f"{group}.{name}": value for name, value in SMALL.items()}
    return cells.job(fixed, defaults)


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


def _with_google_total(result: Result) -> Result:
    parts = [result.score(name) for name in _GOOGLE]
    right = np.concatenate([part.outcomes.predicted for part in parts if part.outcomes])
    outcomes = Outcomes(np.arange(len(right)), right, np.ones(len(right)))
    total = Score.of("google", "accuracy", "test", outcomes, sum(part.total for part in parts))
    return replace(result, scores=[*result.scores, total])


def table1(cells: Cells) -> Exhibit:
    paper = published("joint")["table1"]
    found = cells.get({relation: _glove(cells, relation) for relation in paper}, trained=True)
    results = {relation: _with_google_total(result) for relation, result in found.items()}
    plain, rows = results["corpus_only"], []
    for relation, result in results.items():
        scores = [(result.score(name), plain.score(name)) for name in _TABLE1]
        ours: list[Cell] = [
            value_text(score) + "*" * score.differs_from(other) for score, other in scores
        ]
        rows += [[relation.replace("_", " "), "here", *ours], ["", "paper", *paper[relation], None]]
    caption = [
        corpus_note(cells, plain),
        tuning_note(results.values()),
        coverage_note(plain, _TABLE1),
    ]
    if plain.settings[0]["strength_power"]:
        caption.append("Unlike in the paper, a pair pulls by the strength of its senses.")
    caption.append(
        "*: differs from corpus only at 5%, by Fisher's test or the Clopper-Pearson interval."
    )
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
    table = Table(["relation", "", *_TABLE1.values()], rows, " ".join(caption))
    return Exhibit("Joint Table 1: one WordNet relation at a time", table, findings)


def table2(cells: Cells) -> Exhibit:
    paper, names = published("joint")["table2"], {"rg": "RG", "men": "MEN", **_GOOGLE}
    jobs = [corpus_job(cells, model) for model in ("rcm", "r_net", "c_net", "rc_net")]
    for model in ("cbow", "skip_gram", "joint_glove"):
        # The paper retrofits with the authors' settings, which are the untuned defaults.
        fixed = {
            "vectors": "trained",
            "vectors.model": model,
            "model.relation": "synonym",
            "tuned_for": "none",
        }
        jobs.append(corpus_job(cells, "retrofit", fixed))
    results = cells.get(
        dict(zip(paper, [*jobs, _glove(cells, "synonym")], strict=True)), trained=True
    )
    rows = [
        [
            method,
            *(
                cell
                for name, theirs in zip(names, paper[method], strict=True)
                for cell in (value_text(result.score(name)), theirs)
            ),
        ]
        for method, result in results.items()
    ]
    *others, (_, joint) = results.items()
    sizes = [
        f"{r.settings[0]['dim']} dimensions and {r.settings[0]['epochs']} epochs"
        for r in (joint, others[0][1])
    ]
    caption = [corpus_note(cells, joint), "GloVe has {}, and the others {}.".format(*sizes)]
    caption += [tuning_note(results.values()), coverage_note(joint, names)]
    versus = {method: joint.score("men").minus(result.score("men")) for method, result in others}
    table = Table(
        ["method", *(h for title in names.values() for h in (title, "paper"))],
        rows,
        " ".join(caption),
    )
    finding = Finding.from_gaps("Joint GloVe beats the other methods (on MEN, less each)", versus)
    return Exhibit("Joint Table 2: against other methods", table, [finding])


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
    return Exhibit("Joint Figure 1: the dimension, with synonyms", table, [rising, level], figure)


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
    caption = f"{corpus_note(cells, results['synonym', 'whole'])} {tuning_note(results.values())}"
    table = Table(["relation", "a tenth", "covered", "whole", "covered"], rows, caption)
    return Exhibit(
        "Joint Figure 2: the corpus's size", table, [replace(finding, verdict=verdict)], figure
    )
