"""Writing that loses nothing, and checksums."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexspec.data.base.errors import InputError


def _temporary_name(path: Path) -> Path:
    # The name keeps its ending, from which writers choose a format and a compression.
    return path.with_name(f".{uuid.uuid4().hex[:8]}.partial.{path.name[-100:]}")


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary name beside `path`, which replaces `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    temporary = _temporary_name(target.with_name(path.name))
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """As `atomic_path`, for a folder that the block creates. Folders cannot be swapped in one
    step, so for an instant the earlier one lies whole under a temporary name."""
    target = Path(os.path.realpath(path))
    temporary, earlier = _temporary_name(target), _temporary_name(target)
    try:
        yield temporary
        if target.exists():
            target.rename(earlier)
        temporary.rename(target)
        shutil.rmtree(earlier, ignore_errors=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Fail now, before any work, if the file (or `folder`) could not be written later."""
    if path.exists() and not (path.is_dir() if folder else path.is_file()):
        kind = "a folder" if path.is_dir() else "not a folder" if folder else "not a regular file"
        raise InputError(f"cannot write {path}: it is {kind}")
    probe = _temporary_name(path.resolve())
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def file_digest(path: Path, algorithm: str = "sha256") -> str:
    """A hashlib digest in hex, or with `git-blob` the id that git gives the file."""
    with path.open("rb") as file:
        if algorithm == "git-blob":
            header = f"blob {path.stat().st_size}\0".encode()
            return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()
        return hashlib.file_digest(file, algorithm).hexdigest()
