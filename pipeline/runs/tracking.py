"""MLflow: the store, and runs that end in the state that is true."""

import logging
import os
import re
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lexspec.data.base.errors import InputError

OUTPUTS = Path("outputs")
QUIET_MLFLOW = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}

_OWNER_TAG = "lexspec.owner"


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{(OUTPUTS / 'mlflow.db').resolve()}"


def without_password(text: str) -> str:
    return re.sub(r"(://[^:/@\s]*):[^@\s]*@", r"\1:***@", text)


def flattened(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = re.sub(r"[^\w./ -]", "_", f"{prefix}{key}")  # all that MLflow allows in a name
        flat |= flattened(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat


class Store:
    """While a run lives, its process holds a lock file named in the run's tags. The system frees
    the lock however the process dies, which lets any later job see that the run is dead."""

    def __init__(self, experiment: str) -> None:
        os.environ.update(QUIET_MLFLOW)
        import mlflow

        logging.getLogger("mlflow").setLevel(logging.WARNING)
        logging.getLogger("alembic").setLevel(logging.WARNING)
        self._locks = OUTPUTS / "locks"
        self._locks.mkdir(parents=True, exist_ok=True)
        uri = tracking_uri()
        # Two processes that create the database at once corrupt it.
        with FileLock(OUTPUTS / ".store.lock"):
            try:
                self.client = mlflow.MlflowClient(uri)
                found = self.client.get_experiment_by_name(experiment)
            except Exception as error:  # each database driver has its own
                cause = str(error).strip().split("\n")[0]
                raise InputError(
                    without_password(f"cannot open the MLflow store {uri}: {cause}")
                ) from error
            if found is None:
                artifacts = (
                    None if uri.startswith("http") else (OUTPUTS / "artifacts").resolve().as_uri()
                )
                self.experiment_id = self.client.create_experiment(experiment, artifacts)
            else:
                self.experiment_id = found.experiment_id
                if found.lifecycle_stage == "deleted":
                    self.client.restore_experiment(self.experiment_id)
        self.close_dead_runs()

    def find(self, condition: str, experiments: list[str] | None = None) -> list[Any]:
        return list(
            self.client.search_runs(
                experiments or [self.experiment_id], condition, max_results=50_000
            )
        )

    def close_dead_runs(self) -> None:
        with FileLock(OUTPUTS / ".store.lock"):
            for path in self._locks.glob("*.lock"):
                with suppress(Timeout), FileLock(path, timeout=0):
                    condition = (
                        f"tags.`{_OWNER_TAG}` = '{path.stem}' and attributes.status = 'RUNNING'"
                    )
                    everywhere = [found.experiment_id for found in self.client.search_experiments()]
                    for run in self.find(condition, everywhere):
                        self.client.set_terminated(run.info.run_id, "KILLED")
                    path.unlink(missing_ok=True)

    @contextmanager
    def run(self, name: str, tags: Mapping[str, str]) -> Iterator["Run"]:
        owner = uuid.uuid4().hex
        path = self._locks / f"{owner}.lock"
        lock = FileLock(path)
        with FileLock(OUTPUTS / ".store.lock"):  # or it could be seen before it is held
            lock.acquire()
        try:
            run = Run(self, name, {**tags, _OWNER_TAG: owner})
            try:
                yield run
            except BaseException as error:
                run.end("FAILED" if isinstance(error, Exception) else "KILLED", error=str(error))
                for child in self.find(
                    f"tags.`{_OWNER_TAG}` = '{owner}' and attributes.status = 'RUNNING'"
                ):
                    self.client.set_terminated(child.info.run_id, "KILLED")
                path.unlink(missing_ok=True)
                raise
            run.end("FINISHED")
            path.unlink(missing_ok=True)
        finally:
            lock.release()


class Run:
    def __init__(
        self, store: Store, name: str, tags: Mapping[str, str], started: float | None = None
    ) -> None:
        self.store, self._client, self._owner = store, store.client, tags[_OWNER_TAG]
        start = int(1000 * (started or time.time()))
        created = self._client.create_run(store.experiment_id, start, dict(tags), name[:250])
        self.id: str = created.info.run_id

    def child(self, name: str, tags: Mapping[str, str], started: float) -> "Run":
        family = {"mlflow.parentRunId": self.id, _OWNER_TAG: self._owner}
        return Run(self.store, name, {**tags, **family}, started)

    def log(
        self,
        params: Mapping[str, Any] | None = None,
        metrics: Mapping[str, Any] | None = None,
        step: int = 0,
    ) -> None:
        """Nested keys are joined with dots. One batch costs a fifth of as many single calls."""
        from mlflow.entities import Metric, Param

        now = int(1000 * time.time())
        numbers = {
            key: value for key, value in flattened(metrics or {}).items() if value is not None
        }
        self._client.log_batch(
            self.id,
            metrics=[Metric(key, float(value), now, step) for key, value in numbers.items()],
            params=[
                Param(key, str(value)[:6000]) for key, value in flattened(params or {}).items()
            ],
        )

    def log_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._client.log_artifact(self.id, str(path))

    def end(self, status: str, *, error: str = "", ended: float | None = None) -> None:
        if error:
            self._client.set_tag(self.id, "error", without_password(error)[:5000])
        self._client.set_terminated(self.id, status, int(1000 * (ended or time.time())))
