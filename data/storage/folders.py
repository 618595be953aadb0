"""Writing a model into a folder that the user names, and that may hold files of theirs."""

import filecmp
import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from lexspec.data.base.errors import InputError, warn
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.files import (
    RECORD_ENDING,
    check_writable,
    file_digest,
    record_path,
    settle,
    temporary_name,
    write_errors,
    write_text,
)

# In every folder that lexspec made: the files that it wrote there, with their checksums.
MANIFEST = ".lexspec-files.json"
MANIFEST_VERSION = 1
# Copies of a model's weights for other runtimes.
EXPORTS = ("onnx", "openvino", "*.onnx", "*.gguf", "*.h5", "*.ot", "flax_model.msgpack")

_WEIGHTS = ("vocab/vectors", "model.safetensors", "*/model.safetensors")


def is_same(first: Path, second: Path | None) -> bool:
    """Whether `first` and `second` are one file or folder, through symbolic or hard links too."""
    if second is None:
        return False
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


def files_in(folder: Path) -> list[str]:
    """Every file below `folder`, by its relative name."""
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def copy_model(
    source: Path, folder: Path, rewritten: Collection[Path], *, exports: bool = False
) -> None:
    """Copy the model in `source` to `folder`, without the files that will be `rewritten`.

    Exports of the old weights, hidden files and lexspec's other outputs are left out too.
    """
    patterns = shutil.ignore_patterns(".*", f"*{RECORD_ENDING}", *(() if exports else EXPORTS))
    twins = {
        path.with_name("pytorch_model.bin") for path in rewritten if path.suffix == ".safetensors"
    }

    def skipped(parent: str, names: list[str]) -> set[str]:
        paths = (Path(parent, name) for name in names)
        others = (p for p in paths if p in rewritten or p in twins or (p / MANIFEST).exists())
        return patterns(parent, names) | {path.name for path in others}

    for parent, folders, files in os.walk(source, followlinks=True):
        left_out = skipped(parent, [*folders, *files])
        folders[:] = [name for name in folders if name not in left_out]
        inside = folder / Path(parent).relative_to(source)
        inside.mkdir(parents=True, exist_ok=True)
        for name in set(files) - left_out:
            shutil.copyfile(Path(parent, name), inside / name)


def _manifest(folder: Path) -> dict[str, str] | None:
    path = folder / MANIFEST
    if not path.is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        version = int(stored["version"])
        files = dict(stored["files"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged; write to a new folder") from error
    check_version(path, version, MANIFEST_VERSION)
    return files


def _is_output_without_manifest(folder: Path) -> bool:
    """Recognize a folder that release 0.1 wrote, by the record beside it or the name of its
    vectors."""
    if not any(any(folder.glob(pattern)) for pattern in _WEIGHTS):
        return False
    with suppress(OSError, ValueError, KeyError, TypeError):
        meta = json.loads((folder / "meta.json").read_bytes())
        if meta["components"]:  # trained since
            return False
        if meta["vectors"]["name"] == "lexspec":
            return True
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads(record_path(folder).read_bytes())
        return record["format"] in ("static", "spacy") and not record.get("in_place")
    return False


def check_folder(target: Path, own: Path | None = None) -> None:
    """Fail now unless `target` is new, empty, an earlier output, or `own`: the input's folder."""
    check_writable(target, folder=True)
    if not target.exists() or is_same(target, own) or _manifest(target) is not None:
        return
    others = sorted(path.name for path in target.iterdir() if ".partial." not in path.name)
    if others and not _is_output_without_manifest(target):
        raise InputError(
            f"cannot write {target}: it holds other files, such as {others[0]}, and some would be "
            "lost among the model's. Name a new or empty folder, an earlier output, or the input "
            "model's own folder"
        )


@contextmanager
def write_into(target: Path, own: Path | None = None) -> Iterator[Path]:
    """Yield an empty folder, whose files move into `target` if the block succeeds.

    They replace files of the same name, and files that lexspec didn't write stay. `own` is the
    input model's folder. Callers should run `check_folder` before any work, to fail early.
    """
    check_folder(target, own)
    real = Path(os.path.realpath(target))
    # Stage inside an existing target: it may be a mounted volume, which a rename cannot cross.
    staged = temporary_name(real / "new" if real.exists() else real)
    try:
        with write_errors(target, staged.parent):
            staged.mkdir()
            yield staged
            _move_in(staged, real, in_place=is_same(target, own))
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _move_in(staged: Path, target: Path, *, in_place: bool) -> None:
    earlier = _manifest(target)
    (staged / MANIFEST).unlink(missing_ok=True)
    written = {name: file_digest(staged / name) for name in files_in(staged)}
    for name in written:
        settle(staged / name, target / name)
    changed = [name for name in written if not _is_equal(staged / name, target / name)]
    # When saving in place, a user's file that did not change is not listed as lexspec's.
    listed = (
        earlier | {name: written[name] for name in changed} if earlier and in_place else written
    )
    write_text(staged / MANIFEST, json.dumps({"version": MANIFEST_VERSION, "files": listed}))
    if not target.exists():
        staged.rename(target)
        return

    # All is on disk by now, so only renames remain, and a full disk cannot leave half a model.
    for name in changed:
        if (target / name).is_dir():
            raise InputError(f"cannot write {target / name}: it is a folder")
    if earlier is not None and not in_place:
        _clear(target, earlier, changed, written)
    # A library may look for a module's folder even if it is empty.
    for folder in filter(Path.is_dir, staged.rglob("*")):
        (target / folder.relative_to(staged)).mkdir(parents=True, exist_ok=True)
    for name in changed:
        (staged / name).replace(target / name)
    if earlier is not None or not in_place:
        (staged / MANIFEST).replace(target / MANIFEST)
    if stale := _stale_exports(target, changed, written):
        warn(f"{target}: these still hold the old weights, so export again: {', '.join(stale)}")


def _is_equal(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)


def _clear(
    target: Path, earlier: dict[str, str], changed: list[str], written: dict[str, str]
) -> None:
    """Remove what only the earlier model needed, and set aside the user's files in the way."""
    for name in files_in(target):
        if name not in changed and (name in written or name not in earlier):
            continue
        path = target / name
        if earlier.get(name) != file_digest(path):
            if name in changed:
                spares = (path.with_name(f"{path.name}.kept{n or ''}") for n in count())
                kept = path.rename(next(spare for spare in spares if not os.path.lexists(spare)))
                warn(f"{path} was not as lexspec wrote it, so it is kept as {kept.name}")
        elif name not in written:
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()


def _stale_exports(target: Path, changed: list[str], written: dict[str, str]) -> list[str]:
    weights = {(target / name).parent for name in changed if name.endswith(".safetensors")}
    found = {path for folder in weights for path in folder.glob("pytorch_model*.bin")}
    for folder in weights and {target, *weights}:
        found.update(path for pattern in EXPORTS for path in folder.glob(pattern))
    fresh = {*written, *(Path(name).parent.as_posix() for name in written)}
    return sorted({path.relative_to(target).as_posix() for path in found} - fresh)
