"""Models on the Hugging Face hub, named `hf:OWNER/NAME[@REVISION]`."""

import os
from dataclasses import dataclass
from pathlib import Path

from lexspec.data.base.errors import InputError, MissingDataError, import_extra

HUB_PREFIX = "hf:"

_WANTED = ["*.json", "*.txt", "*.md", "*.model", "*.jinja", "*.cfg", "*.safetensors"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*"]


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

    A cached copy opens no connection, and with LEXSPEC_OFFLINE set nothing else is tried.
    """
    if not is_on_hub(location):
        if not Path(location).is_dir():
            raise InputError(f"{location}: no such folder")
        return ModelFolder(Path(location))
    repository, revision = _split(location)
    import_extra("huggingface_hub", "static")
    for cached in (True,) if os.environ.get("LEXSPEC_OFFLINE") else (True, False):
        try:
            folder = _snapshot(repository, revision, cached=cached)
            return ModelFolder(folder, folder.name)
        except Exception as error:  # the hub's errors share no base class
            if not cached:
                raise MissingDataError(
                    f"cannot get {location} from the Hugging Face hub: {error}"
                ) from error
    raise MissingDataError(
        f"{location} is not in the Hugging Face cache, and LEXSPEC_OFFLINE is set. "
        "Unset it, or give the model's folder"
    )


def pinned_name(location: str | Path) -> str:
    """A `location` on the hub as `hf:OWNER/NAME@COMMIT`, which always gives the same files."""
    return f"{HUB_PREFIX}{_split(location)[0]}@{locate_model(location).commit}"


def _snapshot(repository: str, revision: str | None, *, cached: bool) -> Path:
    from huggingface_hub import snapshot_download

    options = {"revision": revision, "ignore_patterns": _EXPORTS, "local_files_only": cached}

    def get(patterns: list[str]) -> Path:
        try:
            return Path(snapshot_download(repository, allow_patterns=patterns, **options))
        except Exception as error:
            # Other libraries cache a model without its notes, and offline that copy must do.
            if os.environ.get("LEXSPEC_OFFLINE") and hasattr(error, "snapshot_path"):
                return Path(error.snapshot_path)
            raise

    folder = get(_WANTED)
    if (folder / "config.cfg").is_file():  # a spaCy pipeline, whose files have no extensions
        return get(["*/*", "tokenizer", "LICENSE*", *_WANTED])
    # PyTorch's own files are fetched only for the modules that have no other weights.
    modules = [config.parent for config in folder.rglob("config.json")]
    pickles = [
        (module / "pytorch_model*.bin").relative_to(folder).as_posix()
        for module in modules
        if not any(module.glob("*.safetensors"))
    ]
    if pickles:
        get([*_WANTED, *pickles])
    if not any(folder.rglob("*.safetensors")) and not any(folder.rglob("pytorch_model*.bin")):
        raise FileNotFoundError("it has no safetensors or PyTorch weights")
    return folder
