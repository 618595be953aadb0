"""MLflow runs that end in the state that is true, and whose failure costs no result."""

import getpass
import os
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from lexspec.data.base.errors import warn
from lexspec.data.base.messages import explain
from lexspec.pipeline.jobs.saved.record import code_version
from lexspec.pipeline.runs.store_access import (
    OUTPUTS,
    first_line,
    noting_delay,
    open_client,
    tracking_uri,
)
from lexspec.pipeline.runs.tracking.batch import (
    NAME_TAG,
    OWNER_TAG,
    PARENT_TAG,
    Batch,
    FoundRun,
    Writer,
)
from lexspec.pipeline.runs.tracking.client_writer import ClientWriter
from lexspec.pipeline.runs.tracking.sqlite_writer import SqliteWriter


def _open_writer(experiment: str) -> Writer:
    """Take the quick way into a SQLite store, after MLflow has set that up if need be."""
    if writer := SqliteWriter.open(tracking_uri(), experiment):
        return writer
    through_client = ClientWriter(*open_client(experiment))
    return SqliteWriter.open(tracking_uri(), experiment) or through_client


def _command() -> str:
    """The command line puts itself into the environment, which its workers inherit."""
    return os.environ.get("LEXSPEC_COMMAND", "lexspec")


def _source_tags() -> dict[str, str]:
    tags = {"mlflow.source.name": " ".join(_command().split()[:2]), "mlflow.source.type": "LOCAL"}
    if commit := code_version().get("commit"):
        tags["mlflow.source.git.commit"] = commit
    with suppress(KeyError, OSError):  # a container's user may have no name
        tags["mlflow.user"] = getpass.getuser()
    return tags


class Store:
    """One experiment of the MLflow store.

    While a run lives, its process holds a lock file that is named in the run's tags. The system
    frees the lock however the process dies, which lets any later job see that the run is dead.
    """

    def __init__(self, experiment: str) -> None:
        self._locks = OUTPUTS / "locks"
        self._locks.mkdir(parents=True, exist_ok=True)
        self._failed = False
        # Two processes that create the database at once corrupt it.
        with FileLock(OUTPUTS / ".store.lock"):
            self._writer = _open_writer(experiment)
        self.close_dead_runs()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """After a failure in the block the job goes on, untracked. Its files are all it needs."""
        try:
            with noting_delay(tracking_uri()):
                yield
        except Exception as error:  # each store has its own
            self._failed = True
            warn(
                f"cannot log to MLflow at {tracking_uri()}: {first_line(error)}. The job goes on "
                f"untracked, and its results are kept under {OUTPUTS / 'runs'}"
            )

    def create(self, started: float, batch: Batch) -> str:
        """Add a run, and return its id. An untracked run gets an id too."""
        if not self._failed:
            with self._surviving():
                return self._writer.create(started, batch)
        return uuid.uuid4().hex

    def update(self, run_id: str, batch: Batch) -> None:
        if not self._failed:
            with self._surviving():
                self._writer.update(run_id, batch)

    def flush(self) -> None:
        """Make sure that all that was logged is in the store. Call it before any long work."""
        if not self._failed:
            with self._surviving():
                self._writer.flush()

    def add_file(self, run_id: str, path: Path) -> None:
        if not self._failed:
            with self._surviving():
                self._writer.add_file(run_id, path)

    def add_text(self, run_id: str, name: str, text: str) -> None:
        if not self._failed:
            with self._surviving(), TemporaryDirectory() as folder:
                Path(folder, name).write_text(text, "utf-8")
                self._writer.add_file(run_id, Path(folder, name))

    def find(self, tag: str, value: str, *, everywhere: bool = False) -> list[FoundRun]:
        """Return the runs whose `tag` has that `value`, here or else in every experiment."""
        if not self._failed:
            with self._surviving():
                return self._writer.find(tag, value, everywhere=everywhere)
        return []

    def close_dead_runs(self) -> None:
        """Mark as KILLED the runs whose process has died."""
        with FileLock(OUTPUTS / ".store.lock"):
            for path in self._locks.glob("*.lock"):
                try:
                    FileLock(path, timeout=0).acquire().lock.release()
                except Timeout:
                    continue  # its run is alive
                self._kill(path.stem)
                if not self._failed:
                    path.unlink(missing_ok=True)

    def _kill(self, owner: str) -> None:
        for run in self.find(OWNER_TAG, owner, everywhere=True):
            if run.status == "RUNNING":
                self.update(run.id, Batch(status="KILLED"))
        self.flush()

    @contextmanager
    def run(self, name: str, tags: Mapping[str, str]) -> Iterator["Run"]:
        """Start a run of this process, which ends with the block."""
        owner = uuid.uuid4().hex
        path = self._locks / f"{owner}.lock"
        lock = FileLock(path)
        with FileLock(OUTPUTS / ".store.lock"):  # or it could be seen before it is held
            lock.acquire()
        try:
            inherited = {**_source_tags(), OWNER_TAG: owner}
            first = Batch(tags={**tags, **inherited, "command": _command(), NAME_TAG: name})
            with _ending(Run(self, self.create(first.time, first), inherited)) as run:
                yield run
        except BaseException:
            self._kill(owner)  # a run under this one, if it was stopped just as it began
            raise
        finally:
            self.flush()
            with FileLock(OUTPUTS / ".store.lock"):
                lock.release()  # first, since Windows deletes no open file
                if not self._failed:  # otherwise a later job closes the run
                    path.unlink(missing_ok=True)


@dataclass
class Run:
    """`inherited` are the tags that the runs under this one get too. An `error` that is set before
    the run ends makes it FAILED."""

    store: Store
    id: str
    inherited: Mapping[str, str]
    error: str = ""

    def log(self, batch: Batch) -> None:
        self.store.update(self.id, batch)

    def log_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.store.add_file(self.id, path)

    def log_text(self, name: str, text: str) -> None:
        """Add a file with that `name` and `text` to the run's artifacts."""
        self.store.add_text(self.id, name, text)

    def add_child(self, name: str, started: float, batch: Batch) -> "Run":
        """Log a run under this one. With a status in `batch`, it is complete."""
        tags = {**batch.tags, **self.inherited, PARENT_TAG: self.id, NAME_TAG: name}
        return Run(
            self.store, self.store.create(started, replace(batch, tags=tags)), self.inherited
        )

    @contextmanager
    def child(self, name: str, first: Batch) -> Iterator["Run"]:
        """Start a run under this one, which ends with the block."""
        with _ending(self.add_child(name, time.time(), first)) as run:
            yield run


@contextmanager
def _ending(run: Run) -> Iterator[Run]:
    try:
        run.store.flush()
        yield run
    except Exception as error:
        run.log(Batch(status="FAILED", tags={"error": explain(error)}))
        raise
    except BaseException:
        run.log(Batch(status="KILLED"))
        raise
    failed = Batch(status="FAILED", tags={"error": run.error})
    run.log(failed if run.error else Batch(status="FINISHED"))
