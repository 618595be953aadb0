"""One limit on threads, shared by BLAS, PyTorch and lexspec's own kernels."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController, threadpool_limits

_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count() -> int:
    """Return how many threads a kernel may use: the limit in force, or else every core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit) > 0:
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_variables(count: int) -> dict[str, str]:
    """Return the environment that limits a new process to `count` threads."""
    return dict.fromkeys(_VARIABLES, str(count))


@contextmanager
def limit_threads(count: int | None) -> Iterator[None]:
    """Limit the libraries already loaded, and through the environment those loaded later."""
    count = count or thread_count()
    earlier = {name: os.environ[name] for name in _VARIABLES if name in os.environ}
    earlier_count = thread_count()
    _set_torch_threads(count)
    os.environ.update(thread_variables(count))
    try:
        with threadpool_limits(count):
            yield
    finally:
        for name in _VARIABLES:
            del os.environ[name]
        os.environ.update(earlier)
        _set_torch_threads(earlier_count)


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[Any]:
    """Limit BLAS to one thread, quickly enough for a small call to SciPy's linear algebra.
    SciPy has a BLAS of its own, whose threads would fight NumPy's for the cores."""
    return _controller().limit(limits=1, user_api="blas")  # type: ignore[no-any-return]


def _set_torch_threads(count: int) -> None:
    if "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(count)


@cache
def _pool(process: int, count: int) -> ThreadPoolExecutor:
    # A forked child inherits the pool but not its threads, so each process has its own.
    return ThreadPoolExecutor(count, thread_name_prefix="lexspec")


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Call `work` on every item in threads. It should release the GIL, and must not call this."""
    if thread_count() == 1 or len(items) < 2:
        return [work(item) for item in items]
    return list(_pool(os.getpid(), thread_count()).map(work, items))


def in_ranges(work: Callable[[int, int], Result], size: int) -> list[Result]:
    """Split `range(size)` evenly among the threads, and call `work(start, stop)` on each part."""
    count = thread_count()
    shares = [(size * part // count, size * (part + 1) // count) for part in range(count)]
    return in_parallel(lambda share: work(*share), shares)
