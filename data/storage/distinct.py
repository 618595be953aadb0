"""No command writes over what it reads, or writes two things to one place."""

import os
from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

from lexspec.data.base.errors import InputError, warn
from lexspec.data.storage.files import check_writable, record_path
from lexspec.data.storage.folders import is_same
from lexspec.data.storage.source import split_member

Location: TypeAlias = str | Path | None


def check_distinct(
    outputs: Mapping[str, Location],
    inputs: Mapping[str, Location | Iterable[Location]],
    may_replace: Mapping[str, str] | None = None,
    recorded: Iterable[str] = ("-o",),
) -> None:
    """Refuse an output that is also an input or another output, through links too.

    `outputs` and `inputs` are keyed by the user's name for each: `{"--report": path}`. None, and an
    input that is no file, such as `starter`, are skipped. `may_replace` gives an output the one
    kind of input that it may be, as in `{"-o": "VECTORS"}`. The outputs named in `recorded` have a
    .lexspec.json beside them, which counts as an output too.
    """
    written = {name: Path(path) for name, path in outputs.items() if path}
    records = {
        f"the record of {name}": record_path(written[name]) for name in recorded if name in written
    }
    written |= records
    for (name, path), (other_name, other) in combinations(written.items(), 2):
        if is_same(path, other):
            raise InputError(f"{name} and {other_name} are both {other}; give each its own file")
    for kind, locations in inputs.items():
        listed = [locations] if isinstance(locations, str | Path) else locations or []
        for location in filter(None, listed):
            source = split_member(str(location))[0]
            for name, path in written.items() if source.exists() else ():
                replaceable = (may_replace or {}).get(name) == kind
                _check_pair(name, path, kind, source, replaceable, quiet=name in records)
    for record in records.values():
        check_writable(record)


def _check_pair(
    name: str, path: Path, kind: str, source: Path, replaceable: bool, *, quiet: bool
) -> None:
    # A zip is never replaced, since it may hold other files too.
    if replaceable and source.suffix.lower() != ".zip" and is_same(path, source):
        return
    if path.exists():
        for part in _parts(source):
            if is_same(path, part):
                raise InputError(
                    f"{name} would overwrite {part}, which is read as {kind}; write elsewhere"
                )
    elif not quiet and Path(os.path.realpath(path)).is_relative_to(source.resolve()):
        warn(f"{path} will lie inside {source}, which is read as {kind}")


def _parts(source: Path) -> list[Path]:
    """Return `source` and the files that are read with it."""
    if source.is_dir():
        inside = source.rglob("*")
        return [source, *(f for f in inside if not f.is_dir() and not f.name.startswith("."))]
    if source.suffix.lower() == ".safetensors":
        return [source, source.with_name("vocab.txt")]
    # gensim keeps a pickle's large arrays beside it.
    arrays = source.parent.glob("*.npy")
    return [source, *(array for array in arrays if array.name.startswith(f"{source.name}."))]
