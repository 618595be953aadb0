"""A table or figure with its findings, and the files that it is saved as."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from matplotlib.figure import Figure

from lexspec.data.formats.tables import csv_text
from lexspec.data.storage.files import atomic_path, write_text
from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.page import heading, image_bytes, page, picture
from lexspec.pipeline.render.scores import difference_text
from lexspec.pipeline.render.table import Cell, Table

Record: TypeAlias = dict[str, Cell]

_LISTED = ("listed_share", "on_listed", "on_unlisted")
_NO_CHANGE = 1.0  # points


def record(score: Score, **labels: Cell) -> Record:
    """One row of a tidy table. `std` is over seeds, or else over the task's splits."""
    low, high = score.interval or (None, None)
    return {
        **labels,
        "benchmark": score.benchmark,
        "metric": score.metric,
        "value": score.value,
        "low": low,
        "high": high,
        "std": score.details.get("spread"),
        "covered": score.covered,
        "total": score.total,
        **(dict(zip(_LISTED, astuple(score.listed), strict=True)) if score.listed else {}),
    }


def gaps(
    first: Result, second: Result, names: Mapping[str, str], prefix: str = ""
) -> dict[str, Difference | None]:
    """The first's score less the second's on each benchmark, by the benchmark's title."""
    return {
        prefix + title: first.score(name).minus(second.score(name)) for name, title in names.items()
    }


@dataclass(frozen=True)
class Finding:
    claim: str
    verdict: str
    evidence: str

    @classmethod
    def from_gaps(cls, claim: str, found: Mapping[str, Difference | None]) -> "Finding":
        """The claim is that every gap is positive. Only an interval that excludes 0 counts."""
        intervals = [gap.interval for gap in found.values() if gap]
        above, below = sum(low > 0 for low, _ in intervals), sum(high < 0 for _, high in intervals)
        if below:
            verdict = "mixed" if above else "failed"
        else:
            verdict = (
                "not shown" if not above else "held" if above == len(found) else "held in part"
            )
        return cls(
            claim,
            verdict,
            "; ".join(f"{name} {difference_text(gap)}" for name, gap in found.items()),
        )

    @classmethod
    def within_margin(
        cls, claim: str, found: Mapping[str, Difference | None], margin: float
    ) -> "Finding":
        """The claim is that no gap is a loss of more than `margin`."""
        shifted = {
            name: gap
            and replace(gap, interval=(gap.interval[0] + margin, gap.interval[1] + margin))
            for name, gap in found.items()
        }
        return replace(cls.from_gaps(claim, found), verdict=cls.from_gaps(claim, shifted).verdict)

    @classmethod
    def of_no_change(cls, claim: str, found: Mapping[str, Difference | None]) -> "Finding":
        """Any interval that excludes 0 refutes it, and only narrow ones around 0 support it."""
        changes = cls.from_gaps(claim, found)
        if changes.verdict != "not shown":
            return replace(changes, verdict="failed")
        narrow = [gap and max(map(abs, gap.interval)) <= _NO_CHANGE for gap in found.values()]
        verdict = "held" if all(narrow) else "held in part" if any(narrow) else "not shown"
        return replace(changes, verdict=verdict)


@dataclass(frozen=True)
class Exhibit:
    """A figure's `table` holds the plotted values. `records` are the rows of the CSV file, for a
    table whose own cells hold more than one number or whose headers repeat."""

    title: str
    table: Table
    findings: Sequence[Finding] = ()
    figure: Figure | None = None
    records: Sequence[Record] = ()

    def with_note(self, note: str) -> "Exhibit":
        return replace(self, table=replace(self.table, caption=f"{self.table.caption} {note}"))

    def csv(self) -> str:
        if not self.records:
            return self.table.csv()
        headers = list(dict.fromkeys(header for row in self.records for header in row))
        return csv_text([headers, *(map(row.get, headers) for row in self.records)])

    def _findings(self) -> list[Table]:
        rows = [[finding.claim, finding.verdict, finding.evidence] for finding in self.findings]
        return [Table(["claim", "here", "evidence"], rows)] if rows else []

    def terminal(self) -> str:
        found = "".join(f"\n- {f.claim}: {f.verdict}. {f.evidence}" for f in self.findings)
        return f"{self.title}\n\n{self.table.terminal()}{found}"

    def to_dict(self) -> dict[str, Any]:
        table = {
            "headers": self.table.headers,
            "rows": self.table.rows,
            "caption": self.table.caption,
        }
        return {"title": self.title, **table, "findings": [asdict(f) for f in self.findings]}

    def save(self, folder: Path, name: str) -> list[Path]:
        shown = [f"![{self.title}]({name}.png)\n"] if self.figure else []
        markdown = [
            f"## {self.title}\n",
            *shown,
            *(t.markdown() for t in (self.table, *self._findings())),
        ]
        latex = self.table.latex(self.title.replace("`", ""), name)
        texts = {"md": "\n".join(markdown), "tex": latex, "csv": self.csv()}
        files = {kind: text.encode() for kind, text in texts.items()}
        if self.figure:
            files |= {kind: image_bytes(self.figure, kind) for kind in ("png", "pdf")}
        for kind, content in files.items():
            with atomic_path(folder / f"{name}.{kind}") as temporary:
                temporary.write_bytes(content)
        return [folder / f"{name}.{kind}" for kind in files]

    def html(self) -> str:
        shown = [picture(image_bytes(self.figure, "png"), self.title)] if self.figure else []
        return "\n".join(
            [heading(self.title), *shown, *(t.html() for t in (self.table, *self._findings()))]
        )


def save_exhibits(exhibits: Mapping[str, Exhibit], folder: Path) -> list[Path]:
    written = [path for name, exhibit in exhibits.items() for path in exhibit.save(folder, name)]
    write_text(
        folder / "report.html",
        page("lexspec: measured results", (e.html() for e in exhibits.values())),
    )
    return [*written, folder / "report.html"]
