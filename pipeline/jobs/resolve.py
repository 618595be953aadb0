"""The one place where defaults, shipped values and a user's choices become a job."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lexspec.conf import CONF_DIR
from lexspec.conf.files import content_of, group_files
from lexspec.data import Lexicon
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.base.passwords import hold_password
from lexspec.data.base.settings import build, field_names
from lexspec.evaluation.benchmarks import BENCHMARK_NAMES
from lexspec.evaluation.task import Task
from lexspec.models.catalog import RESERVED_KEYS, ModelCard, model_card
from lexspec.pipeline.jobs.checksums import data_checksums
from lexspec.pipeline.jobs.code import shared_code
from lexspec.pipeline.jobs.groups import GROUPS, Files, PlainKeys
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.method import Method, final_settings, method_of
from lexspec.pipeline.jobs.profile import profile_of, profile_of_sources
from lexspec.pipeline.jobs.space import Space, check_space, suited_to


def task_files(config_dir: str | Path | None) -> dict[str, Path]:
    return group_files(CONF_DIR / "task", config_dir)


def task_content(name: str, config_dir: str | None) -> dict[str, Any]:
    """Read the file of the task `name`, which may be in `config_dir`."""
    return {"name": name, **content_of(task_files(config_dir), name, never_inherited=["name"])}


def with_own_files(task: Mapping[str, Any], config_dir: str | None) -> dict[str, Any]:
    """Return `task` with the paths of its files. They are looked for in `config_dir`, then in its
    folder `task`, and then in the working directory."""
    folders = [Path(config_dir), Path(config_dir, "task")] if config_dir else []

    def located(name: Any) -> Any:
        if not isinstance(name, str) or name in BENCHMARK_NAMES:
            return name
        return next((str(f / name) for f in folders if (f / name).exists()), name)

    content = dict(task)
    for key in ("development", "reported", "reported_after_search"):
        if names := content.get(key):
            content[key] = [located(name) for name in (names if type(names) is list else [names])]
    if isinstance(content.get("weights"), dict):
        content["weights"] = {located(name): value for name, value in content["weights"].items()}
    return content


def _with_objectives(
    search: dict[str, Any], task: dict[str, Any], files: Files
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return `search` and `task`, with the objectives as the task's development benchmarks.
    An objective may name a task, and then stands for that task's development benchmarks. Those
    that `task` already has keep their weights."""
    limits = search.get("limits", {})
    if not search.get("objectives") or search.get("name") == "none" or type(limits) is not dict:
        return search, task
    own = with_own_files({"development": search["objectives"], "weights": limits}, files.config_dir)
    objectives, usual = own["development"], task.get("development") or []
    members = {name: _members(name, files.config_dir) for name in objectives}
    wanted = dict.fromkeys(name for names in members.values() for name in names)
    kept = [name for name in usual if name in wanted]
    task = {**task, "development": kept + [name for name in wanted if name not in kept]}
    if isinstance(weights := task.get("weights"), dict):
        task["weights"] = {k: v for k, v in weights.items() if k in wanted or k not in usual}
    return {**search, "objectives": objectives, "members": members, "limits": own["weights"]}, task


def _members(objective: str, config_dir: str | None) -> list[str]:
    if objective in BENCHMARK_NAMES or objective not in task_files(config_dir):
        return [objective]
    content = with_own_files(task_content(objective, config_dir), config_dir)
    return list(dict.fromkeys(content.get("development", ())))


def resolve(
    content: Mapping[str, Any],
    card: ModelCard,
    pinned: Mapping[str, Any],
    files: Files,
    overrides: Sequence[str] = (),
    lexicon: Lexicon | None = None,
    ranges: Space | None = None,
) -> Job:
    """Build a job from the model's `card` and from `content`, which has all other keys. `pinned`
    are the settings that the user chose; neither shipped values nor a search change them. `lexicon`
    is given if the caller has it in memory."""
    if "experiment" in content:
        raise InputError("an experiment's file must start with the line `# @package _global_`")
    for key, value in content.items():
        if key not in (*GROUPS, *field_names(PlainKeys)):
            raise unknown_name(
                "key", key, (*GROUPS, "model", "experiment", *field_names(PlainKeys))
            )
        if key in GROUPS and not isinstance(value, dict):
            raise InputError(f"{key} is a config group: choose one of its options")
    plain = build(PlainKeys, {k: v for k, v in content.items() if k not in GROUPS}, "")
    given = {**content, "task": with_own_files(content.get("task", {}), files.config_dir)}
    given["task"].setdefault("encoding", files.encoding)
    given["search"], given["task"] = _with_objectives(given.get("search", {}), given["task"], files)
    groups = {name: build(kind, given.get(name, {}), name) for name, kind in GROUPS.items()}
    task, search = groups["task"], groups["search"]
    _check(plain, groups, files)

    tuned_as = profile_of(lexicon) if lexicon else profile_of_sources(groups["lexicon"], files)
    whole = plain.disjoint or card.input_kind == "encoder" or task.needs_every_word
    plain = replace(plain, vocabulary="all" if whole else plain.vocabulary or task.vocabulary)
    plain = replace(plain, tuned_for=plain.tuned_for or _tuned_for(card, task, plain))
    model = _method(card, pinned, ranges or {}, plain, groups, tuned_as)
    trainer = _trainer(groups, plain, files, tuned_as) if card.input_kind != "corpus" else None

    groups["task"] = replace(task, scorer=task.scorer or card.scorer)
    if search.name != "none":
        # Also where nothing is left to search, so that a baseline is scored on the same pairs.
        reported = task.reported_after_search or task.reported
        groups["task"] = replace(groups["task"], reported=reported)
        groups["search"] = replace(search, trials=search.trials or task.trials)
    if search.storage:
        groups["search"] = replace(groups["search"], storage=hold_password(search.storage))
    job = Job(
        **vars(plain),
        **groups,
        files=files,
        model=model,
        trainer=trainer,
        tuned_as=tuned_as,
        inputs={},
        code=shared_code(),
        overrides=tuple(overrides),
    )
    return job if lexicon is not None else replace(job, inputs=checksums_of(job))


