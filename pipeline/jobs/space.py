"""Search spaces as models' files declare them: `{low, high, log, step}` or `{choices}`."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from lexspec.data.base.errors import InputError

Space: TypeAlias = Mapping[str, Mapping[str, Any]]


def check_space(space: Space, build_model: Callable[[dict[str, Any]], object]) -> None:
    """Every range must be well formed, with both ends valid for the model."""
    for name, bounds in space.items():
        if not isinstance(bounds, Mapping) or not (bounds.get("choices") or _is_range(bounds)):
            raise InputError(
                f"model.space.{name} needs `choices`, or `low` <= `high` and maybe `log` or `step`"
            )
    for end, position in (("low", 0), ("high", -1)):
        build_model(
            {k: b["choices"][position] if "choices" in b else b[end] for k, b in space.items()}
        )


def _is_range(bounds: Mapping[str, Any]) -> bool:
    low, high = bounds.get("low"), bounds.get("high")
    if not (isinstance(low, int | float) and isinstance(high, int | float)):
        return False
    step = bounds.get("step")
    if step is not None and not (isinstance(step, int | float) and step > 0):
        return False
    takes_log = low > 0 and step is None
    known = set(bounds) <= {"low", "high", "log", "step"}
    return known and low <= high and (takes_log or not bounds.get("log"))


def holds(bounds: Mapping[str, Any], value: Any) -> bool:
    if "choices" in bounds:
        return value in bounds["choices"]
    if value is None or not bounds["low"] <= value <= bounds["high"]:
        return False
    steps = (value - bounds["low"]) / bounds["step"] if bounds.get("step") else 0
    return bool(abs(steps - round(steps)) < 1e-9)


def suited_to(bounds: Mapping[str, Any], usual: Any) -> dict[str, Any]:
    """Return `bounds` as whole numbers if a setting's `usual` value is one, as `epochs` is."""
    if type(usual) is not int or "choices" in bounds:
        return dict(bounds)
    return {**bounds, "low": math.ceil(bounds["low"]), "high": math.floor(bounds["high"])}


def distributions(space: Space) -> dict[str, Any]:
    """Optuna's; a range with two integer ends holds integers."""
    from optuna import distributions as kinds

    def convert(bounds: Mapping[str, Any]) -> Any:
        if "choices" in bounds:
            return kinds.CategoricalDistribution(bounds["choices"])
        whole = all(isinstance(bounds.get(key, 1), int) for key in ("low", "high", "step"))
        return (kinds.IntDistribution if whole else kinds.FloatDistribution)(**bounds)

    return {name: convert(bounds) for name, bounds in space.items()}
