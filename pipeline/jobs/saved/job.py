"""Saved jobs, in every version of their format."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from lexspec.data.base.errors import InputError
from lexspec.data.base.settings import build
from lexspec.data.storage.archives import check_version
from lexspec.models.catalog import model_card
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import FORMAT_VERSION, Job, key_of, model_keys
from lexspec.pipeline.jobs.resolve import resolve

# What named a study in version 1, which held no digest of the code.
_VERSION1_KEYS = {
    "vectors": ("name", "model", "settings"),
    "lexicon": ("name", "language", "flat"),
    "corpus": ("name", "min_count", "prose", "share", "shard"),
    "task": (
        *("name", "development", "reported_after_search", "vocabulary"),
        *("folds", "unknown", "scorer"),
    ),
    "perturbation": ("name", "ratio"),
    "search": ("name",),
    "files": ("limit", "encoding", "trust_pickle"),
}


def load_job(path: Path) -> Job:
    """From a run's config.yaml, or from the record beside an output."""
    try:
        text = path.read_text("utf-8")
        content = json.loads(text)["job"] if path.suffix == ".json" else yaml.safe_load(text)
        if "version" not in content:
            result = json.loads(path.with_name("result.json").read_text("utf-8"))
            return _from_version1(content, result)
        check_version(path, content["version"], FORMAT_VERSION)
        return Job.from_resolved(content)
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, yaml.YAMLError) as error:
        raise InputError(f"{path} holds no whole job ({error!r}); run its command again") from error


def _from_version1(content: dict[str, Any], result: Mapping[str, Any]) -> Job:
    """Its config.yaml has the defaults, and only its result the settings that ran."""
    card = model_card(content.pop("model")["name"])
    files = build(Files, content.pop("files"), "files")
    jobs = [resolve(content, card, fold, files, result["overrides"]) for fold in result["settings"]]
    job = jobs[0].after_search([each.settings() for each in jobs])
    if not result["trials"]:
        task = replace(job.task, reported=tuple(content["task"]["reported"]))
        job = replace(job, task=task, model=replace(job.model, searched=False))
    return replace(job, inputs=result["checksums"], code="", model=replace(job.model, code=""))


def version1_study(job: Job, fold: int, words: Sequence[str]) -> str:
    """The name that release 0.1 gave to this job's study."""
    saved = job.resolved()
    content = {
        group: {key: saved[group][key] for key in keys}
        for group, keys in _VERSION1_KEYS.items()
        if group != "corpus" or job.uses_corpus
    }
    typed = {key_of(override): override.partition("=")[2] for override in job.overrides}
    defaults = model_card(job.model.name, job.files.config_dir).defaults
    for key in model_keys(job.overrides) - {"space"}:
        whole = typed.get(f"model.{key}", "").isdecimal()  # the model holds it as a float
        defaults[key] = int(typed[f"model.{key}"]) if whole else saved["model"].get(key)
    plain = {name: saved[name] for name in ("seed", "device", "disjoint")}
    model = {"name": job.model.name, **defaults, "space": job.space}
    named = {**content, **plain, "vocabulary": typed.get("vocabulary"), "model": model}
    text = json.dumps([named, [job.inputs, fold, words]], sort_keys=True)
    return f"{job.model.name}-{job.task.name}-{hashlib.sha256(text.encode()).hexdigest()[:16]}"
