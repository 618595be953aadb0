"""Reading the arrays of a safetensors file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import InputError


@contextmanager
def _open_tensors(path: Path) -> Iterator[Any]:
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, framework="numpy") as file:
            yield file
    except (SafetensorError, OSError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"cannot read {path} as safetensors: {error}") from error


def tensor_names(path: Path) -> list[str]:
    """The names of the arrays in the safetensors file at `path`."""
    with _open_tensors(path) as file:
        return list(file.keys())


def read_tensors(path: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The arrays and metadata of the safetensors file at `path`."""
    with _open_tensors(path) as file:
        names = file.keys()
        return {name: file.get_tensor(name) for name in names}, file.metadata() or {}
