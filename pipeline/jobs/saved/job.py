"""Saved jobs, in every version of their format."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from lexspec.conf import CONF_DIR
from lexspec.data.base.errors import InputError
from lexspec.data.base.settings import build
from lexspec.data.storage.archives import check_version
from lexspec.models.catalog import current_target, model_card
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import FORMAT_VERSION, Job
from lexspec.pipeline.jobs.resolve import resolve


def load_job(path: Path) -> Job:
    """Read a job from a run's config.yaml, or from the record beside an output."""
    try:
        text = path.read_text("utf-8")
        record = json.loads(text) if path.suffix == ".json" else {"job": yaml.safe_load(text)}
        content = record["job"]
        if "sampler" not in content["search"]:  # before version 3, its name chose one
            shipped = CONF_DIR / "search" / f"{content['search']['name']}.yaml"
            content["search"] = yaml.safe_load(shipped.read_bytes()) | content["search"]
        if "version" not in content:
            result = json.loads(path.with_name("result.json").read_text("utf-8"))
            return _from_version1(content, result)
        check_version(path, content["version"], FORMAT_VERSION)
        content.setdefault("senses", record.get("command") == "senses")  # version 2 lacks it
        return Job.from_resolved(_with_current_classes(content))
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, yaml.YAMLError) as error:
        raise InputError(f"{path} holds no whole job ({error!r}); run its command again") from error


def _with_current_classes(content: Any) -> Any:
    """Replace the paths of classes that have moved, those of nested models too."""
    if isinstance(content, list):
        return [_with_current_classes(entry) for entry in content]
    if not isinstance(content, dict):
        return content
    return {
        key: current_target(value)
        if key in ("target", "_target_") and isinstance(value, str)
        else _with_current_classes(value)
        for key, value in content.items()
    }


def _from_version1(content: dict[str, Any], result: Mapping[str, Any]) -> Job:
    """In version 1, config.yaml had the defaults, and the result the settings that ran."""
    card = model_card(content.pop("model")["name"])
    files = build(Files, content.pop("files"), "files")
    jobs = [resolve(content, card, fold, files, result["overrides"]) for fold in result["settings"]]
    job = jobs[0].after_search([each.settings() for each in jobs])
    if not result["trials"]:
        task = replace(job.task, reported=tuple(content["task"]["reported"]))
        job = replace(job, task=task, model=replace(job.model, searched=False))
    return replace(job, inputs=result["checksums"], code="", model=replace(job.model, code=""))
