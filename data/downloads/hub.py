"""Models on the Hugging Face hub, named `hf:OWNER/NAME[@REVISION]`."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from lexspec.data.base.errors import InputError, MissingDataError, import_extra, warn
from lexspec.data.storage.settings import read_settings

HUB_PREFIX = "hf:"

_WANTED = ["*.json", "*.txt", "*.md", "*.model", "*.jinja", "*.cfg", "*.safetensors"]
_NOTES = ["LICEN[CS]E*", "NOTICE*", "COPYING*"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*"]
_PLAIN_ONNX = ["onnx/model.onnx*", "onnx/*.json", "onnx/*.txt", "onnx/*.model", "model.onnx*"]

# Cached copies that the hub could not complete. A process waits for each only once.
_unreachable: set[Path] = set()


@dataclass(frozen=True)
class ModelFolder:
    """`commit` is the hub's, and None for a folder of the user's."""

    path: Path
    commit: str | None = None


def is_on_hub(location: str | Path) -> bool:
    """Whether `location` names a model on the hub."""
    return str(location).startswith(HUB_PREFIX)


def _split(location: str | Path) -> tuple[str, str | None]:
    repository, at, revision = str(location).removeprefix(HUB_PREFIX).partition("@")
    if not repository or (at and not revision):
        raise InputError(f"{location}: expected hf:OWNER/NAME or hf:OWNER/NAME@REVISION")
    return repository, revision or None


def locate_model(location: str | Path) -> ModelFolder:
    """The files of the model at `location`: a folder, or `hf:OWNER/NAME[@REVISION]`.

    A whole cached copy opens no connection. One that another library cached in part is completed,
    at the same commit. With LEXSPEC_OFFLINE set, or no connection, it must have every module.
    """
    if not is_on_hub(location):
        if not Path(location).is_dir():
            raise InputError(f"{location}: no such folder")
        return ModelFolder(Path(location))
    repository, revision = _split(location)
    import_extra("huggingface_hub", "static")
    folder = _cached(repository, revision)
    listing = _cached_listing(repository, folder.name) if folder else None
    if folder and listing and all((folder / name).is_file() for name in _wanted(listing)):
        return ModelFolder(folder, folder.name)
    cause = "LEXSPEC_OFFLINE is set. Unset it, or give the model's folder"
    if not os.environ.get("LEXSPEC_OFFLINE") and folder not in _unreachable:
        try:
            whole = _download(repository, folder.name if folder else revision)
            return ModelFolder(whole, whole.name)
        except Exception as error:  # the hub's errors share no base class
            cause = f"the hub cannot give it: {error}"
    if folder is None:
        raise MissingDataError(f"{location} is not in the Hugging Face cache, and {cause}")
    if missing := _missing_part(folder, listing):
        raise MissingDataError(f"the cached copy of {location} lacks {missing}, and {cause}")
    _unreachable.add(folder)
    return ModelFolder(folder, folder.name)


def pinned_name(location: str | Path) -> str:
    """A `location` on the hub as `hf:OWNER/NAME@COMMIT`, which always gives the same files."""
    return f"{HUB_PREFIX}{_split(location)[0]}@{locate_model(location).commit}"


def add_onnx_export(folder: Path) -> None:
    """If `folder` is a model in the hub's cache, fetch its plain ONNX export, if it has one."""
    kind, _, name = folder.parent.parent.name.partition("--")
    if (kind, folder.parent.name) != ("models", "snapshots"):
        return
    if os.environ.get("LEXSPEC_OFFLINE") or folder in _unreachable:
        return
    from huggingface_hub import list_repo_files

    repository = name.replace("--", "/")
    try:
        listing = _cached_listing(repository, folder.name) or list_repo_files(
            repository, revision=folder.name
        )
        if absent := [n for n in listing if _matches(n, _PLAIN_ONNX) and not (folder / n).exists()]:
            _fetch(repository, folder.name, absent)
    except Exception as error:  # the hub's errors share no base class
        warn(
            f"the output lacks any ONNX export of {repository}, which the hub cannot give: {error}"
        )


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _wanted(listing: Sequence[str]) -> list[str]:
    """The files of a repository that make up its model, without exports and second copies."""
    patterns = [*_WANTED, *_NOTES]
    if "config.cfg" in listing:  # a spaCy pipeline, whose files have no extensions
        patterns += ["*/*", "tokenizer"]
    # PyTorch's own files are fetched only for the modules that have no other weights.
    safe = {PurePosixPath(name).parent for name in listing if name.endswith(".safetensors")}
    pickles = {
        str(path)
        for path in map(PurePosixPath, listing)
        if path.match("pytorch_model*.bin") and path.parent not in safe
    }
    return [
        name
        for name in listing
        if (name in pickles or _matches(name, patterns)) and not _matches(name, _EXPORTS)
    ]


def _cached(repository: str, revision: str | None) -> Path | None:
    """The cached copy, however little of it there is."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, revision=revision, local_files_only=True))
    except Exception as error:  # the hub's errors share no base class
        partial = getattr(error, "snapshot_path", None)
        return Path(partial) if partial else None


def _cached_listing(repository: str, commit: str) -> list[str] | None:
    """The repository's files, if the hub's library has kept their list. Older versions don't."""
    try:
        from huggingface_hub import get_cached_repo_tree

        return [file.path for file in get_cached_repo_tree(repository, revision=commit)]
    except Exception:  # the hub's errors share no base class
        return None


def _download(repository: str, revision: str | None) -> Path:
    from huggingface_hub import list_repo_files

    wanted = _wanted(list_repo_files(repository, revision=revision))
    if not any(name.endswith((".safetensors", ".bin", "config.cfg")) for name in wanted):
        raise FileNotFoundError("it has no safetensors or PyTorch weights")
    return _fetch(repository, revision, wanted)


def _fetch(repository: str, revision: str | None, names: Sequence[str]) -> Path:
    from huggingface_hub import snapshot_download

    patterns = list(map(glob.escape, names))
    folder = Path(snapshot_download(repository, revision=revision, allow_patterns=patterns))
    # Without a connection, the library returns whatever it has cached.
    if absent := [name for name in names if not (folder / name).is_file()]:
        raise FileNotFoundError(f"{absent[0]} did not arrive")
    return folder


def _missing_part(folder: Path, listing: Sequence[str] | None) -> str | None:
    """A file that the cached `folder` lacks, and without which the model might still load but give
    other vectors. `listing` has the repository's files, if they are known."""
    if (folder / "config.cfg").is_file():
        return None
    if not any(folder.rglob("*.safetensors")) and not any(folder.rglob("pytorch_model*.bin")):
        return "its weights"
    config = read_settings(folder / "config.json", {})
    modules = read_settings(folder / "modules.json", [])
    needed = [] if modules else ["config.json"]
    if config.get("model_type", "model2vec") != "model2vec":
        needed += ["modules.json", *(["sentence_bert_config.json"] if modules else [])]
    if listing and (modules or "modules.json" in needed):
        needed += ["config_sentence_transformers.json", "tokenizer_config.json"]
    needed += [
        f"{m['path']}/config.json" for m in modules if m["type"].endswith(("Pooling", "Dense"))
    ]
    # The library notes here the files that it asked for, and that the repository doesn't have.
    nowhere = folder.parent.with_name(".no_exist") / folder.name
    absent = (n for n in needed if not (folder / n).is_file() and not (nowhere / n).exists())
    return next((name for name in absent if not listing or name in listing), None)
