"""Messages at the terminal. Results go to standard output, and all else to standard error."""

import errno
import json
import re
import sys
import warnings
from typing import Any

from lexspec.pipeline.passwords import without_password

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LESS_MEMORY = "Raise the limit, or use --limit to read only the most frequent words"
_MORE_ROOM = "Free some space and run the same command again; finished work is kept"


class UsageError(Exception):
    """The command line itself is wrong."""


def printable(text: str) -> str:
    """A word from a file must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(without_password(message)), file=sys.stderr, flush=True)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def explain(error: BaseException) -> str:
    """Bad input speaks for itself; anything else is named."""
    from lexspec.data.base.errors import InputError

    if isinstance(error, InputError):
        return without_password(str(error))
    if isinstance(error, MemoryError) or _is_exhausted(error):
        return f"out of memory ({error}). {_LESS_MEMORY}".replace(" ()", "")
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        advice = {errno.ENOSPC: _MORE_ROOM, errno.EDQUOT: _MORE_ROOM, errno.ENOMEM: _LESS_MEMORY}
        return f"{cause}. {advice[error.errno]}" if error.errno in advice else cause
    return without_password(f"{type(error).__name__}: {error}")


def is_fault(error: BaseException) -> bool:
    """Whether the machine failed, rather than the input or the code: a disk, or memory."""
    chain = (error, error.__cause__)
    return any(isinstance(link, OSError | MemoryError) for link in chain) or _is_exhausted(error)


def _is_exhausted(error: BaseException) -> bool:
    """How PyTorch, a thread pool and a late import each say that memory has run out."""
    signs = ("can't allocate memory", "can't start new thread", "failed to map segment")
    return any(words in str(error) for words in signs)


def show_warnings() -> None:
    """As one line each, without the source line that Python would add."""
    warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
