"""Where Optuna's studies are kept: a journal each under outputs/studies, or one database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
    directions: Sequence[str] = ("maximize",)

    @contextmanager
    def owning(self, name: str) -> Iterator[None]:
        (OUTPUTS / "studies").mkdir(parents=True, exist_ok=True)
        with FileLock(OUTPUTS / "studies" / f"{name}.lock"):
            yield

    def exists(self, name: str) -> bool:
        if self.url is None:
            return _journal(name).exists()
        with self._access(name) as storage:
            return name in optuna.get_all_study_names(storage)

    def generation(self, name: str, *, fresh: bool) -> str:
        """The latest study of that name. A `fresh` one goes beside the others, which stay."""
        latest = name
        for number in count(2):
            if not self.exists(following := f"{name}-{number}"):
                break
            latest = following
        return following if fresh and self.exists(latest) else latest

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


def _open_journal(path: Path) -> JournalStorage:
    if path.exists():
        with path.open("rb+") as journal:
            whole, _, rest = journal.read().rpartition(b"\n")
            if rest.startswith(b"{"):  # a kill or a full disk can leave half a line
                journal.truncate(len(whole) + bool(whole))
            elif rest:
                raise ValueError("its last line is no record")
        optuna_skips = whole.rpartition(b"\n")[2]  # a last line that it cannot parse
        if optuna_skips and not (optuna_skips.startswith(b"{") and optuna_skips.endswith(b"}")):
            raise ValueError("its last line is no record")
    return JournalStorage(JournalFileBackend(str(path), lock_obj=_AlreadyLocked()))


class _AlreadyLocked(optuna.storages.journal._file.BaseJournalFileLock):
    """The study's lock covers its journal. Optuna's own would outlive a killed process."""

    def acquire(self) -> bool:
        return True

    def release(self) -> None:
        pass
