"""HRSWE's tuned weights beside the paper's, and its reading of them: antonyms weigh most."""

from collections.abc import Mapping

from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, gaps
from lexspec.pipeline.reproduce.spectral import BENCHMARKS, data_note, task_results

_WEIGHTS = {"beta0": "the input", "beta1": "synonyms", "beta2": "antonyms"}


def _row(task: str, model: str, source: str, settings: Mapping[str, float]) -> list[Cell]:
    betas = [settings[name] for name in _WEIGHTS]
    largest = [title for name, title in _WEIGHTS.items() if settings[name] == max(betas)]
    return [task, model, source, *(f"{beta:.2f}" for beta in betas), " and ".join(largest)]


def _with_betas(cells: Cells, task: str, betas: Mapping[str, float]) -> list[str]:
    fixed = {f"model.{name}": value for name, value in betas.items()}
    return cells.job({"model": "hrswe2", "task": task, **fixed}, cells.spectral_data)


def betas(cells: Cells) -> Exhibit:
    paper = published("spectral")["betas"]
    rows: list[list[Cell]] = []
    largest: list[Finding] = []
    swapped: dict[str, Difference | None] = {}
    tuned: dict[str, Difference | None] = {}
    for task, names in BENCHMARKS.items():
        results = task_results(cells, task)
        ours = [
            _row(task, r.title, f"here, split {fold + 1}" if len(r.settings) > 1 else "here", each)
            for r in (results["hrswe2"], results["hrswe3"])
            for fold, each in enumerate(r.settings)
        ]
        count = sum(row[-1] == _WEIGHTS["beta2"] for row in ours)
        verdict = "held" if count == len(ours) else "held in part" if count else "failed"
        evidence = f"beta2 is the largest in {count} of {len(ours)} searches"
        largest.append(Finding(f"Antonyms weigh most in {task}", verdict, evidence))
        if task in paper:
            theirs = dict(zip(_WEIGHTS, paper[task], strict=True))
            rows.append(_row(task, results["hrswe2"].title, "paper", theirs))
            low, high = sorted(results["hrswe2"].settings[0][b] for b in ("beta1", "beta2"))
            beta0 = results["hrswe2"].settings[0]["beta0"]
            tried = {
                "paper": theirs,
                "antonyms": {"beta0": beta0, "beta1": low, "beta2": high},
                "synonyms": {"beta0": beta0, "beta1": high, "beta2": low},
            }
            found = cells.get({name: _with_betas(cells, task, b) for name, b in tried.items()})
            swapped |= gaps(found["antonyms"], found["synonyms"], names)
            tuned |= gaps(results["hrswe2"], found["paper"], names)
        rows += ours
    findings = [
        *largest,
        Finding.from_gaps("HRSWE-2 is worse with the larger weight on the synonyms", swapped),
        Finding.from_gaps("HRSWE-2 is better with our betas than with the paper's", tuned),
    ]
    caption = [
        "beta0 weighs the input's cosines, beta1 the synonyms and beta2 the antonyms.",
        "Only their ratios matter. The paper gives them for HRSWE-2, on two tasks.",
        data_note(cells),
        tuning_note(results.values()),
    ]
    table = Table(["task", "model", "source", *_WEIGHTS, "largest"], rows, " ".join(caption))
    return Exhibit("HRSWE's tuned weights", table, findings)
