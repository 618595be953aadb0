"""The HRSWE paper's tables on a second stand-in, which covers more of the benchmarks' words."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from lexspec.data import InputError
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import NOT_TESTED, UNDECIDED
from lexspec.pipeline.reproduce.exhibit import Exhibit
from lexspec.pipeline.reproduce.spectral import tables

MISSING = (
    "the second stand-in needs --second-vectors PATH, or spaCy's en_core_web_lg: "
    "python -m spacy download en_core_web_lg"
)


def installed_pipeline() -> str | None:
    """Return the folder of en_core_web_lg's data, found without importing spaCy."""
    spec = find_spec("en_core_web_lg")
    configs = sorted(Path(spec.origin).parent.glob("*/config.cfg")) if spec and spec.origin else []
    return str(configs[-1].parent) if configs else None


def _on_second(cells: Cells) -> Cells:
    if cells.second_vectors is None:
        raise InputError(MISSING)
    return replace(cells, files=replace(cells.files, vectors=cells.second_vectors))


def _vectors_name(cells: Cells) -> str:
    return Path(cells.files.vectors).name if cells.files.vectors else cells.spectral_data["vectors"]


def table_jobs(cells: Cells, task: str) -> dict[str, list[Job]]:
    """Return the jobs of the table for `task`, on the second stand-in."""
    return tables.table_jobs(_on_second(cells), task)


def table(cells: Cells, task: str) -> Exhibit:
    """Return the paper's table for `task`, on the second stand-in."""
    second = _on_second(cells)
    exhibit = tables.table(second, task)
    return replace(exhibit, title=f"{exhibit.title}, on {_vectors_name(second)}")


def claims(cells: Cells) -> Exhibit:
    """Return the verdicts on the three tables' claims, with a column for each stand-in."""
    both = [replace(each, added=()) for each in (cells, _on_second(cells))]
    rows: list[list[Cell]] = []
    for task in tables.BENCHMARKS:
        found = zip(*(tables.table(each, task).findings for each in both), strict=True)
        rows += [
            [task, a.section, a.claim, a.verdict, b.verdict]
            for a, b in found
            if a.verdict not in (NOT_TESTED, UNDECIDED)
        ]
    first, second = map(_vectors_name, both)
    caption = (
        "Each table's page has the intervals, and the claims that cannot be tested here. "
        "The shipped values were tuned on the starter vectors."
    )
    headers = ["task", "section", "the paper's claim", first, second + " (2)" * (second == first)]
    table = Table(headers, rows, caption, text_columns=[1])
    return Exhibit("The HRSWE paper's claims on both stand-ins", table)
