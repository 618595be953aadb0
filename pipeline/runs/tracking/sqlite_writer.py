"""Logging straight into MLflow's SQLite file, with many batches in one transaction.

Importing MLflow takes longer than most jobs do, and every worker would pay for it. So MLflow only
creates the file, and this module adds the rows that its client would add. If the tables are not the
ones below, as after a change in MLflow, the client is used instead. A test compares the two.
"""

import math
import shutil
import sqlite3
import sys
import time
import uuid
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lexspec.pipeline.runs.store_access import OUTPUTS, artifact_root
from lexspec.pipeline.runs.tracking.batch import CONTEXT_TAG, NAME_TAG, Batch, DataSet, FoundRun

_COLUMNS = {
    "runs": "run_uuid name source_type source_name entry_point_name user_id status start_time "
    "end_time source_version lifecycle_stage artifact_uri experiment_id deleted_time",
    "params": "key value run_uuid",
    "tags": "key value run_uuid",
    "metrics": "key value timestamp run_uuid step is_nan",
    "latest_metrics": "key value timestamp step is_nan run_uuid",
    "datasets": "dataset_uuid experiment_id name digest dataset_source_type dataset_source "
    "dataset_schema dataset_profile",
    "inputs": "input_uuid source_type source_id destination_type destination_id step",
    "input_tags": "input_uuid name value",
}
_WAIT_SECONDS = 60  # for another process to finish its transaction
_HOLD_SECONDS = 1  # a commit waits for the disk, so batches that follow closely share one
_KEEP_THE_EARLIER = "ON CONFLICT DO NOTHING"
_KEEP_THE_LATER = "ON CONFLICT (key, run_uuid) DO UPDATE SET value = excluded.value"
_KEEP_THE_LAST_STEP = (
    f"{_KEEP_THE_LATER}, timestamp = excluded.timestamp, step = excluded.step, "
    "is_nan = excluded.is_nan "
    "WHERE (excluded.step, excluded.timestamp, excluded.value) > (step, timestamp, value)"
)


def _connect(path: Path) -> "closing[sqlite3.Connection]":
    """A connection is never kept, so that threads and forked workers share none."""
    existing_file = f"{path.as_uri()}?mode=rw"
    return closing(sqlite3.connect(existing_file, _WAIT_SECONDS, uri=True))


def _insert(
    database: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]], on_conflict: str = ""
) -> None:
    columns = _COLUMNS[table].split()
    values = ", ".join("?" * len(columns))
    statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values}) {on_conflict}"
    database.executemany(statement, rows)


