"""The joint paper's Table 2: joint GloVe against other ways to use a lexicon."""

from collections.abc import Mapping

import yaml

from lexspec.conf import CONF_DIR
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.scores import value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.corpus_cells import GOOGLE, SPEARMAN, corpus_job, corpus_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, Record, record

_EQUAL_SEARCH = {"search": "random", "search.trials": 4, "task.development": "[simverb_dev,ws353]"}
_SMALL_CORPUS = CONF_DIR / "experiment" / "small_corpus.yaml"


def _comparison(cells: Cells, model: str, fixed: Mapping[str, object]) -> list[str]:
    return corpus_job(cells, model, fixed, small=True, defaults=_EQUAL_SEARCH)


def _retrofitted(cells: Cells, trainer: str, settings: Mapping[str, object]) -> list[str]:
    fixed = {"vectors": "trained", "vectors.model": trainer, "model.relation": "synonym"}
    own = {f"vectors.settings.{name}": value for name, value in settings.items()}
    return _comparison(cells, "retrofit", fixed | own)


def _joint(cells: Cells, settings: Mapping[str, object]) -> list[str]:
    own = {f"model.{name}": value for name, value in settings.items()}
    return _comparison(cells, "joint_glove", {"model.relation": "synonym", **own})


def _beats(claim: str, joint: Result, others: Mapping[str, Result]) -> Finding:
    versus = {name: joint.score("men").minus(other.score("men")) for name, other in others.items()}
    return Finding.from_gaps(claim, versus)


def table2(cells: Cells) -> Exhibit:
    paper, names = published("joint")["table2"], {"rg": "RG", "men": "MEN", **GOOGLE}
    small = yaml.safe_load(_SMALL_CORPUS.read_text("utf-8"))["model"]
    jobs = [
        *(_comparison(cells, model, {}) for model in ("rcm", "r_net", "c_net", "rc_net")),
        *(_retrofitted(cells, trainer, {}) for trainer in ("cbow", "skip_gram", "joint_glove")),
        _joint(cells, {}),
        _retrofitted(cells, "joint_glove", small),
        _joint(cells, small),
    ]
    *rivals, retrofit, joint = paper
    small_retrofit, small_joint = (f"{name}, small-corpus" for name in (retrofit, joint))
    methods = [*paper, small_retrofit, small_joint]
    results = cells.get(dict(zip(methods, jobs, strict=True)), trained=True)
    rows: list[list[Cell]] = []
    records: list[Record] = []
    for method, result in results.items():
        values = paper.get(method, [None] * len(names))
        pairs = list(zip(map(result.score, names), values, strict=True))
        rows.append([method, *(c for score, theirs in pairs for c in (value_text(score), theirs))])
        records += [record(score, method=method) | {"paper": theirs} for score, theirs in pairs]
    ours, theirs = results[joint].settings[0], results[rivals[0]].settings[0]
    trials = results[joint].trials
    caption = [
        f"{SPEARMAN}; for sem and syn, accuracy in percent.",
        corpus_note(cells, results[joint]),
        f"All have {ours['dim']} dimensions. GloVe has {ours['epochs']} epochs, and the others",
        f"{theirs['epochs']}; the corpus leaderboard has their times.",
        f"Each row's lexicon settings get {trials} full trials on SimVerb dev and WS-353."
        if trials
        else tuning_note(results.values()),
        "Only the last two rows tune the trainer too, which favors them: they have",
        f"{', '.join(f'{name}={value}' for name, value in small.items())}, chosen on WS-353.",
        "The paper quotes its first four rows from their own papers.",
        coverage_note(results[joint], names),
    ]
    findings = [
        _beats(claim, results[method], {name: results[name] for name in (*rivals, retrofitted)})
        for claim, method, retrofitted in (
            ("Joint GloVe beats the other methods (on MEN, less each)", joint, retrofit),
            ("... with the small-corpus settings", small_joint, small_retrofit),
        )
    ]
    headers = ["method", *(h for title in names.values() for h in (title, "paper"))]
    table = Table(headers, rows, " ".join(caption)).with_best_of(names.values())
    return Exhibit("Joint Table 2: against other methods", table, findings, None, records)
