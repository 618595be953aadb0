"""How kernels are compiled. Importing this module loads numba."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

Scalar: TypeAlias = float | np.floating[Any]  # float32 where a kernel must not widen its sums
Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused, but NaN and infinity keep their meaning: divergence must show.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz", "afn"}


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _dependencies(function: Any, seen: set[Any]) -> Iterator[bytes]:
    """Yield what numba compiles into `function`: its helpers' source files, and its constants."""
    seen.add(function)
    names = sorted(set(_names(function.__code__)))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    modules = [module for module in used if inspect.ismodule(module) and module is not np]
    used += [vars(module)[name] for module in modules for name in names if name in vars(module)]
    for value in used:
        helper = inspect.unwrap(value) if callable(value) else value
        if inspect.isfunction(helper) and helper not in seen:
            with suppress(OSError):
                yield Path(helper.__code__.co_filename).read_bytes()
            yield from _dependencies(helper, seen)
        elif isinstance(value, int | float | str | tuple | np.generic):
            yield repr(value).encode()


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache that also notices changes to a kernel's helpers, and that never fails a run."""

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        parts = [Path(__file__).read_bytes(), *_dependencies(self._py_func, set())]
        return *super()._index_key(signature, codegen), hashlib.sha256(b"".join(parts)).hexdigest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything; compile again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # as on a full disk
            super().save_overload(signature, compiled)


def _cached(function: Function, **options: Any) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    # With no folder to write in, as in a read-only container, each process compiles for itself.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile `function` on first use, cache it on disk, and release the GIL."""
    return _cached(function, fastmath=_FAST_MATH)


def exact_kernel(function: Function) -> Function:
    """As `kernel`, with strict IEEE arithmetic in `function`."""
    return _cached(function)


def inlined(function: Function) -> Function:
    """Compile a helper of kernels inline, without the reference counting that would dominate it."""
    options = {"forceinline": True, "_nrt": False, "fastmath": _FAST_MATH, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))
