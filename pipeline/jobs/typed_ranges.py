"""Hydra's `interval(0,1)` and its like, as the range in which a search tries a model's setting."""

from typing import Any

from hydra.core.override_parser.types import (
    IntervalSweep,
    Override,
    QuotedString,
    RangeSweep,
    ValueType,
)

from lexspec.data.base.errors import InputError
from lexspec.models.catalog import RESERVED_KEYS

_TAGS = {"log", "search"}


def is_search_range(override: Override, *, in_a_sweep: bool) -> bool:
    """An interval and anything with a tag always are. In a sweep, a plain `choice(...)` or
    `range(...)` makes a job for each value, as it does in any Hydra program."""
    if not override.is_sweep_override():
        return False
    group, _, setting = override.key_or_group.partition(".")
    is_setting = group == "model" and setting.isidentifier() and setting not in RESERVED_KEYS
    if override.is_interval_sweep() and not is_setting:
        raise InputError(f"{override.input_line}: a search tries only settings such as model.KEY")
    value: Any = override.value()
    if override.is_interval_sweep() or getattr(value, "tags", set()) & _TAGS:
        return is_setting
    is_spelled_out = override.value_type in (ValueType.CHOICE_SWEEP, ValueType.RANGE_SWEEP)
    return is_setting and is_spelled_out and not in_a_sweep


def bounds_of(override: Override) -> dict[str, Any]:
    """Return the range in the form that a model's file has under `space`."""
    value: Any = override.value()
    for tag in value.tags - _TAGS:
        raise InputError(f"{override.input_line}: the tags are log and search, and not {tag}")
    log = {"log": True} if "log" in value.tags else {}
    if isinstance(value, IntervalSweep):
        return {"low": value.start, "high": value.end, **log}
    values: list[Any] = list(override.sweep_iterator(_plain))
    if isinstance(value, RangeSweep) and values:
        step = {} if abs(value.step) == 1 and type(values[0]) is int else {"step": abs(value.step)}
        return {"low": min(values), "high": max(values), **step, **log}
    if log or not values or not all(isinstance(v, int | float | str | None) for v in values):
        raise InputError(f"{override.input_line} needs plain values to choose from, and no log")
    return {"choices": values}


def _plain(value: Any) -> Any:
    return value.text if isinstance(value, QuotedString) else value
