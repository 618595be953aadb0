"""A sentence-transformers model's folder, written as a copy of the one that it was loaded from.

The library's own `save` rewrites every file in the newest layout, which its older versions cannot
load, and drops the README, the license and the exports.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.models.unsupported import REWRITE_INSTEAD
from lexspec.data.storage.folders import copy_model
from lexspec.data.storage.settings import read_settings, update_settings

_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*", "adapter_model.*")
# These exports hold a tokenizer of their own, which would lack the changes.
_WITH_TOKENIZER = ("*.gguf", "openvino_tokenizer.*", "openvino_detokenizer.*")


def modules_in(model: Any, folder: Path) -> Iterator[tuple[Any, Path]]:
    """Each module of the loaded `model`, and where its files lie, relative to its `folder`."""
    listed = read_settings(folder / "modules.json", [])
    paths = [Path(module["path"]) for module in listed] or [Path()] * len(model)
    for module, path in zip(model, paths, strict=True):
        if not hasattr(module, "sub_modules"):
            yield module, path
            continue
        routes = read_settings(folder / path / "router_config.json", None)
        structure = (routes or read_settings(folder / path / "config.json", {}))["structure"]
        for route, names in structure.items():
            yield from zip(module.sub_modules[route], (path / name for name in names), strict=True)


def backend_of(module: Any) -> Any:
    """The `tokenizers.Tokenizer` with which `module` reads text, or None."""
    tokenizer = getattr(module, "tokenizer", None)
    backend = getattr(tokenizer, "backend_tokenizer", tokenizer)
    return backend if hasattr(backend, "normalizer") else None


def copy_transformer(
    model: Any, source: Path, folder: Path, *, weights: bool, tokenizers: bool
) -> None:
    """Copy `source` into the empty `folder`, with the loaded `model`'s `weights` and `tokenizers`
    where those have changed. Exports come along unless the change outdates them."""
    modules = list(modules_in(model, source))
    trained = [(m, path) for m, path in modules if weights and list(m.parameters())]
    outdated = [
        old for _, path in trained for name in _WEIGHTS for old in (source / path).glob(name)
    ]
    if tokenizers:
        outdated += [old for name in _WITH_TOKENIZER for old in source.rglob(name)]
    copy_model(source, folder, outdated, exports=not weights)
    for module, path in trained:
        _write_weights(module, folder / path)
    for module, path in modules:
        if tokenizers and backend_of(module) is not None:
            write_tokenizer(module, folder / path)


def _write_weights(module: Any, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        module.save(scratch)
        for path in Path(scratch).glob("*.safetensors*"):
            shutil.copymode(next(folder.glob("*.json")), path)  # safetensors makes it private
            path.rename(folder / path.name)


def write_tokenizer(module: Any, folder: Path) -> None:
    """Put the tokenizer of `module` into its `folder`, so that every library reads it as it is."""
    layout = json.loads(backend_of(module).to_str())
    # An export may have a copy of the tokenizer beside it.
    copies = [folder / name for name in ("onnx", "openvino")]
    for place in (folder, *(copy for copy in copies if (copy / "tokenizer.json").is_file())):
        # transformers sets these two anew for each call, but other runtimes take the file's.
        stored = read_settings(place / "tokenizer.json", {})
        limits = {name: stored.get(name) for name in ("truncation", "padding")}
        text = json.dumps(layout | limits, ensure_ascii=False)
        (place / "tokenizer.json").write_text(text, "utf-8")
        if hasattr(module.tokenizer, "backend_tokenizer"):
            _use_generic_class(module.tokenizer, place)
    if getattr(module, "do_lower_case", False):
        # The normalizer holds that step by now. Done first, it would hide a term's capitals.
        for path in folder.glob("sentence_*_config.json"):
            update_settings(path, {"do_lower_case": False})
    if hasattr(module.tokenizer, "backend_tokenizer"):
        _check_loads(layout["normalizer"], folder)


def _use_generic_class(tokenizer: Any, folder: Path) -> None:
    """A model's own class builds its normalizer afresh, and only the generic one reads the file's.
    What the own class knew by default must then be written out."""
    known = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_input_names": tokenizer.model_input_names,
        "padding_side": tokenizer.padding_side,
        "truncation_side": tokenizer.truncation_side,
    }
    path = folder / "tokenizer_config.json"
    stored = read_settings(path, {})
    special = {k: v for k, v in tokenizer.special_tokens_map.items() if not stored.get(k)}
    # These would make the generic class replace the file's post-processor.
    update_settings(path, known | special, without=("add_bos_token", "add_eos_token"))


def _check_loads(normalizer: Any, folder: Path) -> None:
    from transformers import AutoTokenizer

    loaded = AutoTokenizer.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
    if json.loads(loaded.backend_tokenizer.to_str())["normalizer"] != normalizer:
        raise InputError(
            f"transformers always loads this model with {type(loaded).__name__}, which would drop "
            f"the glossary's rules. {REWRITE_INSTEAD}"
        )
