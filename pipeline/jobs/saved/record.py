"""Which data and which code gave a result."""

import json
import platform
import re
import subprocess
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

import lexspec
from lexspec.conf import CONF_DIR
from lexspec.data.storage.files import write_text
from lexspec.pipeline.jobs.job import Job

RECORD_VERSION = 1


@cache
def code_version() -> dict[str, str]:
    """Return the versions of lexspec and its numerical libraries, and a checkout's commit."""
    found = {
        "lexspec": lexspec.__version__,
        **{name: version(name) for name in ("numpy", "scipy", "numba")},
    }
    if (CONF_DIR.parent / ".git").exists():
        command = ["git", "-C", str(CONF_DIR), "describe", "--always", "--dirty", "--abbrev=12"]
        try:
            found["commit"] = subprocess.run(command, capture_output=True, text=True).stdout.strip()
        except FileNotFoundError:
            found["commit"] = "unknown"
    return found


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", described.read_text()) if described.exists() else []
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{names[0] if names else platform.machine()}, {psutil.cpu_count()} cores, {memory:.0f} GiB"
    )


def write_record(output: Path, checksums: Mapping[str, str], **facts: Any) -> None:
    """Write the inputs' `checksums` and `facts` to OUTPUT.lexspec.json, beside `output`."""
    record = {"version": RECORD_VERSION, "inputs": checksums, **facts, "code": code_version()}
    write_text(output.with_name(f"{output.name}.lexspec.json"), json.dumps(record, indent=2) + "\n")


def model_facts(job: Job, command: str, fold: int) -> dict[str, Any]:
    """Return what an output's record says of the `job` and the `command` that made it, with the
    settings of that `fold`. From these, `lexspec rerun` makes the output again."""
    return {
        "files": {name: value for name, value in asdict(job.files).items() if value},
        "lexicon": asdict(job.lexicon),
        "model": job.model.name,
        "settings": job.settings(fold),
        "command": command,
        "job": job.resolved(),
    }