def checksums_of(job: Job) -> dict[str, str]:
    """Return the checksums that the inputs of `job` have now."""
    return data_checksums(
        job.files,
        vectors=job.vectors.name,
        corpus=job.corpus.name if job.uses_corpus else None,
        lexicon=job.lexicon.name,
        benchmarks=job.task.files,
    )


def _check(plain: PlainKeys, groups: Mapping[str, Any], files: Files) -> None:
    tasks = ("none", groups["task"].name, *task_files(files.config_dir))
    if plain.tuned_for is not None and plain.tuned_for not in tasks:
        raise unknown_name("tuned_for", plain.tuned_for, set(tasks))
    if groups["corpus"].name == "files" and not files.corpus:
        raise InputError("corpus=files needs --corpus PATH")
    if files.text_field and not (files.corpus or files.keep):
        raise InputError("--text-field describes a corpus or the files of --keep; none is given")
    if files.lemmas and not files.corpus:
        raise InputError("--lemmas describes a corpus, and none is given")
    if plain.disjoint and plain.vocabulary == "task":
        raise InputError("disjoint leaves the task's words no pair; it needs vocabulary=all")


def _tuned_for(card: ModelCard, task: Task, plain: PlainKeys) -> str:
    """Values that were tuned on a shipped task's few words do not suit a whole vocabulary."""
    widened = plain.vocabulary == "all" and task.vocabulary == "task"
    return card.tuned_on if widened and task.name in task_files(None) else task.name


def _method(
    card: ModelCard,
    pinned: Mapping[str, Any],
    typed_ranges: Space,
    plain: PlainKeys,
    groups: Mapping[str, Any],
    tuned_as: str,
) -> Method:
    task, perturbation = groups["task"], groups["perturbation"].name
    perturbed = () if perturbation == "none" else ("perturbed", f"{task.name}_{perturbation}")
    ranges = {**card.space(task.name, *perturbed), **typed_ranges}
    space = {key: bounds for key, bounds in ranges.items() if bounds and key not in pinned}
    # A search starts from the defaults: the shipped values have seen its development set.
    tuned_for = "none" if space and groups["search"].name != "none" else str(plain.tuned_for)
    folds = [
        final_settings(
            card,
            {**card.tuned(tuned_as, tuned_for, fold), **pinned},
            tuned_as,
            seed=plain.seed,
            device=plain.device,
        )
        for fold in range(task.folds)
    ]
    space |= {key: suited_to(bounds, folds[0].get(key)) for key, bounds in typed_ranges.items()}
    method = method_of(card, folds, space)
    check_space(space, method.build)
    return method


def _trainer(
    groups: Mapping[str, Any], plain: PlainKeys, files: Files, tuned_as: str
) -> Method | None:
    vectors = groups["vectors"]
    if vectors.name != "trained" or files.vectors:
        return None
    card = model_card(vectors.model, files.config_dir)
    if card.input_kind != "corpus":
        raise InputError(f"vectors.model={vectors.model} does not learn from a corpus")
    settings = final_settings(card, vectors.settings, tuned_as, seed=plain.seed, device="cpu")
    return method_of(card, [settings])


@cache
def _shipped() -> dict[str, Any]:
    """Return the default configuration. It is read without Hydra, which is slow to import."""
    content: dict[str, Any] = yaml.safe_load((CONF_DIR / "config.yaml").read_text("utf-8"))
    del content["hydra"]
    for entry in content.pop("defaults"):
        for group in GROUPS.keys() & (entry if isinstance(entry, dict) else ()):
            content[group] = yaml.safe_load(
                (CONF_DIR / group / f"{entry[group]}.yaml").read_text("utf-8")
            )
    return content


def library_job(model: str, lexicon: Lexicon, settings: Mapping[str, Any], files: Files) -> Job:
    """Build the job that `lexspec specialize` or `lexspec train` would from the same choices."""
    card = model_card(model, files.config_dir)
    shared = {key: settings[key] for key in ("seed", "device") if key in settings}
    pinned = {key: value for key, value in settings.items() if key not in shared}
    for key in pinned.keys() & set(RESERVED_KEYS):
        raise unknown_name("model setting", key, field_names(card.kind))
    content = {**_shipped(), **shared, "vocabulary": "all"}
    overrides = [f"model.{key}={value}" for key, value in pinned.items()]
    return resolve(content, card, pinned, files, overrides, lexicon)
