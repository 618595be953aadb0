"""The errors that users are meant to read."""

import importlib
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType


class InputError(ValueError):
    """A file, name or setting is wrong; the message says where and why."""


class MissingDataError(InputError):
    """A catalog entry is neither on this machine nor downloadable."""


class UsageError(Exception):
    """The command line itself is wrong."""


class InputWarning(UserWarning):
    """Something in the input was skipped or changed, and the work went on."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def unknown_name(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """The error for a name outside `choices`, which lists them and the nearest one."""
    valid = sorted(choices)
    nearest = get_close_matches(name, valid, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return InputError(f"unknown {kind} {name!r}.{hint} Choices: {', '.join(valid) or 'none'}")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the extra that brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs {error.name}: install lexspec's `{extra}` extra "
            f'(pip install ".[{extra}]" in a clone)'
        ) from error
