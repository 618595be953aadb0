"""A config group's files, read as Hydra reads them but without loading it."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lexspec.data.base.errors import InputError, unknown_name


class _Loader(yaml.SafeLoader):
    """Takes `1e-3` for a number, as OmegaConf does and PyYAML does not."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?\d+(\.\d*)?[eE][-+]?\d+$"), list("-+0123456789")
)


@cache
def _parsed(text: str) -> Any:
    return yaml.load(text, _Loader)


def group_files(shipped: Path, config_dir: str | Path | None) -> dict[str, Path]:
    """Return a group's files by name. One in `config_dir` hides a `shipped` one."""
    folders = [shipped, *([Path(config_dir, shipped.name)] if config_dir else [])]
    return {path.stem: path for folder in folders for path in folder.glob("*.yaml")}


def content_of(
    files: Mapping[str, Path], name: str, never_inherited: Collection[str]
) -> dict[str, Any]:
    """Read the file `name`, with the keys that it inherits through `defaults: [another]`."""
    try:
        own = dict(_parsed(files[name].read_text("utf-8-sig")))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise InputError(f"{files[name]} is not a YAML mapping: {error}") from error
    inherited: dict[str, Any] = {}
    others = {other: path for other, path in files.items() if other != name}
    for parent in map(str, own.pop("defaults", ())):
        if parent in others:
            inherited |= content_of(others, parent, never_inherited)
        elif parent != "_self_":
            raise unknown_name(f"entry in the defaults of {files[name]},", parent, others)
    return {key: value for key, value in inherited.items() if key not in never_inherited} | own
