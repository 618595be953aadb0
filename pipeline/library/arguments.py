"""A wrong type of argument is bad input, reported before it can fail far from the call."""

import inspect
import numbers
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.formats.vectors.gensim_files import from_gensim

Function = TypeVar("Function", bound=Callable[..., Any])

_ALSO = {int: numbers.Integral, float: numbers.Real, bool: int | np.bool_, Path: os.PathLike}
_MAKERS = {Vectors: "load_vectors", Lexicon: "load_lexicon", Encoder: "load_vectors"}


def _choices(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _fits(value: Any, hint: Any) -> bool:
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, choice) for choice in get_args(hint))
    if origin is Literal:
        return isinstance(value, str) and value in get_args(hint)
    if origin is Mapping:
        return isinstance(value, Mapping)
    if origin is not None:  # a text is no list of words, and an iterator must not be used up
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            return False
        return not isinstance(value, Collection) or all(_fits(v, get_args(hint)[0]) for v in value)
    if hint is Encoder and isinstance(value, str):  # which has an `encode` of its own
        return False
    return hint is Any or isinstance(value, _ALSO.get(hint, hint))


def _described(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return " or ".join(map(repr, get_args(hint)))
    if get_origin(hint) is not None:
        return "a dict" if get_origin(hint) is Mapping else "a list"
    return "None" if hint is NoneType else str(hint.__name__)


def _accepted(function: str, name: str, value: Any, hint: Any) -> Any:
    hint = hint.__bound__ if isinstance(hint, TypeVar) else hint
    choices = _choices(hint)
    takes_vectors = Vectors in choices or Encoder in choices
    if takes_vectors and hasattr(getattr(value, "wv", value), "index_to_key"):
        return from_gensim(value)
    if _fits(value, hint):
        return value
    expected = " or ".join(map(_described, choices))
    advice = "".join(f"; see {_MAKERS[kind]}" for kind in choices[:1] if kind in _MAKERS)
    found = f"{type(value).__name__} {value!r:.40}"
    raise InputError(f"{function}: `{name}` expected {expected}, not {found}{advice}")


def checked(function: Function) -> Function:
    """Make `function` check each argument against its annotation, and accept gensim's vectors."""
    signature = inspect.signature(function)

    @wraps(function)
    def checking(*arguments: Any, **keywords: Any) -> Any:
        call = signature.bind(*arguments, **keywords)
        hints = get_type_hints(function)
        for name, value in call.arguments.items():
            call.arguments[name] = _accepted(function.__name__, name, value, hints[name])
        return function(*call.args, **call.kwargs)

    return cast(Function, checking)
