"""MLflow runs that end in the state that is true, and whose failure costs no result."""

import re
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lexspec.data.base.errors import InputError, warn
from lexspec.data.base.passwords import without_password
from lexspec.pipeline.runs.store_access import (
    OUTPUTS,
    first_line,
    noting_delay,
    open_client,
    tracking_uri,
)

_OWNER_TAG = "lexspec.owner"


def flattened(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = re.sub(r"[^\w./ -]", "_", f"{prefix}{key}")  # all that MLflow allows in a name
        name = re.sub(r"/+", "_", name)  # a user's benchmark may be named by its path
        flat |= flattened(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat


class Store:
    """While a run lives, its process holds a lock file named in the run's tags. The system frees
    the lock however the process dies, which lets any later job see that the run is dead."""

    def __init__(self, experiment: str) -> None:
        self._locks = OUTPUTS / "locks"
        self._locks.mkdir(parents=True, exist_ok=True)
        self.failed = False
        # Two processes that create the database at once corrupt it.
        with FileLock(OUTPUTS / ".store.lock"):
            self.client, self.experiment_id = open_client(experiment)
        self.close_dead_runs()

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """After a failure in the block the job goes on, untracked. Its files are all it needs."""
        try:
            with noting_delay(tracking_uri()):
                yield
        except Exception as error:  # each store has its own
            self.failed = True
            warn(
                f"cannot log to MLflow at {tracking_uri()}: {first_line(error)}. The job goes on "
                f"untracked, and its results are kept under {OUTPUTS / 'runs'}"
            )

    def find(self, condition: str, experiments: list[str] | None = None) -> list[Any]:
        if not self.failed:
            with self.surviving():
                ids = experiments or [self.experiment_id]
                return list(self.client.search_runs(ids, condition, max_results=50_000))
        return []

    def close_dead_runs(self) -> None:
        with FileLock(OUTPUTS / ".store.lock"):
            for path in self._locks.glob("*.lock"):
                try:
                    FileLock(path, timeout=0).acquire().lock.release()
                except Timeout:
                    continue  # its run is alive
                with self.surviving():
                    everywhere = [found.experiment_id for found in self.client.search_experiments()]
                    self._kill(path.stem, everywhere)
                    path.unlink(missing_ok=True)

    def _kill(self, owner: str, experiments: list[str] | None = None) -> None:
        running = f"tags.`{_OWNER_TAG}` = '{owner}' and attributes.status = 'RUNNING'"
        for run in self.find(running, experiments):
            self.client.set_terminated(run.info.run_id, "KILLED")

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
                with self.surviving():
                    self._kill(owner)
                raise
            run.end("FINISHED")
        finally:
            with FileLock(OUTPUTS / ".store.lock"):
                lock.release()  # first, since Windows deletes no open file
                if not self.failed:  # otherwise a later job closes the run
                    path.unlink(missing_ok=True)

    def download(self, run_id: str, name: str, folder: Path) -> Path:
        try:
            return Path(self.client.download_artifacts(run_id, name, str(folder)))
        except Exception as error:
            raise InputError(
                f"no run {run_id!r} under {OUTPUTS / 'runs'} or in MLflow; "
                "`lexspec results --each` lists them"
            ) from error


class Run:
    def __init__(
        self, store: Store, name: str, tags: Mapping[str, str], started: float | None = None
    ) -> None:
        self.store = store
        self._owner = tags[_OWNER_TAG]
        start = int(1000 * (started or time.time()))
        created = self._call("create_run", store.experiment_id, start, dict(tags), name[:250])
        self.id: str = created.info.run_id if created else uuid.uuid4().hex

    def _call(self, method: str, *arguments: Any) -> Any:
        if not self.store.failed:
            with self.store.surviving():
                return getattr(self.store.client, method)(*arguments)
        return None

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
        numbers = [
            Metric(key, float(value), now, step)
            for key, value in flattened(metrics or {}).items()
            if value is not None
        ]
        texts = [Param(key, str(value)[:6000]) for key, value in flattened(params or {}).items()]
        self._call("log_batch", self.id, numbers, texts)

    def log_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self._call("log_artifacts", self.id, str(path), path.name)
            else:
                self._call("log_artifact", self.id, str(path))

    def end(self, status: str, *, error: str = "", ended: float | None = None) -> None:
        if error:
            self._call("set_tag", self.id, "error", without_password(error)[:5000])
        self._call("set_terminated", self.id, status, int(1000 * (ended or time.time())))
