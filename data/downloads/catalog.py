"""The data catalog: each data set is declared in `data/datasets/NAME.yaml`.

A declared file is looked for where `lexspec data add` said it is, then in the mirror, then in the
cache, and is otherwise downloaded.
"""

import json
import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from platformdirs import user_cache_path

from lexspec.data.base.errors import InputError, MissingDataError
from lexspec.data.downloads.http import DownloadError, download
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.files import remembered_digest, settle, write_errors, write_text

_ADDED_VERSION = 1


@dataclass(frozen=True)
class Source:
    """One file. `checksum` is `algorithm:hex`, or empty where the publisher gives none.

    `url` is empty for data that cannot be downloaded. `other_checksums` are those of the same data
    in another packing, by the same algorithm.
    """

    file: str
    url: str = ""
    checksum: str = ""
    size: int | None = None
    other_checksums: list[str] = field(default_factory=list, compare=False)


@dataclass(frozen=True)
class DataSet:
    """One declaration. docs/evaluation.md explains its keys."""

    citation: str
    license: str
    files: list[Source]
    benchmarks: dict[str, dict[str, Any]]
    embedded: str | None  # its file in `data/starter`


@cache
def data_sets() -> dict[str, DataSet]:
    """Return the declarations by name."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # ten times as fast, where it is built
    found = {}
    for path in sorted((Path(__file__).parents[1] / "datasets").glob("*.yaml")):
        content = yaml.load(path.read_bytes(), loader)
        shared = {key: content[key] for key in ("reader", "metric") if key in content}
        found[path.stem] = DataSet(
            content["citation"],
            content["license"],
            [Source(f"{path.stem}/{f}", **pin) for f, pin in content.get("files", {}).items()],
            {name: shared | own for name, own in content.get("benchmarks", {}).items()},
            content.get("embedded"),
        )
    return found


@cache
def sources() -> dict[str, Source]:
    """Return every declared file by its name, such as `simverb/SimVerb-500-dev.txt`."""
    return {source.file: source for data in data_sets().values() for source in data.files}


def files_under(prefix: str) -> list[str]:
    """Return the catalog's files in a folder, such as `semeval2012/test`."""
    return [file for file in sources() if file.startswith(f"{prefix}/")]


def cache_dir() -> Path:
    return Path(os.environ.get("LEXSPEC_CACHE") or user_cache_path("lexspec")).expanduser()


def _added_record(source: Source) -> Path:
    return cache_dir() / f"{source.file}.added.json"


def _added_path(source: Source) -> Path | None:
    """Return the user's own copy of `source`, if one was added."""
    record = _added_record(source)
    if not record.is_file():
        return None
    try:
        content = json.loads(record.read_bytes())
        version, path = int(content["version"]), Path(content["path"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{record} is damaged; delete it, and add your copy again") from error
    check_version(record, version, _ADDED_VERSION)
    return path if path.exists() else None


def add_copy(data: DataSet, path: Path) -> dict[Source, Path]:
    """Record that `path` is a copy of `data`, and return where each of its files was found.

    `path` is one of the files under any name, or a folder that has some under their own names.
    Each must have its checksum, if one is known. Nothing is copied, and nothing is recorded unless
    all pass.
    """
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    only, *others = data.files
    if not others and (path.is_file() or not only.checksum):
        found = {only: path}
    elif path.is_dir():
        inside = {source: path / source.file.partition("/")[2] for source in data.files}
        found = {source: file for source, file in inside.items() if file.is_file()}
    else:
        found = {s: path for s in data.files if s.checksum and _mismatch(s, path) is None}
    if not found:
        names = ", ".join(source.file for source in data.files[:8])
        raise InputError(f"{path} holds none of the pinned files: {names}")
    for source, file in found.items():
        _verify(
            source, file, f"{file} is not {source.file} as published; it may be unpacked or cut"
        )
    for source, file in found.items():
        record = _added_record(source)
        with write_errors(record, cache_dir()):
            record.parent.mkdir(parents=True, exist_ok=True)
        write_text(record, json.dumps({"version": _ADDED_VERSION, "path": str(file.absolute())}))
    return found


def local_path(source: Source) -> Path | None:
    """Return the path of the user's copy, or else of the mirror's or the cache's, or None."""
    if added := _added_path(source):
        return added
    mirror = os.environ.get("LEXSPEC_MIRROR")
    folders = [Path(mirror).expanduser(), cache_dir()] if mirror else [cache_dir()]
    return next((f / source.file for f in folders if (f / source.file).is_file()), None)


def is_here(file: str) -> bool:
    """Say whether the catalog's `file` is on this machine, without downloading it."""
    return local_path(sources()[file]) is not None


def is_at_hand(*files: str) -> bool:
    """Download those of `files` that are missing, and say whether all are now here."""
    try:
        for file in files:
            if not is_here(file):
                fetch(file)
    except MissingDataError:
        return False
    return True


def fetch(file: str) -> Path:
    """Return the path of a catalog file, after checking its checksum. Download it if needed."""
    return fetch_source(sources()[file])


def fetch_source(source: Source) -> Path:
    path = local_path(source)
    if path is None:
        return _download(source)
    _verify(source, path, f"{path} is damaged or another version; delete or replace it")
    return path


def _mismatch(source: Source, path: Path) -> str | None:
    """Say how the checksum of `path` differs from that of `source`, or return None."""
    if not source.checksum:
        return None
    algorithm, expected = source.checksum.split(":")
    found = remembered_digest(path, algorithm)
    if f"{algorithm}:{found}" in (source.checksum, *source.other_checksums):
        return None
    return f"its {algorithm} checksum is {found}, not {expected}"


def _verify(source: Source, path: Path, problem: str) -> None:
    if mismatch := _mismatch(source, path):
        raise InputError(f"{problem} ({mismatch})")


def _download(source: Source) -> Path:
    from filelock import FileLock

    if not source.url:
        name = source.file.partition("/")[0]
        raise MissingDataError(
            f"{name} cannot be downloaded. Name your copy with `lexspec data add {name} PATH`"
        )
    target = cache_dir() / source.file
    advice = (
        f"Get {source.url} and save it as {target}, or as {source.file} in the folder that "
        "LEXSPEC_MIRROR names."
    )
    if os.environ.get("LEXSPEC_OFFLINE"):
        raise MissingDataError(f"{source.file} is missing and LEXSPEC_OFFLINE is set. {advice}")
    partial = cache_dir() / ".partial" / source.file
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MissingDataError(
            f"cannot download {source.file} into {cache_dir()}: {error.strerror}. "
            "Set LEXSPEC_CACHE to a folder that you can write in"
        ) from error
    with write_errors(target, target.parent), FileLock(f"{partial}.lock"):
        if not target.is_file():  # another job may have got it meanwhile
            try:
                _get_verified(source, partial)
            except DownloadError as error:
                kept = " The next try resumes it." if partial.exists() and source.checksum else ""
                raise MissingDataError(
                    f"cannot download {source.file} ({error}).{kept} {advice}"
                ) from error
            settle(partial, target)
            partial.replace(target)
    return target


def _get_verified(source: Source, partial: Path) -> None:
    if not source.checksum:  # nothing would show that an earlier part was of another version
        partial.unlink(missing_ok=True)
    for last in (False, True):
        resumed = download(source.url, partial, source.file, source.size)
        try:
            return _verify(
                source, partial, f"the download from {source.url} is not the pinned file"
            )
        except InputError:
            partial.unlink()
            if last or not resumed:  # otherwise the part that was kept may be at fault
                raise
