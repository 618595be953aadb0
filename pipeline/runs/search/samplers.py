"""The sampler and the pruner that a search's file names."""

import inspect
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from optuna.pruners import BasePruner, NopPruner
from optuna.samplers import BaseSampler, GPSampler, GridSampler, QMCSampler

from lexspec.data.base.errors import InputError, import_extra
from lexspec.models.catalog import import_target

# These walk along one sequence, which their seed fixes.
_SEEDED_ONCE = (GridSampler, QMCSampler)


def sampler_for(spec: Mapping[str, Any], folder: str | None, seed: int, position: int) -> Any:
    """Return the sampler of the trial at `position`. Each trial has its own, seeded by that
    position, so that a resumed study makes the draws of an unbroken one."""
    sampler = _built("sampler", BaseSampler, spec, folder, seed, position)
    if isinstance(sampler, GPSampler):
        import_extra("torch", "torch")
    return sampler


def pruner_for(spec: Mapping[str, Any] | None, folder: str | None) -> Any:
    return _built("pruner", BasePruner, spec, folder, 0, 0) if spec else NopPruner()


def _built(
    key: str, base: type, spec: Mapping[str, Any], folder: str | None, seed: int, position: int
) -> Any:
    def instance(value: Any) -> Any:
        if not isinstance(value, Mapping) or "_target_" not in value:
            return value
        kind = import_target(value["_target_"], folder)
        arguments = {name: instance(each) for name, each in value.items() if name != "_target_"}
        if "seed" in inspect.signature(kind).parameters:
            own = seed if arguments.get("seed") is None else arguments["seed"]
            entropy = [own] if kind in _SEEDED_ONCE else [own, position]
            arguments["seed"] = int(np.random.SeedSequence(entropy).generate_state(1)[0])
        return kind(**arguments)

    try:
        with warnings.catch_warnings(action="ignore"):  # of experimental features
            built = instance(spec)
    except (TypeError, ValueError, ImportError) as error:
        raise InputError(f"search.{key}: {error}") from error
    if not isinstance(built, base):
        raise InputError(f"search.{key} needs `_target_:` with one of Optuna's {key}s, or your own")
    return built
