"""Processes that work for this one, and never outlive it."""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from lexspec.data.base.messages import explain, say, showing_messages
from lexspec.data.base.threads import thread_variables

T = TypeVar("T")

_GRACE_SECONDS = 5  # for a worker to close its runs
# Ctrl-C reaches every process of the terminal, and only the first should answer it.
_PROGRAM = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    f"from {__name__} import serve; serve()"
)


class WorkerError(Exception):
    """A worker raised an error, or died."""


class Worker:
    """A new Python process with that many `threads`. A fork would start sooner, but PyTorch and
    some BLAS libraries hang after one. What the worker says is said here."""

    def __init__(self, threads: int) -> None:
        environment = {**os.environ, **thread_variables(threads)}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        environment["TTY_COMPATIBLE"] = "0"  # so that rich draws no second progress bar
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def call(self, work: Callable[[], T]) -> T:
        """Return what `work` returns in the worker."""
        try:
            _send(self._requests, pickle.dumps(work))
            while (reply := pickle.load(self._replies))[0] == "said":
                say(reply[1], once=reply[2])
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise WorkerError("its process ended") from None
        if reply[0] == "raised":
            raise WorkerError(reply[1])
        return cast(T, reply[1])

    def interrupt(self) -> None:
        """Tell the worker to stop whatever it is doing, and to exit."""
        with suppress(OSError):
            self._requests.close()

    def wait(self) -> None:
        """Wait for an interrupted worker to exit, and kill one that does not."""
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()
            self._replies.close()


class Crew:
    """Until the block ends, `count` workers, each driven by `drive` in a thread of this process."""

    def __init__(self, count: int, threads: int, drive: Callable[[Worker], None]) -> None:
        self._workers = [Worker(threads) for _ in range(count)]
        self._drivers = [
            threading.Thread(target=drive, args=[worker], daemon=True) for worker in self._workers
        ]

    def __enter__(self) -> None:
        for driver in self._drivers:
            driver.start()

    def __exit__(self, *error: object) -> None:
        for worker in self._workers:
            worker.interrupt()
        for worker in self._workers:
            worker.wait()
        for driver in self._drivers:
            driver.join()


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


class _ToParent(logging.Handler):
    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__()
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            _send(self._replies, ("said", record.getMessage(), getattr(record, "once", False)))


def serve() -> None:
    """Be a worker: answer requests until standard input closes, as it does if the parent dies."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a user's method may print
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    signal.signal(signal.SIGTERM, _stop)
    try:
        threading.Thread(target=_listen, args=[requests], daemon=True).start()
        with showing_messages():
            logging.getLogger("lexspec").handlers = [_ToParent(replies)]
            while True:
                _send(replies, _answer(requests.get()))
                sys.stdout.flush()
    finally:
        os._exit(0)  # Python's own exit would wait for the thread that reads


def _stop(*_: object) -> None:
    """A scheduler's SIGTERM and the parent's may both come, and the second must not cut short
    what the first began."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _answer(request: bytes) -> tuple[str, Any]:
    try:
        return "returned", pickle.loads(request)()
    except Exception as error:
        return "raised", explain(error)


def _listen(requests: "queue.SimpleQueue[bytes]") -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)  # a long kernel hears no signal
    os._exit(1)
