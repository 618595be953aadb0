"""The data catalog: pinned downloads, found in a mirror, the cache or on the web."""

import csv
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from lexspec.data.base.errors import InputError, MissingDataError, unknown_name
from lexspec.data.base.files import atomic_path, file_digest
from lexspec.data.base.progress import progress_bar

_TIMEOUT_SECONDS = (4, 60)  # to connect, and between two chunks


@dataclass(frozen=True)
class Source:
    """One file. `checksum` is `algorithm:hex`, or empty where the publisher gives none."""

    file: str
    url: str
    checksum: str = ""
    size: int | None = None
    credit: str = ""

    @property
    def name(self) -> str:
        return self.file.split("/")[0]


@cache
def sources() -> dict[str, Source]:
    with Path(__file__).with_name("catalog.tsv").open(encoding="utf-8", newline="") as table:
        return {
            row["file"]: Source(
                row["file"],
                row["url"],
                row["checksum"],
                int(row["bytes"] or 0) or None,
                row["credit"],
            )
            for row in csv.DictReader(table, delimiter="\t")
        }


def files_under(prefix: str) -> list[str]:
    """The catalog's files in a data set or one of its folders, such as `semeval2012/test`."""
    files = [file for file in sources() if file == prefix or file.startswith(f"{prefix}/")]
    if not files:
        raise unknown_name("data set", prefix, {source.name for source in sources().values()})
    return files


def cache_dir() -> Path:
    return Path(os.environ.get("LEXSPEC_CACHE") or user_cache_path("lexspec")).expanduser()


def local_path(source: Source) -> Path | None:
    """Where the file already is: in the mirror, or else in the cache."""
    mirror = os.environ.get("LEXSPEC_MIRROR")
    folders = [Path(mirror).expanduser(), cache_dir()] if mirror else [cache_dir()]
    return next((f / source.file for f in folders if (f / source.file).is_file()), None)


def is_at_hand(*files: str) -> bool:
    """Whether the files are here, or could be downloaded just now."""
    try:
        for file in files:
            if local_path(sources()[file]) is None:
                fetch(file)
    except MissingDataError:
        return False
    return True


def fetch(file: str) -> Path:
    """The verified path of a catalog file, such as `simverb/SimVerb-500-dev.txt`."""
    return fetch_source(sources()[file])


def fetch_source(source: Source) -> Path:
    path = local_path(source)
    if path is None:
        return _download(source)
    _verify(source, path, f"{path} is damaged or another version; delete or replace it")
    return path


def _verify(source: Source, path: Path, problem: str) -> None:
    if source.checksum:
        algorithm, expected = source.checksum.split(":")
        found = file_digest(path, algorithm)
        if found != expected:
            raise InputError(f"{problem} (its {algorithm} checksum is {found}, not {expected})")


def _download(source: Source) -> Path:
    import requests

    target = cache_dir() / source.file
    advice = (
        f"Get {source.url} and save it as {target}, or as {source.file} in the folder that "
        "LEXSPEC_MIRROR names."
    )
    if os.environ.get("LEXSPEC_OFFLINE"):
        raise MissingDataError(f"{source.file} is missing and LEXSPEC_OFFLINE is set. {advice}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(target) as temporary:
        try:
            with (
                requests.get(source.url, stream=True, timeout=_TIMEOUT_SECONDS) as response,
                temporary.open("wb") as file,
                progress_bar(source.file, source.size) as advance,
            ):
                response.raise_for_status()
                for chunk in response.iter_content(1 << 18):
                    advance(file.write(chunk))
        except requests.RequestException as error:
            if isinstance(error, requests.exceptions.ChunkedEncodingError):
                cause = "the transfer broke off"
            elif error.response is not None:
                cause = f"HTTP status {error.response.status_code}"
            else:
                cause = "no connection"
            raise MissingDataError(f"cannot download {source.file} ({cause}). {advice}") from error
        _verify(source, temporary, f"the download from {source.url} is not the pinned file")
    return target
