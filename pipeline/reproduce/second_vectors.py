"""The HRSWE paper's tables on a second stand-in, which covers more of the benchmarks' words."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from lexspec.data import InputError
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce import spectral
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit

MISSING = (
    "the second stand-in needs --second-vectors PATH, or spaCy's en_core_web_lg: "
    "python -m spacy download en_core_web_lg"
)


def installed_pipeline() -> str | None:
    """The folder of en_core_web_lg's data, found without importing spaCy."""
    spec = find_spec("en_core_web_lg")
    configs = sorted(Path(spec.origin).parent.glob("*/config.cfg")) if spec and spec.origin else []
    return str(configs[-1].parent) if configs else None


def _on_second(cells: Cells) -> Cells:
    if cells.second_vectors is None:
        raise InputError(MISSING)
    return replace(cells, files=replace(cells.files, vectors=cells.second_vectors))


def table(cells: Cells, task: str) -> Exhibit:
    second = _on_second(cells)
    exhibit = spectral.table(second, task)
    return replace(exhibit, title=f"{exhibit.title}, on {spectral.vectors_name(second)}")


def claims(cells: Cells) -> Exhibit:
    both = (cells, _on_second(cells))
    rows: list[list[Cell]] = []
    for task, names in spectral.BENCHMARKS.items():
        found = [spectral.findings(spectral.task_results(each, task), names) for each in both]
        rows += [[task, a.claim, a.verdict, b.verdict] for a, b in zip(*found, strict=True)]
    first, second = map(spectral.vectors_name, both)
    caption = (
        "Each table's page has the intervals. The shipped values were tuned on the starter vectors."
    )
    headers = ["task", "the paper's claim", first, second if second != first else f"{second} (2)"]
    return Exhibit(
        "The HRSWE paper's claims on both stand-ins",
        Table(headers, rows, caption),
    )
