"""What a benchmark reports, and how it takes time and memory."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from lexspec.data import InputError

# A child's peak starts at its parent's size, so the command runs under a small, fresh parent.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
figures = time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss
open(sys.argv[1], "w").write(" ".join(map(str, figures)))
sys.exit(status)
"""
LEXSPEC = (sys.executable, "-m", "lexspec")

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class BenchOptions:
    scratch: Path  # an empty folder, deleted afterward
    corpus: Path | None = None
    glove: Path | None = None  # the folder of Stanford GloVe's programs
    retrofit: Path | None = None  # the authors' retrofit.py
    release: Path | None = None  # another installation's `lexspec` program
    vectors: str | None = None
    word_vectors: Path | None = None  # real ones, in place of blends of the starter's
    quick: bool = False  # tiny sizes: shows that the benchmark runs, measures nothing useful


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """Our figure and a peer's, from the same run."""

    what: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    note: str = ""

    @property
    def ratio(self) -> float | None:
        """The peer's figure over ours: for time and memory, above 1 is better."""
        return self.theirs / self.ours if self.theirs is not None and self.ours else None


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_gb: float
    output: str


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of several calls, which leaves out compilation and cold caches."""
    return min(timed(work)[1] for _ in range(repeats))


def run_measured(command: Sequence[str | Path], cwd: Path | None = None) -> Usage:
    """Run a program and report its wall and CPU time, peak resident memory and standard output."""
    with TemporaryDirectory() as folder:
        report = Path(folder) / "usage"
        watched = [sys.executable, "-S", "-c", _WATCHER, report, *command]
        done = subprocess.run(list(map(str, watched)), cwd=cwd, capture_output=True, text=True)
        if done.returncode:
            raise InputError(f"{command[0]} failed: {done.stderr.strip()[-500:]}")
        seconds, cpu_seconds, peak = map(float, report.read_text().split())
    peak_gb = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Usage(seconds, cpu_seconds, peak_gb, done.stdout)
