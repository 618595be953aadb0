"""Checked settings: dataclass fields carry their ranges as annotations, which `build` enforces."""

import importlib
from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, cast

from pydantic import Field, TypeAdapter, ValidationError

from lexspec.data.base.errors import InputError, unknown_name

Real: TypeAlias = Annotated[float, Field(allow_inf_nan=False)]
NonNegative: TypeAlias = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Positive: TypeAlias = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Natural: TypeAlias = Annotated[int, Field(ge=0)]
Count: TypeAlias = Annotated[int, Field(ge=1)]
Device: TypeAlias = Literal["cpu", "cuda"]

T = TypeVar("T")


def field_names(kind: Any) -> list[str]:
    return [entry.name for entry in fields(kind) if entry.init]


def changed_settings(model: Any) -> tuple[str, dict[str, Any]]:
    """Return a dataclass's name and the values that differ from its defaults.

    Checkpoints are identified by this, so adding a field does not invalidate them.
    """
    defaults = vars(type(model)())
    return type(model).__name__, {k: v for k, v in asdict(model).items() if v != defaults[k]}


@lru_cache(maxsize=256)
def validator(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], values: Mapping[str, Any], label: str) -> T:
    """Construct a dataclass, refusing unknown keys and values out of range."""
    for key in values:
        if key not in field_names(kind):
            raise unknown_name(f"{label} setting", key, field_names(kind))
    try:
        return cast(T, validator(cast(Any, kind)).validate_python(dict(values)))
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:  # raised by the class's own __post_init__
            raise InputError(f"{label}: {first['msg'].removeprefix('Value error, ')}") from None
        key = ".".join(map(str, (label, *first["loc"]))).lstrip(".")
        raise InputError(f"{key}={first['input']!r}: {first['msg']}") from None


def target_class(dotted_name: str) -> Any:
    """The class that a YAML file's `_target_` names."""
    module, _, name = dotted_name.rpartition(".")
    return getattr(importlib.import_module(module), name)
