"""Messages for people. They go to the logger `lexspec`, which the command line shows."""

import errno
import logging
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from lexspec.data.base.errors import InputError
from lexspec.data.base.passwords import without_password

_LOGGER = logging.getLogger("lexspec")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LESS_MEMORY = "Raise the limit, or use --limit to read only the most frequent words"
_MORE_ROOM = "Free some space and run the same command again; finished work is kept"


def printable(text: str) -> str:
    """Replace the control characters in `text`, so that a file cannot steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str, *, once: bool = False) -> None:
    """Log `message` at the level INFO, with any password in it masked.
    With `once`, a command that runs many jobs shows the same message only the first time."""
    _LOGGER.info("%s", printable(without_password(message)), extra={"once": once})


class _ToStandardError(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if getattr(record, "once", False):
            if message in self._shown:
                return
            self._shown.add(message)
        # The stream is looked up each time, because a progress bar replaces it while it shows.
        print(message, file=sys.stderr, flush=True)


@contextmanager
def showing_messages() -> Iterator[None]:
    """Print messages and warnings on standard error, one line each, until the block ends."""
    earlier = _LOGGER.handlers, _LOGGER.level, _LOGGER.propagate, warnings.showwarning
    shown = [handler for handler in _LOGGER.handlers if isinstance(handler, _ToStandardError)]
    _LOGGER.handlers = [*shown] or [_ToStandardError()]
    _LOGGER.setLevel(logging.INFO)
    _LOGGER.propagate = False
    warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}", once=True)
    try:
        yield
    finally:
        _LOGGER.handlers, level, _LOGGER.propagate, warnings.showwarning = earlier
        _LOGGER.setLevel(level)


@contextmanager
def quietly() -> Iterator[None]:
    """Say nothing until the block ends."""
    earlier = _LOGGER.disabled
    _LOGGER.disabled = True
    try:
        yield
    finally:
        _LOGGER.disabled = earlier


def explain(error: BaseException) -> str:
    """Describe `error` in one line, with advice if the disk or the memory is full."""
    if isinstance(error, InputError):
        return without_password(str(error))
    if isinstance(error, MemoryError) or _is_out_of_memory(error):
        return f"out of memory ({error}). {_LESS_MEMORY}".replace(" ()", "")
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        advice = {errno.ENOSPC: _MORE_ROOM, errno.EDQUOT: _MORE_ROOM, errno.ENOMEM: _LESS_MEMORY}
        return f"{cause}. {advice[error.errno]}" if error.errno in advice else cause
    return without_password(f"{type(error).__name__}: {error}")


def is_fault(error: BaseException) -> bool:
    """Return whether `error` comes from the disk or the memory, not from the input or the code."""
    chain = (error, error.__cause__)
    from_system = any(isinstance(link, OSError | MemoryError) for link in chain)
    return from_system or _is_out_of_memory(error)


def _is_out_of_memory(error: BaseException) -> bool:
    """PyTorch, a thread pool and a late import each report it in their own words."""
    signs = ("can't allocate memory", "can't start new thread", "failed to map segment")
    return any(words in str(error) for words in signs)
