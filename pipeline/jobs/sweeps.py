"""From a command's overrides, and the sweep that a config file may hold, to each job's."""

from collections.abc import Sequence
from dataclasses import dataclass

from hydra.types import RunMode

from lexspec.data.base.errors import warn
from lexspec.pipeline.jobs.composing import hydra_loader, sweep, with_defaults
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import key_of

_SWEEP_KEYS = ("hydra.mode", "hydra.sweeper", "hydra/sweeper")


@dataclass(frozen=True)
class Plan:
    """`jobs` holds the overrides of each job. A sweep may have just one."""

    jobs: list[list[str]]
    is_sweep: bool


def plan(typed: Sequence[str], files: Files, *, multirun: bool, **defaults: str) -> Plan:
    """Return the jobs that the `typed` overrides describe, with the command's own `defaults`.

    They are a sweep with `multirun` (the flag -m), or where `hydra.mode` is MULTIRUN. A sweep also
    takes `hydra.sweeper.params`, except for the keys that were typed.
    """
    named = [override.lstrip("+") for override in typed if key_of(override) == "experiment"]
    rest = [override for override in typed if key_of(override) != "experiment"]
    experiments = sweep(named, files) if multirun and named else [named]
    jobs: list[list[str]] = []
    for experiment in experiments:
        mode, saved = _saved_sweep([*experiment, *rest], files)
        multirun = multirun or mode == RunMode.MULTIRUN
        if multirun:
            typed_keys = set(map(key_of, rest))
            kept = [override for override in saved if key_of(override) not in typed_keys]
            jobs += sweep(with_defaults([*experiment, *kept, *rest], files, **defaults), files)
        else:
            if saved and mode is None:
                warn("hydra.sweeper.params has no effect without -m or `hydra.mode: MULTIRUN`")
            jobs.append(with_defaults(typed, files, **defaults))
    return Plan(jobs, multirun)


def _saved_sweep(overrides: Sequence[str], files: Files) -> tuple[RunMode | None, list[str]]:
    """Return `hydra.mode`, and `hydra.sweeper.params` as overrides."""
    relevant = [o for o in overrides if key_of(o).startswith(("experiment", *_SWEEP_KEYS))]
    if not relevant and not files.config_name:
        return None, []
    with hydra_loader(files) as loader:
        settings = loader.load_configuration(files.primary_config, relevant, RunMode.RUN).hydra
        params = settings.sweeper.get("params") or {}
        return settings.mode, [f"{key}={values}" for key, values in params.items()]
