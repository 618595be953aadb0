"""What is logged to a run at one time, as plain data, and what a store must do with it."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from lexspec.data.base.passwords import without_password

Status: TypeAlias = Literal["FINISHED", "FAILED", "KILLED"]

NAME_TAG = "mlflow.runName"
PARENT_TAG = "mlflow.parentRunId"
OWNER_TAG = "lexspec.owner"  # names the lock file of the run's process
CONTEXT_TAG = "mlflow.data.context"
_LONGEST_NAME = 250
_LONGEST_TEXT = 5000


@dataclass(frozen=True, kw_only=True)
class DataSet:
    """One input of a run. `source` and `profile` are JSON, and `context` says what it was for."""

    name: str
    digest: str
    context: str
    source_type: str
    source: str
    profile: str


@dataclass(frozen=True, kw_only=True)
class Batch:
    """`params` and `metrics` may be nested, and their keys are then joined with dots.
    A `status` ends the run. `time` is in seconds since 1970."""

    params: Mapping[str, Any] = field(default_factory=dict)
    metrics: Mapping[str, Any] = field(default_factory=dict)
    step: int = 0
    tags: Mapping[str, str] = field(default_factory=dict)
    data: Sequence[DataSet] = ()
    status: Status | None = None
    time: float = field(default_factory=time.time)

    @property
    def milliseconds(self) -> int:
        return int(1000 * self.time)

    def flat_params(self) -> dict[str, str]:
        return {key: str(value)[:_LONGEST_TEXT] for key, value in _flattened(self.params).items()}

    def flat_metrics(self) -> dict[str, float]:
        flat = _flattened(self.metrics)
        return {key: float(value) for key, value in flat.items() if value is not None}

    def flat_tags(self) -> dict[str, str]:
        return {
            key: without_password(text)[: _LONGEST_NAME if key == NAME_TAG else _LONGEST_TEXT]
            for key, text in _flattened(self.tags).items()
        }


def _flattened(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = metric_name(f"{prefix}{key}")
        flat |= _flattened(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat


def metric_name(text: str) -> str:
    """Return `text` as a name that MLflow allows. A user's benchmark may be named by its path."""
    return re.sub(r"/+|[^\w. -]", "_", text)[-_LONGEST_NAME:]


@dataclass(frozen=True)
class FoundRun:
    id: str
    status: str
    tags: Mapping[str, str]


class Writer(Protocol):
    """A way to reach one experiment of a store. It may hold back what it is given until `flush`."""

    def create(self, started: float, batch: Batch) -> str:
        """Add a run that `started` then, with `batch` as its first record. Return its id."""

    def update(self, run_id: str, batch: Batch) -> None: ...

    def flush(self) -> None: ...

    def add_file(self, run_id: str, path: Path) -> None:
        """Copy a file or a folder to the run's artifacts."""

    def find(self, tag: str, value: str, *, everywhere: bool) -> list[FoundRun]:
        """Return the runs whose `tag` has that `value`, here or else in every experiment."""
