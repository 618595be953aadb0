"""The HRSWE paper's Tables 1 to 3."""

from collections.abc import Mapping
from pathlib import Path

from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.scores import interval_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, Record, gaps, record

SIMILARITY = {"simlex": "SimLex", "simverb_test": "SimVerb test"}
ANTONYMY = {"antonymy_adjective": "adjective", "antonymy_verb": "verb", "antonymy_noun": "noun"}
BENCHMARKS = {
    "similarity": SIMILARITY,
    "antonymy": ANTONYMY,
    "simplification": {"lexmturk": "LexMTurk"},
}
METRICS = {
    "similarity": "Spearman's correlation times 100.",
    "antonymy": "F1 times 100. The threshold comes from val.",
    "simplification": "Accuracy in percent, over three splits.",
}
# In points. The paper calls HRSWE competitive while it trails by up to 1.6, on SimLex.
COMPETITIVE_MARGIN = 2.0

_TITLES = {
    "similarity": "word similarity",
    "antonymy": "antonyms against synonyms",
    "simplification": "lexical simplification",
}
_STAND_INS = {
    "starter": "the starter vectors, a 43,981-word sample standing in for the paper's Google News",
    "google_news": "Google News vectors, as in the paper",
    "omega": "the lexicon Ω, as in the paper",
    "omega_partial": "omega_partial (Ω's antonyms, WordNet's synonyms), standing in for Ω",
}


def vectors_name(cells: Cells) -> str:
    return Path(cells.files.vectors).name if cells.files.vectors else cells.spectral_data["vectors"]


def data_note(cells: Cells) -> str:
    lexicon = (
        " and ".join(Path(path).name for path in cells.files.lexicons)
        or cells.spectral_data["lexicon"]
    )
    names = (vectors_name(cells), lexicon)
    return "Data: {}; {}.".format(*(_STAND_INS.get(n, f"{n}, not the paper's") for n in names))


def _number(task: str) -> int:
    return list(BENCHMARKS).index(task) + 1


def task_results(cells: Cells, task: str) -> dict[str, Result]:
    """By model, in the table's order."""
    paper = published("spectral")[f"table{_number(task)}"]
    timing = {"warm_up": "true", "timed_fits": 1 if task == "simplification" else 3}
    jobs = {
        model: cells.job({"model": model, "task": task}, {**cells.spectral_data, **timing})
        for model in [*paper, *([] if task == "simplification" else ["hrswe_plus"])]
    }
    if task == "similarity":
        fixed = {"model": "attract_repel", "task": task, "model.contagion": "true"}
        jobs["with contagion"] = cells.job(fixed, cells.spectral_data)
    return cells.get(jobs)


def table(cells: Cells, task: str) -> Exhibit:
    reference, names = published("spectral"), BENCHMARKS[task]
    paper, results = reference[f"table{_number(task)}"], task_results(cells, task)
    rows: list[list[Cell]] = []
    records: list[Record] = []
    for model, result in results.items():
        if model == "with contagion":
            continue
        *theirs, their_seconds = paper.get(model, [None] * (len(names) + 1))
        seconds = None if model == "none" else result.seconds["fit"]
        row: list[Cell] = [result.title]
        for name, their_value in zip(names, theirs, strict=True):
            score = result.score(name)
            more = {k: v for k, v in score.details.items() if k == "with_test_threshold"}
            row += [value_text(score), interval_text(score), *more.values(), their_value]
            beside = {"paper": their_value, "seconds": seconds, "paper_seconds": their_seconds}
            records.append({**record(score, model=result.title), **more, **beside})
        rows.append([*row, seconds, their_seconds])
    columns = ["95%", *(["test threshold"] if task == "antonymy" else []), "paper"]
    headers = ["model", *(h for name in names.values() for h in (name, *columns)), "s", "paper s"]
    notes = [METRICS[task]]
    if task == "antonymy":
        notes.append("The authors' code picks it on the test set.")
    if task == "simplification" and len(cells.seeds) < 2:
        notes.append("± is their standard deviation.")
    notes += [
        data_note(cells),
        tuning_note(results.values()),
        coverage_note(results["hrswe3"], names),
        f"s: one fit on {results['hrswe3'].hardware}; the paper used {reference['hardware']}.",
    ]
    intervals = [at for at, header in enumerate(headers) if header == "95%"]
    shown = Table(headers, rows, " ".join(notes), optional_columns=intervals)
    title = f"HRSWE Table {_number(task)}: {_TITLES[task]}"
    found = findings(results, names)
    return Exhibit(title, shown.with_best_of(names.values()), found, records=records)


def findings(results: Mapping[str, Result], names: Mapping[str, str]) -> list[Finding]:
    found = [
        Finding.within_margin(
            f"HRSWE-3 is competitive: at most {COMPETITIVE_MARGIN:g} points behind Attract-Repel",
            gaps(results["hrswe3"], results["attract_repel"], names),
            COMPETITIVE_MARGIN,
        ),
        Finding.from_gaps(
            "Contagion helps (HRSWE-3 less HRSWE-2)",
            gaps(results["hrswe3"], results["hrswe2"], names),
        ),
    ]
    if "rswe2" in results:
        both = gaps(results["hrswe2"], results["rswe2"], names, "2: ") | gaps(
            results["hrswe3"], results["rswe3"], names, "3: "
        )
        found.append(Finding.from_gaps("Heterogeneous beats homogeneous (HRSWE less RSWE)", both))
    if "with contagion" in results:
        claim = "Attract-Repel gets worse with the contagion pairs (without less with)"
        found.append(
            Finding.from_gaps(
                claim, gaps(results["attract_repel"], results["with contagion"], names)
            )
        )
    slow, fast = results["attract_repel"].seconds, results["hrswe3"].seconds
    low, high = slow["fastest_fit"] / fast["slowest_fit"], slow["slowest_fit"] / fast["fastest_fit"]
    verdict = "held" if low >= 10 else "failed" if high < 10 else "not shown"
    ratio = slow["fit"] / fast["fit"]
    evidence = f"{ratio:.1f} times as fast, [{low:.1f}, {high:.1f}] over the repeated fits"
    return [
        *found,
        Finding("HRSWE-3 is an order of magnitude faster than Attract-Repel", verdict, evidence),
    ]


def table1(cells: Cells) -> Exhibit:
    return table(cells, "similarity")


def table2(cells: Cells) -> Exhibit:
    return table(cells, "antonymy")


def table3(cells: Cells) -> Exhibit:
    return table(cells, "simplification")
