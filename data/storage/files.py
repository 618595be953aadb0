"""Writing that loses nothing, and checksums."""

import errno
import hashlib
import os
import shutil
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexspec.data.base.errors import InputError

RECORD_ENDING = ".lexspec.json"

_FULL_BELOW_BYTES = 1 << 20
_COARSEST_FILE_TIME = 2  # in seconds; two edits within it may leave a file with the same times

_digests: dict[object, str] = {}


def named(path: Path) -> Path:
    """Return `path`, resolved if it ends in `.` or `..`, so that its last part is a name."""
    return path.resolve() if path.name in ("", "..") else path


def record_path(output: Path) -> Path:
    """Return the path of the record beside `output`, which is a file or a folder."""
    return Path(f"{named(output)}{RECORD_ENDING}")


def temporary_name(path: Path) -> Path:
    """An unused hidden name beside `path`."""
    # The name keeps its ending, from which writers choose a format and a compression.
    return path.with_name(f".{uuid.uuid4().hex[:8]}.partial.{path.name[-100:]}")


def _is_full(folder: Path) -> bool:
    return folder.is_dir() and shutil.disk_usage(folder).free < _FULL_BELOW_BYTES


@contextmanager
def write_errors(path: Path, folder: Path) -> Iterator[None]:
    """Report the block's failure to write in `folder` as an `InputError` about `path`."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        # NumPy, PyTorch and the Rust libraries report a full disk each in a way of their own.
        said = any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT))
        if said or _is_full(folder):
            cause = "the disk is full (no space left on device); free some, or write elsewhere"
        elif isinstance(error, OSError) or "(os error " in str(error):
            cause = getattr(error, "strerror", None) or str(error)
        else:
            raise
        raise InputError(f"cannot write {path}: {cause}") from error


def settle(written: Path, replaced: Path) -> None:
    """Flush `written` to disk, and give it the permissions of `replaced`, or of any new file.

    Some libraries would otherwise leave their files private.
    """
    with written.open("rb+") as file:
        os.fsync(file.fileno())
    if replaced.exists():
        shutil.copymode(replaced, written)
    else:
        probe = temporary_name(written)
        probe.touch()
        mode = probe.stat().st_mode
        probe.unlink()
        written.chmod(mode)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary name beside `path`, which replaces `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    temporary = temporary_name(target.with_name(path.name))
    try:
        with write_errors(path, target.parent):
            yield temporary
            settle(temporary, target)
            temporary.replace(target)
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """As `atomic_path`, for a folder that the block creates. All of `path` is replaced, so this is
    only for lexspec's caches; a folder that a user names goes through `folders.write_into`."""
    target = Path(os.path.realpath(path))
    temporary = temporary_name(target)
    earlier = temporary_name(target)
    try:
        with write_errors(path, target.parent):
            yield temporary
            if target.exists():
                target.rename(earlier)
            temporary.rename(target)
        shutil.rmtree(earlier, ignore_errors=True)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def write_unless_foreign(path: Path, text: str, *, disposable: bool) -> None:
    """Write `text`, but not over a file that someone may have typed or edited.

    A `disposable` text may replace an earlier one, which is known by the same first line.
    """
    old = path.read_bytes() if path.is_file() else b""
    new = text.encode()
    if old and old != new and not (disposable and old.startswith(new.splitlines(True)[0])):
        raise InputError(f"{path} may hold someone's work; write elsewhere, or delete it")
    write_text(path, text)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Fail now, before any work, if the file (or `folder`) could not be written later."""
    if path.exists() and not (path.is_dir() if folder else path.is_file()):
        kind = "a folder" if path.is_dir() else "not a folder" if folder else "not a regular file"
        raise InputError(f"cannot write {path}: it is {kind}")
    probe = temporary_name(path / "probe" if path.is_dir() else Path(os.path.realpath(path)))
    with write_errors(path, probe.parent):
        probe.touch()
        probe.unlink()


def file_crc(path: Path) -> int:
    """The CRC-32 of `path`: a check for damage that is fast enough for every read of a cache."""
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def file_digest(path: Path, algorithm: str = "sha256") -> str:
    """A hashlib digest in hex, or with `git-blob` the id that git gives the file."""
    with path.open("rb") as file:
        if algorithm == "git-blob":
            header = f"blob {path.stat().st_size}\0".encode()
            return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()
        return hashlib.file_digest(file, algorithm).hexdigest()


def remembered_digest(path: Path, algorithm: str = "sha256") -> str:
    """As `file_digest`, but a process reads an unchanged file once, however many jobs use it."""
    status = path.stat()
    if not path.is_file() or time.time() - status.st_mtime < _COARSEST_FILE_TIME:
        return file_digest(path, algorithm)
    key = (path.resolve(), algorithm, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    if key not in _digests:
        _digests[key] = file_digest(path, algorithm)
    return _digests[key]
