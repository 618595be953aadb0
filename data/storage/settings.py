"""The JSON files in which a model's folder keeps its settings."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError


def read_settings(path: Path, missing: Any) -> Any:
    """What the JSON file at `path` holds, or `missing` if there is none."""
    try:
        return json.loads(path.read_bytes()) if path.exists() else missing
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {error}") from error


def update_settings(path: Path, changes: Mapping[str, Any], without: Collection[str] = ()) -> None:
    """Make `changes` to the file at `path`, and drop the keys in `without`. A file that already
    says so is left as it is."""
    stored = read_settings(path, {})
    settings = {key: value for key, value in {**stored, **changes}.items() if key not in without}
    if settings != stored:
        path.write_text(json.dumps(settings, indent=2, ensure_ascii=False) + "\n", "utf-8")
