"""Search spaces as models' files declare them: `{low, high, log}` or `{choices}`."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from lexspec.data.base.errors import InputError

Space: TypeAlias = Mapping[str, Mapping[str, Any]]


def check_space(space: Space, build_model: Callable[[dict[str, Any]], object]) -> None:
    """Every range must be well formed, with both ends valid for the model."""
    for name, bounds in space.items():
        if not isinstance(bounds, Mapping) or not (bounds.get("choices") or _is_range(bounds)):
            raise InputError(
                f"model.space.{name} needs `choices`, or `low` <= `high` and maybe `log`"
            )
    for end, position in (("low", 0), ("high", -1)):
        build_model(
            {k: b["choices"][position] if "choices" in b else b[end] for k, b in space.items()}
        )


def _is_range(bounds: Mapping[str, Any]) -> bool:
    low, high = bounds.get("low"), bounds.get("high")
    if not (isinstance(low, int | float) and isinstance(high, int | float)):
        return False
    return (
        set(bounds) <= {"low", "high", "log"} and low <= high and (low > 0 or not bounds.get("log"))
    )


def holds(bounds: Mapping[str, Any], value: Any) -> bool:
    if "choices" in bounds:
        return value in bounds["choices"]
    return value is not None and bool(bounds["low"] <= value <= bounds["high"])


def distributions(space: Space) -> dict[str, Any]:
    """Optuna's; a range with two integer ends holds integers."""
    from optuna import distributions as kinds

    def convert(bounds: Mapping[str, Any]) -> Any:
        if "choices" in bounds:
            return kinds.CategoricalDistribution(bounds["choices"])
        whole = isinstance(bounds["low"], int) and isinstance(bounds["high"], int)
        return (kinds.IntDistribution if whole else kinds.FloatDistribution)(**bounds)

    return {name: convert(bounds) for name, bounds in space.items()}
