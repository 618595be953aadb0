"""One limit on threads, shared by BLAS, PyTorch and lexspec's own kernels."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def thread_count() -> int:
    """The threads that a kernel may use: the limit in force, or else every available core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit) > 0:
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def limit_threads(count: int) -> Iterator[None]:
    """Limit the libraries already loaded, and through the environment those loaded later."""
    earlier = {name: os.environ[name] for name in _VARIABLES if name in os.environ}
    earlier_count = thread_count()
    _set_torch_threads(count)
    os.environ.update(dict.fromkeys(_VARIABLES, str(count)))
    try:
        with threadpool_limits(count):
            yield
    finally:
        for name in _VARIABLES:
            del os.environ[name]
        os.environ.update(earlier)
        _set_torch_threads(earlier_count)


def _set_torch_threads(count: int) -> None:
    if "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(count)
