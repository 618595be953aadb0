"""The HRSWE paper's Tables 1 to 3."""

from lexspec.models.catalog import ModelCard
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.scores import interval_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.captions import coverage_note
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.claims import Finding, gaps, judge
from lexspec.pipeline.reproduce.exhibit import Exhibit, Record, record
from lexspec.pipeline.reproduce.spectral.listed import listed_test

SIMILARITY = {"simlex": "SimLex", "simverb_test": "SimVerb test"}
ANTONYMY = {"antonymy_adjective": "adjective", "antonymy_verb": "verb", "antonymy_noun": "noun"}
BENCHMARKS = {
    "similarity": SIMILARITY,
    "antonymy": ANTONYMY,
    "simplification": {"lexmturk": "LexMTurk"},
}

_NUMBERS = {"similarity": 1, "antonymy": 2, "simplification": 3}
_TITLES = {
    "similarity": "word similarity",
    "antonymy": "antonyms against synonyms",
    "simplification": "lexical simplification",
}
_CONTAGION = "with_contagion"  # a cell that a claim needs, and that has no row


def metric_note(job: Job) -> str:
    """Say what the scores of `job` are, and by which protocol they were measured."""
    task = job.task
    as_authors = task.protocol == "authors"
    if task.name == "similarity":
        note = "Spearman's correlation times 100."
    elif task.name == "antonymy":
        source = "test sets, as in the authors' code" if as_authors else "validation sets"
        note = f"F1 times 100. The threshold is chosen on the {source}."
    else:
        note = f"Accuracy in percent, over {task.folds} seeded splits."
        return note + (" The window and the ties are the authors' code's." if as_authors else "")
    return note + (" An unknown word gets the mean vector." if task.unknown == "mean" else "")


def _same_budget(card: ModelCard, task: str) -> dict[str, object]:
    """The paper's rows ship with the result of a search on `task`. An added model that has no such
    values gets that search now."""
    is_tuned = any(task in tasks for tasks in (card.content.get("tuned") or {}).values())
    return {} if is_tuned else {"search": "gp"}


def table_jobs(cells: Cells, task: str) -> dict[str, list[Job]]:
    """Return the jobs of the table for `task` by model: the paper's, and then the added ones."""
    timing = {"warm_up": "true", "timed_fits": 1 if task == "simplification" else 3}
    defaults = {**cells.spectral_data, **timing}
    jobs = {
        model: cells.job({"model": model, "task": task}, defaults)
        for model in published("spectral")[f"table{_NUMBERS[task]}"]
    }
    for card in cells.added_models("vectors"):
        own = cells.job({"model": card.name, "task": task}, defaults | _same_budget(card, task))
        jobs.setdefault(card.name, own)
    if task == "similarity":
        fixed = {"model": "attract_repel", "task": task, "model.contagion": "true"}
        jobs[_CONTAGION] = cells.job(fixed, cells.spectral_data)
    return cells.seeded(jobs)


def table(cells: Cells, task: str) -> Exhibit:
    """Return the paper's table for `task`, with its published scores beside ours."""
    number, titles = _NUMBERS[task], BENCHMARKS[task]
    reference = published("spectral")
    paper = reference[f"table{number}"]
    jobs = table_jobs(cells, task)
    results = cells.results(jobs)
    first_job = jobs["hrswe3"][0]
    findings = judge(f"spectral_table{number}", results, titles, [listed_test(first_job)])
    results.pop(_CONTAGION, None)
    shows_both = task == "antonymy" and first_job.task.protocol != "authors"

    rows: list[list[Cell]] = []
    records: list[Record] = []
    for model, result in results.items():
        *theirs, their_seconds = paper.get(model, [None] * (len(titles) + 1))
        seconds = None if model == "none" else result.seconds["fit"]
        row: list[Cell] = [result.title]
        for name, their_value in zip(titles, theirs, strict=True):
            score = result.score(name)
            more = {key: score.details[key] for key in ["with_test_threshold"] if shows_both}
            row += [value_text(score), interval_text(score), *more.values(), their_value]
            beside = {"paper": their_value, "seconds": seconds, "paper_seconds": their_seconds}
            records.append({**record(score, model=result.title), **more, **beside})
        rows.append([*row, seconds, their_seconds])
    findings += [
        Finding.from_gaps(f"{result.title} beats {rival.title}", gaps(result, rival, titles))
        for model, result in results.items()
        if model not in paper
        for rival in (results["hrswe3"], results["attract_repel"])
    ]

    notes = [metric_note(first_job)]
    if shows_both:
        notes.append("test threshold: with one chosen on the test sets, as in the authors' code.")
    if task == "simplification" and len(cells.seeds) < 2:
        notes.append("± is their standard deviation.")
    notes += [
        coverage_note(results["hrswe3"], titles),
        f"s: one fit on {results['hrswe3'].hardware}; the paper used {reference['hardware']}.",
    ]
    columns = ["95%", *(["test threshold"] if shows_both else []), "paper"]
    headers = [
        "model",
        *(h for title in titles.values() for h in (title, *columns)),
        "s",
        "paper s",
    ]
    intervals = [at for at, header in enumerate(headers) if header == "95%"]
    shown = Table(headers, rows, " ".join(notes), optional_columns=intervals)
    title = f"HRSWE Table {number}: {_TITLES[task]}"
    return Exhibit(title, shown.with_best_of(titles.values()), findings, records=records)
