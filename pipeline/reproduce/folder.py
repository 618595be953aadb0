"""The folder that `lexspec reproduce` writes. It gathers the pages of every command.

`raw/NAME.json.gz` holds all that a page shows, with the jobs and scores behind it. Every other file
is rendered from those.
"""

import gzip
import json
import platform
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.tables import csv_text
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.files import atomic_path
from lexspec.pipeline.jobs.saved.record import code_version
from lexspec.pipeline.render.page import heading, page
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit

FORMAT_VERSION = 1

_SUMMARIES = ("report.html", "claims.csv", "claims.tex", "commands.csv")
_CLAIM_COLUMNS = ("claim", "section", "verdict", "evidence", "test")
_CLAIMS_PER_TABLE = 4  # LaTeX cannot break a table between pages


@dataclass(frozen=True)
class Page:
    """An exhibit, the command and the versions that made it, and each cell's job and result."""

    exhibit: Exhibit
    command: str
    versions: Mapping[str, str]
    cells: list[dict[str, Any]]

    @classmethod
    def of(cls, exhibit: Exhibit, command: str, cells: Cells) -> "Page":
        """Return the page of the `exhibit` that `cells` has just made."""
        results = {path: result.to_dict() for path, result in cells.page_results.items()}
        ran = [
            {"job": job.resolved(), "result": results.get(path)}
            for path, job in cells.page_jobs.items()
        ]
        return cls(exhibit, command, {**code_version(), "python": platform.python_version()}, ran)

    def to_bytes(self) -> bytes:
        def plain(value: Any) -> Any:
            return sorted(value) if isinstance(value, set) else value.item()  # or a NumPy number

        text = json.dumps({"version": FORMAT_VERSION, **asdict(self)}, default=plain)
        return gzip.compress(text.encode(), mtime=0)

    @classmethod
    def load(cls, path: Path) -> "Page":
        try:
            content = json.loads(gzip.decompress(path.read_bytes()))
            check_version(path, content.pop("version"), FORMAT_VERSION)
            return cls(**content | {"exhibit": Exhibit.from_saved(content["exhibit"])})
        except InputError:
            raise
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path} is damaged; delete it and make its page again") from error


def _raw_name(name: str) -> str:
    return f"raw/{name}.json.gz"


def planned_files(folder: Path, names: Iterable[str]) -> list[Path]:
    """Return each file that writing the pages `names` to `folder` may replace."""
    kinds = ("md", "tex", "csv", "png", "pdf")
    return [folder / file for file in (*_SUMMARIES, *(f"{n}.{k}" for n in names for k in kinds))]


def saved_pages(folder: Path) -> dict[str, Page]:
    """Return the pages in `folder` by name. Refuse a folder whose summaries are the user's own."""
    paths = sorted(folder.glob(_raw_name("*")))
    for path in (folder / name for name in _SUMMARIES[1:]):  # release 0.2 wrote only the report
        if path.exists() and not paths:
            raise InputError(f"{path} would be replaced, and no saved page is beside it; move it")
    return {path.name.removesuffix(".json.gz"): Page.load(path) for path in paths}


def _claims_latex(name: str, exhibit: Exhibit) -> Iterator[str]:
    """Yield the claims of a page as LaTeX tables."""
    parts = [
        replace(table, rows=table.rows[start : start + _CLAIMS_PER_TABLE], caption=exhibit.setup)
        for table in exhibit.claim_tables()
        for start in range(0, len(table.rows), _CLAIMS_PER_TABLE)
    ]
    for number, part in enumerate(parts, 1):
        title = f"Claims of {exhibit.title.replace('`', '')} ({number} of {len(parts)})"
        yield part.latex(title, f"{name}_claims{number}")


def _summaries(pages: Mapping[str, Page]) -> dict[str, bytes]:
    """Return the files that cover all `pages`, by name."""
    claims = [
        [name, *(getattr(finding, column) for column in _CLAIM_COLUMNS), each.exhibit.setup]
        for name, each in pages.items()
        for finding in each.exhibit.findings
    ]
    commands = Table(
        ["exhibit", "command", "versions"],
        [
            [name, each.command, ", ".join(map(" ".join, each.versions.items()))]
            for name, each in pages.items()
        ],
    )
    parts = [
        *(each.exhibit.html() for each in pages.values()),
        heading("Commands"),
        commands.html(),
    ]
    texts = (
        page("lexspec: measured results", parts),
        csv_text([["exhibit", *_CLAIM_COLUMNS, "setup"], *claims]),
        "\n".join(t for name, each in pages.items() for t in _claims_latex(name, each.exhibit)),
        commands.csv(),
    )
    return {name: text.encode() for name, text in zip(_SUMMARIES, texts, strict=True)}


def write_pages(folder: Path, pages: Mapping[str, Page]) -> list[Path]:
    """Add `pages` to `folder`, and write the summaries of all its pages. Return what is written."""
    files: dict[str, bytes] = {}
    for name, each in pages.items():
        files |= {_raw_name(name): each.to_bytes(), **each.exhibit.files(name)}
    if every_page := {**saved_pages(folder), **pages}:
        files |= _summaries(dict(sorted(every_page.items())))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(folder / name) as temporary:
            temporary.write_bytes(content)
    return [folder / name for name in files]
