"""Whole commands under default settings, beside those of another installation of lexspec."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean, median
from unittest.mock import patch

from lexspec.data.base.threads import thread_variables
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, Usage, run_measured

_MODELS = ("hrswe3", "attract_repel")
_SWEEP = ("run", "-m", f"model={','.join(_MODELS)}", "search=gp", "--json")
_PEER = "the other lexspec"


def run(options: BenchOptions) -> list[Measurement]:
    programs: dict[Path, Sequence[str | Path]] = {options.scratch / "ours": LEXSPEC}
    if options.release:
        programs[options.scratch / "theirs"] = [options.release]
    for folder in programs:
        folder.mkdir()
    few = ["search.trials=2"]
    with patch.dict(os.environ, MLFLOW_TRACKING_URI=""):
        for name in thread_variables(1):
            os.environ.pop(name, None)
        _in_turn(programs, [[*_SWEEP, *few, "seed=99"]])  # makes the store, and compiles kernels
        runs = _in_turn(programs, [["run"]] * (1 if options.quick else 5))
        seeds = [few] if options.quick else [[f"seed={seed}"] for seed in range(3)]
        sweeps = _in_turn(programs, [[*_SWEEP, *seed] for seed in seeds])
    found = [
        _measurement(
            "a warm `lexspec run`",
            "s",
            [_seconds(each) for each in runs],
            f"median of {len(runs[0])}",
        ),
        _measurement(
            "a sweep of HRSWE-3 and Attract-Repel with search=gp",
            "s",
            [_seconds(each) for each in sweeps],
            f"median of {len(seeds)} seeds",
        ),
    ]
    for at, model in enumerate(_MODELS):
        scores = [fmean(json.loads(u.output)[at]["development"] for u in each) for each in sweeps]
        note = "the mean over those seeds; a ratio under 1 is better"
        found.append(_measurement(f"its development score for {model}", "points", scores, note))
    return found


def _in_turn(
    programs: Mapping[Path, Sequence[str | Path]], commands: Sequence[Sequence[str]]
) -> list[list[Usage]]:
    """Return each program's usage for each command. They alternate, so that a busy spell of the
    machine slows both."""
    usages: dict[Path, list[Usage]] = {folder: [] for folder in programs}
    for command in commands:
        for folder, program in programs.items():
            usages[folder].append(run_measured([*program, *command], folder))
    return list(usages.values())


def _seconds(usages: Sequence[Usage]) -> float:
    return median(usage.seconds for usage in usages)


def _measurement(what: str, unit: str, figures: Sequence[float], note: str) -> Measurement:
    ours, *theirs = figures
    if not theirs:
        return Measurement(what=what, unit=unit, ours=ours, note="--release gives a peer")
    return Measurement(what=what, unit=unit, ours=ours, peer=_PEER, theirs=theirs[0], note=note)
