"""What lexspec taught a model, kept in its folder: a record for programs, and a card for people."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.storage.archives import check_version

RECORD = "lexspec_taught.json"
CARD = "LEXSPEC.md"
_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Teaching:
    """`record` is any JSON that a teacher needs to add or remove entries later, and `summary` is a
    few sentences for the card. `trained` says that this run or an earlier one changed weights."""

    record: Mapping[str, Any] = field(default_factory=dict)
    summary: str = ""
    trained: bool = False

    @classmethod
    def read(cls, folder: Path) -> "Teaching":
        """What the model in `folder` was taught, which is nothing if it has no record."""
        path = folder / RECORD
        if not path.is_file():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            check_version(path, int(stored["version"]), _VERSION)
            return cls(
                record=dict(stored["record"]),
                summary=str(stored["summary"]),
                trained=bool(stored["trained"]),
            )
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged; teach the original model again") from error

    def write(self, folder: Path) -> None:
        """Put the record and the card into `folder`, in place of any that were copied there."""
        if self == Teaching():
            (folder / RECORD).unlink(missing_ok=True)
            (folder / CARD).unlink(missing_ok=True)
            return
        stored = {"version": _VERSION, **vars(self), "record": dict(self.record)}
        (folder / RECORD).write_text(json.dumps(stored, ensure_ascii=False) + "\n", "utf-8")
        (folder / CARD).write_text(self._card(), "utf-8")

    def _card(self) -> str:
        weights = (
            "Its weights were trained, so the original's scores and exports do not hold for it. "
            "`lexspec changed ORIGINAL THIS DOCUMENTS` lists the documents to encode again."
            if self.trained
            else "Nothing was trained. A text without a listed term has the original's vector."
        )
        paragraphs = [
            "# What this model was taught",
            "lexspec made this model from another. Load it as you would the original, whose "
            "license and README it keeps.",
            self.summary,
            weights,
            f"Keep `{RECORD}` with it: lexspec reads that to teach the model again.",
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"
