"""A table or figure with its findings, in each format that it is shown or saved in."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from matplotlib.figure import Figure

from lexspec.data.formats.tables import csv_text
from lexspec.evaluation import Score
from lexspec.pipeline.render.charts import Chart
from lexspec.pipeline.render.page import heading, image_bytes, picture
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.claims import Finding

Record: TypeAlias = dict[str, Cell]

_LISTED = ("listed_share", "on_listed", "on_unlisted")


def record(score: Score, **labels: Cell) -> Record:
    """Return one row of a tidy table. `std` is over seeds, or else over the task's splits."""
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


@dataclass(frozen=True)
class Exhibit:
    """One page. A figure's `table` holds the plotted values.

    `records` are the rows of the CSV file, for a table whose cells hold more than one number or
    whose headers repeat. `setup` says what ran, and ends the caption in every format.
    """

    title: str
    table: Table
    findings: Sequence[Finding] = ()
    chart: Chart | None = None
    records: Sequence[Record] = ()
    setup: str = ""

    @classmethod
    def from_saved(cls, content: Mapping[str, Any]) -> "Exhibit":
        """Return the exhibit whose `asdict` was saved as JSON."""
        table = content["table"]
        parts = {
            "table": Table(**table | {"bold": set(map(tuple, table["bold"]))}),
            "findings": [Finding(**finding) for finding in content["findings"]],
            "chart": content["chart"] and Chart(**content["chart"]),
        }
        return cls(**{**content, **parts})

    @property
    def captioned(self) -> Table:
        """The table with its whole caption."""
        return replace(self.table, caption=f"{self.table.caption} {self.setup}".strip())

    @cached_property
    def _figure(self) -> Figure | None:
        return self.chart.draw() if self.chart else None

    @cached_property
    def _png(self) -> bytes:
        return image_bytes(self._figure, "png") if self._figure else b""

    def claim_tables(self) -> list[Table]:
        """Return a table of the paper's claims and a table of ours, if there are such claims."""
        theirs = [[f.section, f.claim, f.verdict, f.evidence] for f in self.findings if f.section]
        ours = [[f.claim, f.verdict, f.evidence] for f in self.findings if not f.section]
        tables = [
            Table(
                ["section", "the paper's claim", "here", "evidence"], theirs, text_columns=[0, 3]
            ),
            Table(["our claim", "here", "evidence"], ours, text_columns=[2]),
        ]
        return [table for table in tables if table.rows]

    def _csv(self) -> str:
        """Every row carries the setup, so that it survives filtering and joining."""
        rows: list[Sequence[Cell]] = [self.table.headers, *self.table.rows]
        if self.records:
            headers = list(dict.fromkeys(header for row in self.records for header in row))
            rows = [headers, *(list(map(row.get, headers)) for row in self.records)]
        return csv_text([*row, self.setup if at else "setup"] for at, row in enumerate(rows))

    def terminal(self) -> str:
        found = "".join(
            f"\n- {f'Section {f.section}' if f.section else 'Ours'}: {f.claim}: {f.verdict}. "
            + f.evidence
            for f in self.findings
        )
        return f"{self.title}\n\n{self.captioned.terminal()}{found}"

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        table = {name: getattr(self.captioned, name) for name in ("headers", "rows", "caption")}
        return {"title": self.title, **table, "findings": [asdict(f) for f in self.findings]}

    def markdown(self, name: str) -> str:
        """Return the page, which shows its figure from the file `name`.png."""
        image = [f"![{self.title}]({name}.png)\n"] if self.chart else []
        tables = [table.markdown() for table in (self.captioned, *self.claim_tables())]
        return "\n".join([f"## {self.title}\n", *image, *tables])

    def files(self, name: str) -> dict[str, bytes]:
        """Return the content of each file of the page `name`, by the file's name."""
        latex = self.captioned.latex(self.title.replace("`", ""), name)
        texts = {"md": self.markdown(name), "tex": latex, "csv": self._csv()}
        files = {kind: text.encode() for kind, text in texts.items()}
        if self._figure:
            files |= {"png": self._png, "pdf": image_bytes(self._figure, "pdf")}
        return {f"{name}.{kind}": content for kind, content in files.items()}

    def html(self) -> str:
        image = [picture(self._png, self.title)] if self.chart else []
        tables = [table.html() for table in (self.captioned, *self.claim_tables())]
        return "\n".join([heading(self.title), *image, *tables])
