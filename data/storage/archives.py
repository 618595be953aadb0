"""lexspec's own array files: .npz with a kind and a version, and never a pickle."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.base.errors import InputError
from lexspec.data.storage.files import atomic_path

DAMAGE = (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error)


def save_archive(path: Path, kind: str, version: int, arrays: Mapping[str, Any]) -> None:
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        np.savez(file, allow_pickle=False, kind=kind, version=version, **arrays)


def load_archive(path: Path, kind: str, version: int) -> dict[str, Any]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            arrays = dict(archive)
        found_kind, found_version = str(arrays.pop("kind")), int(arrays.pop("version"))
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except DAMAGE as error:
        raise InputError(f"{path} is not a lexspec {kind} file, or it is damaged") from error
    if found_kind != kind:
        raise InputError(f"{path} holds {found_kind}, not {kind}")
    check_version(path, found_version, version)
    return arrays


def check_version(path: Path | str, found: int, known: int) -> None:
    if found > known:
        raise InputError(f"{path} has format version {found}; upgrade lexspec to read it")


def pack_words(words: Sequence[str]) -> Ints:
    """Encode `words` as UTF-8, each followed by the byte 0xFF, which UTF-8 never uses."""
    return np.frombuffer(b"".join(word.encode() + b"\xff" for word in words), np.uint8)


def unpack_words(packed: Ints) -> list[str]:
    return [word.decode() for word in packed.tobytes().split(b"\xff")[:-1]]
