"""The time and memory that a block of work takes."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil


@dataclass
class Usage:
    seconds: float = 0.0
    added_mb: float = 0.0  # the peak of resident memory, less that at the start


@contextmanager
def measured() -> Iterator[Usage]:
    """Measure the block. The figures are filled in when it ends."""
    usage, process, finished = Usage(), psutil.Process(), threading.Event()
    before, start = process.memory_info().rss, time.perf_counter()

    def watch() -> None:
        while not finished.wait(0.02):
            usage.added_mb = max(usage.added_mb, (process.memory_info().rss - before) / 1e6)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield usage
    finally:
        usage.seconds = time.perf_counter() - start
        finished.set()
        watcher.join()
