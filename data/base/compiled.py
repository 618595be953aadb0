"""How kernels are compiled. Importing this module loads numba."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

Scalar: TypeAlias = float | np.floating[Any]  # float32 where a kernel must not widen its sums
Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused, but NaN and infinity keep their meaning: divergence must show.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz", "afn"}


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and release the GIL."""
    options = {"nogil": True, "cache": True, "fastmath": _FAST_MATH, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))


def exact_kernel(function: Function) -> Function:
    """As `kernel`, with strict IEEE arithmetic."""
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A helper for kernels, without the reference counting that would dominate so short a call."""
    options = {"forceinline": True, "_nrt": False, "fastmath": _FAST_MATH, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))
