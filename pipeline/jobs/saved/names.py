"""The names under which earlier releases saved a job's study and its checkpoints.

A name is a digest of the job, so it changes with the code and with the job's format. These
functions compute the earlier names, so that work that a release left unfinished goes on.
"""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from lexspec.data.base.settings import changed_settings
from lexspec.models.catalog import model_card
from lexspec.pipeline.jobs.job import Job, digest_of, model_keys, values_of
from lexspec.pipeline.jobs.method import Method, settings_of

# The settings that release 0.1 did not write in its model files, and so left out of a study's name.
_NOT_IN_VERSION1_FILES = {
    "attract_repel": "random_negatives clip",
    "diffusion": "derivation strength_power whitening synonym_focus antonym_focus map_sharpness "
    "map_gain",
    "explicit_retrofit": "weight_decay held_out check_every patience",
    "hrswe3": "tie_betas",
    "hrswe_plus": "heterogeneous",
    "hypervec": "architecture",
    "joint_glove": "x_max power add_context",
    "lear": "random_negatives clip contagion",
    "mlcm": "architecture synonyms",
    "post_specialize": "held_out check_every patience",
    "rc_net": "architecture steps_per_token relations",
    "rcm": "architecture",
}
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


@cache
def _version2() -> dict[str, Any]:
    """The keys of a job in release 0.2, and the digests of that release's code."""
    content: dict[str, Any] = json.loads(Path(__file__).with_name("version2.json").read_bytes())
    return content


def _version2_code(name: str, target: str, code: str) -> str:
    """An upgrade does not change the code of a user's own method."""
    return str(_version2()["models"].get(name, code)) if target.startswith("lexspec.") else code


def earlier_checkpoint_keys(method: Method, model: Any) -> Iterator[tuple[object, ...]]:
    """Yield what stood for `model` in a checkpoint's name, in releases 0.2 and 0.1."""
    if method.target.startswith("lexspec."):
        yield settings_of(model), _version2_code(method.name, method.target, method.code)
        yield (changed_settings(model),)


def version2_digest(job: Job, *extra: object, without: Collection[str]) -> str:
    """Return what `job.digest(*extra, without=without)` was in release 0.2."""
    now = job.resolved()
    content = {
        group: now[group] if keys is None else {key: now[group].get(key) for key in keys}
        for group, keys in _version2()["keys"].items()
    }
    content["version"] = 2
    content["code"] = _version2()["shared"]
    for method, saved in ((job.model, content["method"]), (job.trainer, content["trainer"])):
        if method:
            saved["code"] = _version2_code(method.name, method.target, method.code)
    return digest_of(content, extra, without, uses_corpus=job.uses_corpus)


def version1_digest(job: Job, fold: int, words: Sequence[str]) -> str:
    """Return the digest that release 0.1 gave the study of `job`, for that `fold` and `words`."""
    saved = job.resolved()
    content = {
        group: {key: saved[group][key] for key in keys}
        for group, keys in _VERSION1_KEYS.items()
        if group != "corpus" or job.uses_corpus
    }
    typed = values_of(job.overrides)
    defaults = model_card(job.model.name, job.files.config_dir).defaults
    for key in _NOT_IN_VERSION1_FILES.get(job.model.name, "").split():
        defaults.pop(key, None)
    for key in model_keys(job.overrides) - {"space"}:
        whole = typed.get(f"model.{key}", "").isdecimal()  # the model holds it as a float
        defaults[key] = int(typed[f"model.{key}"]) if whole else saved["model"].get(key)
    plain = {name: saved[name] for name in ("seed", "device", "disjoint")}
    model = {"name": job.model.name, **defaults, "space": job.space}
    named = {**content, **plain, "vocabulary": typed.get("vocabulary"), "model": model}
    text = json.dumps([named, [job.inputs, fold, words]], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
