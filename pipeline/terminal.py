"""Messages at the terminal. Results go to standard output, and all else to standard error."""

import json
import re
import sys
import warnings
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class UsageError(Exception):
    """The command line itself is wrong."""


def printable(text: str) -> str:
    """A word from a file must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def explain(error: BaseException) -> str:
    """Bad input speaks for itself; anything else is named."""
    from lexspec.data.base.errors import InputError

    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


def show_warnings() -> None:
    """As one line each, without the source line that Python would add."""
    warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
