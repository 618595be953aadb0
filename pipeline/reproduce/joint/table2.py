"""The joint paper's Table 2: joint GloVe against other ways to use a lexicon."""

from collections.abc import Mapping

import yaml

from lexspec.conf import CONF_DIR
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.scores import value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.claims import Finding, gaps, judge
from lexspec.pipeline.reproduce.exhibit import Exhibit, Record, record
from lexspec.pipeline.reproduce.joint.jobs import GOOGLE, SMALL, SPEARMAN, added_job, corpus_job

_TITLES = {"rg": "RG", "men": "MEN", **GOOGLE}
_EQUAL_SEARCH = {"search": "random", "search.trials": 4, "task.development": "[simverb_dev,ws353]"}
_JOINT, _RETROFITTED = "joint, synonyms", "retrofitted corpus only"
_SMALL_JOINT, _SMALL_RETROFITTED = (f"{name}, small-corpus" for name in (_JOINT, _RETROFITTED))


def _small_corpus_settings() -> dict[str, object]:
    path = CONF_DIR / "experiment" / "small_corpus.yaml"
    return dict(yaml.safe_load(path.read_text("utf-8"))["model"])


def table2_jobs(cells: Cells) -> dict[str, list[Job]]:
    """Return the jobs of the paper's rows, of GloVe for a small corpus, and of the added models."""

    def job(model: str, fixed: Mapping[str, object]) -> list[str]:
        return corpus_job(cells, model, fixed, small=True, defaults=_EQUAL_SEARCH)

    def retrofitted(trainer: str, settings: Mapping[str, object]) -> list[str]:
        fixed = {"vectors": "trained", "vectors.model": trainer, "model.relation": "synonym"}
        return job("retrofit", fixed | {f"vectors.settings.{k}": v for k, v in settings.items()})

    def joint(settings: Mapping[str, object]) -> list[str]:
        own = {f"model.{name}": value for name, value in settings.items()}
        return job("joint_glove", {"model.relation": "synonym", **own})

    in_order = [
        *(job(model, {}) for model in ("rcm", "r_net", "c_net", "rc_net")),
        *(retrofitted(trainer, {}) for trainer in ("cbow", "skip_gram", "joint_glove")),
        joint({}),
    ]
    jobs = dict(zip(published("joint")["table2"], in_order, strict=True))
    if cells.corpus_data.get("corpus") != "ukwac":
        jobs[_SMALL_RETROFITTED] = retrofitted("joint_glove", _small_corpus_settings())
        jobs[_SMALL_JOINT] = joint(_small_corpus_settings())
    for card in cells.added_models("corpus", "vectors"):
        defaults = {**_EQUAL_SEARCH, "model.dim": SMALL["dim"]}
        jobs[f"with {card.name}"] = added_job(cells, card, defaults=defaults)
    return cells.seeded(jobs, trained=True)


def table2(cells: Cells) -> Exhibit:
    """Return each method's scores, with the published ones beside them."""
    paper, jobs = published("joint")["table2"], table2_jobs(cells)
    results = cells.results(jobs)
    findings = judge("joint_table2", {row: results[row] for row in paper}, _TITLES)
    rows: list[list[Cell]] = []
    records: list[Record] = []
    for row, result in results.items():
        method = result.title if row.startswith("with ") else row
        values = paper.get(row, [None] * len(_TITLES))
        pairs = list(zip(map(result.score, _TITLES), values, strict=True))
        rows.append([method, *(c for score, theirs in pairs for c in (value_text(score), theirs))])
        records += [record(score, method=method) | {"paper": theirs} for score, theirs in pairs]
        if row.startswith("with "):
            found = gaps(result, results[_JOINT], _TITLES)
            findings.append(Finding.from_gaps(f"{method} beats joint GloVe", found))
    glove, rival = jobs[_JOINT][0], jobs["RCM"][0]
    caption = [
        f"{SPEARMAN}; for sem and syn, accuracy in percent.",
        "GloVe has {dim} dimensions and {epochs} epochs.".format(**glove.settings()),
        "The paper's other trainers have {dim} and {epochs}.".format(**rival.settings()),
        *([f"Searches use {' and '.join(glove.task.development)}."] if glove.searches else []),
        "The paper quotes its first four rows from their own papers.",
        coverage_note(results[_JOINT], _TITLES),
    ]
    if _SMALL_JOINT in results:
        settings = ", ".join(f"{name}={value}" for name, value in _small_corpus_settings().items())
        caption.append(
            f"small-corpus: {settings}, chosen on WS-353. Only these rows tune the trainer too, "
            "which favors them."
        )
        rivals = [row for row in paper if row not in (_JOINT, _RETROFITTED)] + [_SMALL_RETROFITTED]
        found = {row: gaps(results[_SMALL_JOINT], results[row], {"men": ""})[""] for row in rivals}
        claim = "With the small-corpus settings, joint GloVe beats each other method on MEN"
        findings.append(Finding.from_gaps(claim, found))
    headers = ["method", *(h for title in _TITLES.values() for h in (title, "paper"))]
    table = Table(headers, rows, " ".join(caption)).with_best_of(_TITLES.values())
    return Exhibit("Joint Table 2: against other methods", table, findings, None, records)
