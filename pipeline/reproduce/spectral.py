"""The HRSWE paper's Tables 1 to 3."""

from collections.abc import Mapping
from pathlib import Path

from lexspec.pipeline.render.scores import interval_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, coverage_note, published, tuning_note
from lexspec.pipeline.reproduce.exhibit import Exhibit, Finding, gaps
from lexspec.pipeline.runs.result import Result

SIMILARITY = {"simlex": "SimLex", "simverb_test": "SimVerb test"}
ANTONYMY = {"antonymy_adjective": "adjective", "antonymy_verb": "verb", "antonymy_noun": "noun"}

_STAND_INS = {
    "starter": "the starter vectors, a 43,981-word sample standing in for the paper's Google News",
    "google_news": "Google News vectors, as in the paper",
    "omega": "the lexicon Ω, as in the paper",
    "omega_partial": "omega_partial (Ω's antonyms, WordNet's synonyms), standing in for Ω",
}


def data_note(cells: Cells) -> str:
    vectors = (
        Path(cells.files.vectors).name if cells.files.vectors else cells.spectral_data["vectors"]
    )
    lexicon = (
        " and ".join(Path(path).name for path in cells.files.lexicons)
        or cells.spectral_data["lexicon"]
    )
    return "Data: {}; {}.".format(
        *(_STAND_INS.get(name, f"{name}, not the paper's") for name in (vectors, lexicon))
    )


def _table(cells: Cells, number: int, title: str, task: str, names: Mapping[str, str]) -> Exhibit:
    reference = published("spectral")
    paper = reference[f"table{number}"]
    timing = {"warm_up": "true", "timed_fits": 1 if task == "simplification" else 3}
    models = [*paper, *([] if task == "simplification" else ["hrswe_plus"])]
    jobs = {
        model: cells.job({"model": model, "task": task}, {**cells.spectral_data, **timing})
        for model in models
    }
    if task == "similarity":
        fixed = {"model": "attract_repel", "task": task, "model.contagion": "true"}
        jobs["with contagion"] = cells.job(fixed, cells.spectral_data)
    results = cells.get(jobs)

    rows = []
    for model in models:
        *theirs, their_seconds = paper.get(model, [None] * (len(names) + 1))
        row: list[Cell] = [results[model].title]
        for name, their_value in zip(names, theirs, strict=True):
            score = results[model].score(name)
            row += [value_text(score), interval_text(score), their_value]
            if task == "antonymy":
                row.insert(-1, score.details["with_test_threshold"])
        rows.append(
            [*row, None if model == "none" else results[model].seconds["fit"], their_seconds]
        )
    columns = ["95%", *(["test threshold"] if task == "antonymy" else []), "paper"]
    headers = [
        "model",
        *(header for name in names.values() for header in (name, *columns)),
        "s",
        "paper s",
    ]
    notes = [
        data_note(cells),
        tuning_note(results.values()),
        coverage_note(results["hrswe3"], names),
    ]
    if task == "antonymy":
        notes.append("The threshold comes from val; the authors' code picks it on the test set.")
    if task == "simplification":
        notes.append("The mean and standard deviation over three splits.")
    notes.append(
        f"s: one fit on {results['hrswe3'].hardware}; the paper used {reference['hardware']}."
    )
    return Exhibit(
        f"HRSWE Table {number}: {title}",
        Table(headers, rows, " ".join(notes)),
        _findings(results, names),
    )


def _findings(results: Mapping[str, Result], names: Mapping[str, str]) -> list[Finding]:
    found = [
        Finding.from_gaps(
            "Contagion helps (HRSWE-3 less HRSWE-2)",
            gaps(results["hrswe3"], results["hrswe2"], names),
        )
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
    evidence = f"{ratio:.1f} times as fast, [{low:.1f}, {high:.1f}] over three fits each"
    return [
        *found,
        Finding("HRSWE-3 is an order of magnitude faster than Attract-Repel", verdict, evidence),
    ]


def table1(cells: Cells) -> Exhibit:
    return _table(cells, 1, "word similarity", "similarity", SIMILARITY)


def table2(cells: Cells) -> Exhibit:
    return _table(cells, 2, "antonyms against synonyms", "antonymy", ANTONYMY)


def table3(cells: Cells) -> Exhibit:
    return _table(cells, 3, "lexical simplification", "simplification", {"lexmturk": "accuracy"})
