"""Jobs on this machine, side by side wherever that is quicker and safe.

A small job gains little from a second thread, and so each core does better with a job of its own.
"""

import importlib
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Generic, TypeVar

from lexspec.data.base.memory import available_memory
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.data.storage.source import COMPRESSED_SUFFIXES
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.workers import Crew, Worker, WorkerError

T = TypeVar("T")

# A worker takes a second or two to start. It is worth that for this much work.
_ENOUGH_TRIALS = 30
_ENOUGH_SECONDS = 6

_PROCESS_BYTES = 1e9  # the libraries, a named lexicon, and a fit of a task's words
_NAMED_VECTOR_BYTES = {"starter": 53e6, "google_news": 3.6e9}
_COMPRESSED = (*COMPRESSED_SUFFIXES, ".zip", ".zst", ".npz")


def _file_bytes(location: str) -> float:
    """Estimate the size of a user's data, which is infinite if it cannot be told from a file."""
    path = Path(location)
    if not path.is_file():
        return math.inf
    return path.stat().st_size * (4 if path.suffix in _COMPRESSED else 1)


def bytes_needed(job: Job) -> float:
    """Return a generous guess of the memory that `job` takes, or infinity if it must run alone:
    to be timed, to have the GPU, or to train on a corpus or an encoder, which fills every core."""
    is_training = job.model.input_kind != "vectors" or job.trainer is not None
    if job.is_timed or is_training or job.device != "cpu" or job.threads:
        return math.inf
    vectors = _NAMED_VECTOR_BYTES.get(job.source) or _file_bytes(job.source)
    lexicons = sum(map(_file_bytes, job.files.lexicons))
    # The spectral solve holds up to 16 matrices of the vectors' size, and a graph as much again.
    one_trial = _PROCESS_BYTES + vectors * (40 if job.all_words else 2) + 50 * lexicons
    return one_trial * _processes(job)


def _processes(job: Job) -> int:
    return job.search.jobs if job.searches else 1


def _lanes(jobs: Sequence[Job]) -> int:
    """Return how many of `jobs` can run at once."""
    by_cores = thread_count() // max(map(_processes, jobs), default=1)
    by_memory = available_memory()[0] / max(map(bytes_needed, jobs), default=1)
    return int(min(by_cores, by_memory, len(jobs)))


def run_side_by_side(
    work: Callable[[Job], T], jobs: Sequence[Job], on_done: Callable[[], None] = lambda: None
) -> list[T]:
    """Return `work(job)` for each of `jobs`, and call `on_done` after each.

    A job that fails in a worker, or whose worker is killed, runs again here once the others are
    done. So an error is raised in this process, with its own traceback.
    """
    batch = _Batch(work, jobs, on_done)
    waiting = deque(at for at, job in enumerate(jobs) if _lanes([job, job]) > 1)
    seconds = 0.0  # of the last job
    while len(waiting) > 1:
        trials = sum(jobs[at].search.trials or 0 for at in waiting if jobs[at].searches)
        if trials >= _ENOUGH_TRIALS or seconds * len(waiting) >= _ENOUGH_SECONDS:
            batch.run_together(waiting, _lanes([jobs[at] for at in waiting]))
            break
        started = time.monotonic()
        batch.run_here(waiting.popleft())
        seconds = time.monotonic() - started
    for position in range(len(jobs)):
        if position not in batch.results:
            batch.run_here(position)
    return [batch.results[position] for position in range(len(jobs))]


class _Batch(Generic[T]):
    def __init__(
        self, work: Callable[[Job], T], jobs: Sequence[Job], on_done: Callable[[], None]
    ) -> None:
        self._work = work
        self._jobs = jobs
        self._on_done = on_done
        self.results: dict[int, T] = {}

    def run_here(self, position: int, threads: int | None = None) -> None:
        with limit_threads(self._jobs[position].threads or threads):
            self.results[position] = self._work(self._jobs[position])
        self._on_done()

    def run_together(self, waiting: deque[int], lanes: int) -> None:
        """This process takes jobs from `waiting` too, so nothing waits for a worker to start."""
        if lanes < 2:
            return
        threads = thread_count() // lanes
        elsewhere = len(waiting)
        ended: SimpleQueue[None] = SimpleQueue()
        failures: list[str] = []

        def drive(worker: Worker) -> None:
            with suppress(WorkerError):
                worker.call(_import_the_pipeline)
                for position in _taken_from(waiting):
                    job = self._jobs[position]
                    try:
                        self.results[position] = worker.call(partial(self._work, job))
                        self._on_done()
                    except WorkerError as error:
                        failures.append(f"{job.label} runs again alone, since in a worker: {error}")
                        return
                    finally:
                        ended.put(None)

        with Crew(lanes - 1, threads, drive):
            for position in _taken_from(waiting):
                self.run_here(position, threads)
                elsewhere -= 1
            for _ in range(elsewhere):
                ended.get()
        for failure in failures:
            say(failure)


def _import_the_pipeline() -> None:
    importlib.import_module("lexspec.pipeline.runs.experiment")


def _taken_from(waiting: deque[int]) -> Iterator[int]:
    """Empty `waiting`, which other threads may be doing too."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()