@dataclass
class SqliteWriter:
    path: Path
    experiment_id: int
    artifacts: Path
    _new_runs: list[list[Any]] = field(default_factory=list)
    _batches: list[tuple[str, Batch]] = field(default_factory=list)
    _flushed: float = field(default_factory=time.monotonic)

    @classmethod
    def open(cls, uri: str, experiment: str) -> "SqliteWriter | None":
        """Return None unless `uri` is a sound SQLite store with the expected tables, in which the
        `experiment` exists and keeps its artifacts under outputs/."""
        if not uri.startswith("sqlite:///"):
            return None
        path = Path(uri.removeprefix("sqlite:///")).resolve()
        try:
            with _connect(path) as database:
                for table, columns in _COLUMNS.items():
                    present = {row[1] for row in database.execute(f"PRAGMA table_info({table})")}
                    if present != set(columns.split()):
                        return None
                found = database.execute(
                    "SELECT experiment_id FROM experiments "
                    "WHERE name = ? AND artifact_location = ? AND lifecycle_stage = 'active'",
                    (experiment, artifact_root()),
                ).fetchone()
        except sqlite3.Error:  # the client creates the file, or says what is wrong with it
            return None
        return cls(path, found[0], (OUTPUTS / "artifacts").resolve()) if found else None

    def create(self, started: float, batch: Batch) -> str:
        run_id = uuid.uuid4().hex
        row = dict.fromkeys(_COLUMNS["runs"].split()) | {
            "run_uuid": run_id,
            "source_type": "UNKNOWN",  # MLflow has the source in tags, and leaves these empty
            "source_name": "",
            "entry_point_name": "",
            "source_version": "",
            "user_id": batch.tags.get("mlflow.user", "unknown"),
            "status": "RUNNING",
            "start_time": int(1000 * started),
            "lifecycle_stage": "active",
            "artifact_uri": self._folder(run_id).as_uri(),
            "experiment_id": self.experiment_id,
        }
        self._new_runs.append(list(row.values()))
        self.update(run_id, batch)
        return run_id

    def update(self, run_id: str, batch: Batch) -> None:
        self._batches.append((run_id, batch))
        if time.monotonic() - self._flushed > _HOLD_SECONDS:
            self.flush()

    def flush(self) -> None:
        """Write what is held back. If Ctrl-C cuts this short, it is safe to write it all again."""
        if self._batches:
            with _connect(self.path) as database, database:
                database.execute("BEGIN IMMEDIATE")
                _insert(database, "runs", self._new_runs, _KEEP_THE_EARLIER)
                for run_id, batch in self._batches:
                    self._write(database, run_id, batch)
            self._new_runs, self._batches = [], []
        self._flushed = time.monotonic()

    def _write(self, database: sqlite3.Connection, run_id: str, batch: Batch) -> None:
        params, tags = batch.flat_params(), batch.flat_tags()
        _insert(database, "params", ((*item, run_id) for item in params.items()), _KEEP_THE_EARLIER)
        _insert(database, "tags", ((*item, run_id) for item in tags.items()), _KEEP_THE_LATER)
        for key, value in batch.flat_metrics().items():
            is_nan, now, step = math.isnan(value), batch.milliseconds, batch.step
            finite = 0.0 if is_nan else min(max(value, -sys.float_info.max), sys.float_info.max)
            history = (key, finite, now, run_id, step, is_nan)
            latest = (key, finite, now, step, is_nan, run_id)
            _insert(database, "metrics", [history], _KEEP_THE_EARLIER)
            _insert(database, "latest_metrics", [latest], _KEEP_THE_LAST_STEP)
        for data in batch.data:
            self._add_input(database, run_id, data)
        if NAME_TAG in tags:
            database.execute(
                "UPDATE runs SET name = ? WHERE run_uuid = ?", (tags[NAME_TAG], run_id)
            )
        if batch.status:
            database.execute(
                "UPDATE runs SET status = ?, end_time = ? WHERE run_uuid = ?",
                (batch.status, batch.milliseconds, run_id),
            )

    def _add_input(self, database: sqlite3.Connection, run_id: str, data: DataSet) -> None:
        key = (self.experiment_id, data.name, data.digest)
        described = (uuid.uuid4().hex, *key, data.source_type, data.source, None, data.profile)
        _insert(database, "datasets", [described], _KEEP_THE_EARLIER)
        (data_id,) = database.execute(
            "SELECT dataset_uuid FROM datasets WHERE experiment_id = ? AND name = ? AND digest = ?",
            key,
        ).fetchone()
        input_id, changes = uuid.uuid4().hex, database.total_changes
        link = (input_id, "DATASET", data_id, "RUN", run_id, 0)
        _insert(database, "inputs", [link], _KEEP_THE_EARLIER)
        if database.total_changes > changes:
            _insert(database, "input_tags", [(input_id, CONTEXT_TAG, data.context)])

    def _folder(self, run_id: str) -> Path:
        return self.artifacts / run_id / "artifacts"

    def add_file(self, run_id: str, path: Path) -> None:
        folder = self._folder(run_id)
        folder.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, folder / path.name, dirs_exist_ok=True)
        else:
            shutil.copy(path, folder)

    def find(self, tag: str, value: str, *, everywhere: bool) -> list[FoundRun]:
        self.flush()
        with _connect(self.path) as database:
            rows = database.execute(
                "SELECT run_uuid, status, every.key, every.value FROM tags AS sought "
                "JOIN runs USING (run_uuid) JOIN tags AS every USING (run_uuid) "
                "WHERE sought.key = ? AND sought.value = ? AND lifecycle_stage = 'active' "
                "AND (? OR experiment_id = ?)",
                (tag, value, everywhere, self.experiment_id),
            ).fetchall()
        tags: dict[tuple[str, str], dict[str, str]] = {}
        for run_id, status, key, text in rows:
            tags.setdefault((run_id, status), {})[key] = text
        return [FoundRun(run_id, status, found) for (run_id, status), found in tags.items()]
