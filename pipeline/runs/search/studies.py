"""Where Optuna's studies are kept: a journal each under outputs/studies, or one database."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import optuna
from filelock import FileLock
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend

from lexspec.data.base.errors import InputError
from lexspec.data.base.passwords import hold_password, with_password
from lexspec.pipeline.runs.store_access import OUTPUTS, first_line, noting_delay

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Studies:
    url: str | None = None
    directions: Sequence[Any] = ("maximize",)

    def leading(self, name: str) -> FileLock:
        """Return the lock of the one job that logs this study. Another such job waits for it."""
        return FileLock(lock_path(name))

    def joining(self, name: str) -> FileLock:
        """Return the lock under which a process finds or creates the latest study of that name."""
        return FileLock(lock_path(name, "joining"))

    @contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        """Keep other processes from reading or changing the study until the block ends."""
        with FileLock(lock_path(name, "changing"), poll_interval=0.002):
            if self.url is None:
                _drop_half_a_line(_journal(name))
            yield

    def exists(self, name: str) -> bool:
        if self.url is None:
            return _journal(name).exists()
        with self._access(name) as storage:
            return name in optuna.get_all_study_names(storage)

    def generation(self, name: str, fresh_for: str | None = None) -> str:
        """Return the latest study of that name. If that must be `fresh_for` a team that has not
        begun it, return the name of a new one, which goes beside the others."""
        latest = name
        for number in count(2):
            if not self.exists(following := f"{name}-{number}"):
                break
            latest = following
        if fresh_for is None or not self.exists(latest):
            return latest
        with suppress(InputError), self.exclusive(latest):  # `fresh` is the way out of damage
            if self.open(latest).user_attrs.get("team") == fresh_for:
                return latest
        return following

    def open(self, name: str) -> optuna.Study:
        with self._access(name) as storage:
            study = optuna.create_study(
                storage=storage,
                study_name=name,
                directions=self.directions,
                load_if_exists=True,
            )
            if "lexspec_version" not in study.user_attrs:
                study.set_user_attr("lexspec_version", FORMAT_VERSION)
        return study

    @contextmanager
    def _access(self, name: str) -> Iterator[Any]:
        try:
            with FileLock(OUTPUTS / ".store.lock"):  # the first use creates the tables
                if self.url is None:
                    yield _open_journal(_journal(name))
                else:
                    with noting_delay(self.url):
                        yield with_password(hold_password(self.url))
        except OSError:
            raise
        except Exception as error:  # each database driver has its own
            if self.url:
                place = hold_password(self.url)
                raise InputError(
                    f"cannot open the study in {place}: {first_line(error)}"
                ) from error
            raise InputError(
                f"{_journal(name)} is damaged ({first_line(error)}); add fresh=true to search "
                "anew, or restore the file"
            ) from error


def _journal(name: str) -> Path:
    return OUTPUTS / "studies" / f"{name}.journal"


def lock_path(name: str, *parts: object) -> Path:
    return OUTPUTS / "studies" / ".".join(map(str, (name, *parts, "lock")))


def _drop_half_a_line(path: Path) -> None:
    """A kill or a full disk can leave one."""
    if not path.exists() or not path.stat().st_size:
        return
    with path.open("rb+") as journal:
        journal.seek(-1, os.SEEK_END)
        if journal.read() != b"\n":
            journal.seek(0)
            whole, newline, rest = journal.read().rpartition(b"\n")
            if rest.startswith(b"{"):
                journal.truncate(len(whole + newline))


def _open_journal(path: Path) -> JournalStorage:
    _drop_half_a_line(path)
    if path.exists():  # Optuna would skip a last line that it cannot parse
        last = path.read_bytes().removesuffix(b"\n").rpartition(b"\n")[2]
        if last and not (last.startswith(b"{") and last.endswith(b"}")):
            raise ValueError("its last line is no record")
    return JournalStorage(JournalFileBackend(str(path), lock_obj=_AlreadyLocked()))


class _AlreadyLocked(optuna.storages.journal._file.BaseJournalFileLock):
    """`Studies.exclusive` covers its journal. Optuna's own would outlive a killed process."""

    def acquire(self) -> bool:
        return True

    def release(self) -> None:
        pass
