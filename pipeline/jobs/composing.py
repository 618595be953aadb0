"""From typed overrides to jobs, through Hydra."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from hydra import version
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra._internal.hydra import Hydra
from hydra._internal.utils import create_config_search_path
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException, MissingConfigException
from hydra.types import RunMode
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from lexspec.conf import CONF_DIR
from lexspec.conf.files import content_of, group_files
from lexspec.data.base.errors import InputError, UsageError, unknown_name
from lexspec.data.base.passwords import hold_password, without_password
from lexspec.models.catalog import RESERVED_KEYS, model_card
from lexspec.pipeline.jobs.config_files import ParsedOnce
from lexspec.pipeline.jobs.groups import GROUPS, Files
from lexspec.pipeline.jobs.job import Job, key_of, model_keys
from lexspec.pipeline.jobs.resolve import resolve, task_content
from lexspec.pipeline.jobs.typed_ranges import bounds_of, is_search_range

_NO_OTHER_SWEEPER = (
    "lexspec calls Optuna itself, and takes no other hydra/sweeper. Use search=gp, tpe or random, "
    "with ranges such as 'model.beta0=interval(0,1)' and a budget such as search.trials=40"
)


def with_defaults(overrides: Sequence[str], files: Files, **defaults: str) -> list[str]:
    """Return `overrides` with the command's `defaults`, and those that the flags in `files` imply.
    A default is left out if the user chose that key, by hand or in a file."""
    keys = {key_of(override) for override in overrides}
    if files.lexicons and "lexicon.language" not in keys:
        defaults["lexicon"] = "none"
    if files.corpus:
        defaults["corpus"] = "files"
    if "experiment" in keys or files.config_name:
        keys |= _chosen_in_files(overrides, files) - ({"corpus"} if files.corpus else set())
    return [*(f"{key}={value}" for key, value in defaults.items() if key not in keys), *overrides]


def _chosen_in_files(overrides: Sequence[str], files: Files) -> set[str]:
    """Return the groups and plain keys that an experiment or the user's primary config sets."""
    own_primary = {files.primary_config} - {"config"}
    named = [override for override in overrides if key_of(override) == "experiment"]
    chosen: set[str] = set()
    for choice in sweep(named, files):
        with hydra_loader(files) as loader:
            for entry, content in _sources(loader, choice, files):
                if entry.config_path.startswith("experiment/") or entry.config_path in own_primary:
                    chosen |= content.keys() - {"model", *GROUPS}
                    chosen |= {*_groups_named(loader, entry.config_path)}
    return chosen


def experiment_content(override: str, files: Files) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Return the options that `experiment=NAME` chooses by group, and the content of its files."""
    if len(sweep([override], files)) > 1:
        raise UsageError(f"{override} names several experiments; give one at a time")
    choices: dict[str, str] = {}
    contents = []
    with hydra_loader(files) as loader:
        sources = list(_sources(loader, [override], files))
        options = dict(entry.config_path.rpartition("/")[::2] for entry, _ in sources)
        for entry, content in sources:
            if entry.config_path.startswith("experiment/"):
                groups = _groups_named(loader, entry.config_path)
                choices |= {group: options[group] for group in groups if group != "experiment"}
                contents.append(content)
    return choices, contents


def _groups_named(loader: Any, config_path: str) -> list[str]:
    listed = loader.repository.load_config(f"{config_path}.yaml").defaults_list or []
    return [entry.group.lstrip("/") for entry in listed if getattr(entry, "group", None)]


@contextmanager
def hydra_loader(files: Files) -> Iterator[Any]:
    """Yield Hydra's config loader, which looks in the user's folder first.
    Hydra's errors in the block become an `InputError`."""
    search_path = create_config_search_path(f"file://{CONF_DIR}")
    if files.config_dir and (folder := Path(files.config_dir).resolve()) != CONF_DIR:
        if not folder.is_dir():
            raise InputError(f"--config-dir {files.config_dir}: no such folder")
        if (folder / "config.yaml").exists():
            raise InputError(
                f"{files.config_dir}/config.yaml would hide lexspec's own. Move it to "
                "experiment/NAME.yaml there, and run with experiment=NAME"
            )
        search_path.prepend("own", f"file://{folder}", anchor="main")
    _check_primary_config(files)
    version.setbase("1.3")
    earlier = GlobalHydra.instance().hydra  # a caller may be a Hydra program itself
    GlobalHydra.instance().clear()
    try:
        loader: Any = Hydra.create_main_hydra2("lexspec", search_path).config_loader
        loader.repository = ParsedOnce(search_path)
        yield loader
    except MissingConfigException as error:
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        if group.startswith("hydra/sweeper"):
            raise InputError(_NO_OTHER_SWEEPER) from None
        raise unknown_name(group, name, error.options or ()) from None
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(f"bad override: {str(error).splitlines()[0]}") from None
    except YAMLError as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from None
    finally:
        GlobalHydra.instance().hydra = earlier


def _check_primary_config(files: Files) -> None:
    if files.primary_config == "config":
        return
    path = Path(files.config_dir or ".", f"{files.primary_config}.yaml")
    if not files.config_dir or not path.is_file():
        raise InputError(
            f"--config-name {files.config_name} needs --config-dir DIR, with {path.name} in it. "
            "For a file in experiment/, use experiment=NAME"
        )
    if not re.search(r"^defaults\s*:", path.read_text("utf-8-sig"), re.MULTILINE):
        raise InputError(f"{path} must start with the line `defaults: [config, _self_]`")


def _without_url(override: str) -> str:
    """Quote a URL and mask its password. Hydra would reject its `,`, `#` or `=`, and echo it."""
    key, _, value = override.partition("=")
    if not re.match(r"""['"]?[\w+.-]+://""", value):
        return override
    url = re.sub(r"""^(['"])(.*)\1$""", r"\2", value)
    masked = hold_password(url) if "${oc.env:" not in url else url
    return "{}='{}'".format(key, masked.replace("'", "\\'"))


def for_hydra(overrides: Sequence[str]) -> list[str]:
    """Return a job's typed `overrides` in the form that Hydra's loader takes."""
    return [_let_in(_without_url(override)) for override in overrides]


def _let_in(override: str) -> str:
    """Make Hydra accept any key, with or without `+`. Our own check then names the valid ones."""
    key = key_of(override)
    if override.startswith("~") or key.startswith("hydra"):
        return override
    return override.lstrip("+") if (CONF_DIR / key).is_dir() else f"++{override.lstrip('+')}"


def sweep(overrides: Sequence[str], files: Files | None = None) -> list[list[str]]:
    """Expand Hydra's `a,b`, `range(...)` and `glob(*)`, and return each job's overrides."""
    with hydra_loader(files or Files()) as loader:
        parsed = OverridesParser.create(loader).parse_overrides([*map(_without_url, overrides)])
        ranges = [each for each in parsed if is_search_range(each, in_a_sweep=True)]
        rest = [each for each in parsed if each not in ranges]
        jobs = BasicSweeper.split_arguments(rest, None)[0]
        return [[*job, *(str(each.input_line) for each in ranges)] for job in jobs]


def _sources(
    loader: Any, overrides: list[str], files: Files
) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield each file that goes into a job, with its content under the keys that it sets."""
    typed = [*map(_let_in, overrides)]
    for entry in loader.compute_defaults_list(files.primary_config, typed, RunMode.RUN).defaults:
        if not entry.config_path.startswith("hydra/"):
            loaded = loader.repository.load_config(f"{entry.config_path}.yaml").config
            content: Any = OmegaConf.to_container(loaded)
            for level in reversed(entry.package.split(".") if entry.package else []):
                content = {level: content}
            yield entry, content


def _pinned_keys(loader: Any, overrides: list[str], files: Files) -> set[str]:
    """Return the model's settings that are given outside its own file, whatever their values."""
    keys = model_keys(overrides)
    for entry, content in _sources(loader, overrides, files):
        if not entry.config_path.startswith("model/") and isinstance(content.get("model"), dict):
            keys |= content["model"].keys()
    return keys - set(RESERVED_KEYS)


def _without_ranges(loader: Any, typed: list[str]) -> tuple[list[str], dict[str, Any]]:
    """Return the overrides that give one value, and the ranges that the others give a search."""
    plain, ranges = [], {}
    parser = OverridesParser.create(loader)
    for override, parsed in zip(typed, parser.parse_overrides(typed), strict=True):
        if is_search_range(parsed, in_a_sweep=False):
            ranges[parsed.key_or_group.removeprefix("model.")] = bounds_of(parsed)
        elif parsed.is_sweep_override():
            raise UsageError(f"{parsed.input_line} describes several jobs; use `lexspec run -m`")
        else:
            plain.append(override)
    return plain, ranges


def _keep_typed_ranges(model: dict[str, Any], typed: Sequence[str]) -> None:
    """Repeat what was typed for `model.space.KEY` under `task_space`, which would hide it."""
    paths = [key_of(o).split(".")[2:] for o in typed if key_of(o).startswith("model.space.")]
    for ranges in (model.get("task_space") or {}).values():
        for name, *part in paths:
            bounds = model["space"].get(name)
            if part and ranges.get(name) and part[0] in (bounds or ()):
                ranges[name][part[0]] = bounds[part[0]]
            else:
                ranges.pop(name, None)


def _drop_replaced_arguments(search: dict[str, Any], typed: Sequence[str], files: Files) -> None:
    """Hydra merges keys, so another sampler or pruner would get the arguments of the file's."""
    known = group_files(CONF_DIR / "search", files.config_dir)
    in_the_file = content_of(known, search["name"], ()) if search["name"] in known else {}
    keys = set(map(key_of, typed))
    for part in ("sampler", "pruner"):
        spec, usual = search.get(part), in_the_file.get(part)
        if not (isinstance(spec, dict) and isinstance(usual, dict)):
            continue
        if usual.get("_target_") not in (None, spec.get("_target_")):
            for name, value in usual.items():
                if spec.get(name) == value and f"search.{part}.{name}" not in keys:
                    spec.pop(name, None)


def compose(overrides: Sequence[str], files: Files) -> Job:
    """Return the job that `overrides` and `files` describe. Every key and value is checked here."""
    typed = [_without_url(override) for override in overrides]
    with hydra_loader(files) as loader:
        plain, ranges = _without_ranges(loader, typed)
        composed = loader.load_configuration(
            files.primary_config, [*map(_let_in, plain)], RunMode.RUN
        )
        keys = [str(key) for key in composed if key != "hydra"]
        content: Any = OmegaConf.to_container(OmegaConf.masked_copy(composed, keys), resolve=True)
        # Only these bring files that set a model's values, and reading them doubles the time.
        layered = files.config_dir or "experiment" in map(key_of, typed)
        chosen = (
            _pinned_keys(loader, plain, files)
            if layered
            else model_keys(typed) - set(RESERVED_KEYS)
        )
    model, choices = content.pop("model", None), composed.hydra.runtime.choices
    if model is None:
        raise InputError("a run needs a model; model=none changes nothing")
    if not isinstance(model, dict):
        raise InputError("model is a config group: choose one of its options")
    if isinstance(content.get("task"), dict) and "task.name" not in map(key_of, typed):
        content["task"]["name"] = task_content(choices["task"], files.config_dir)["name"]
    if isinstance(content.get("search"), dict) and "search.name" not in map(key_of, typed):
        content["search"]["name"] = choices["search"]
        _drop_replaced_arguments(content["search"], typed, files)
    card = model_card(choices["model"], files.config_dir)
    # Hydra hands a parent's title and tuned values on to a model that inherits; we do not.
    own = {
        key: card.content.get(key, {"title": card.name, "tuned": None}[key])
        for key in ("title", "tuned")
        if not any(key_of(override).startswith(f"model.{key}") for override in typed)
    }
    if ranges and content.get("search", {}).get("name") == "none":
        raise UsageError(
            f"model.{next(iter(ranges))} is given a range. Add search=gp to search it, or use "
            "`lexspec run -m` with a list of values for a job each"
        )
    _keep_typed_ranges(model, typed)
    pinned = {key: value for key, value in model.items() if key in chosen - ranges.keys()}
    shown = [without_password(o.lstrip("+")) for o in typed if not key_of(o).startswith("hydra")]
    return resolve(content, replace(card, content=model | own), pinned, files, shown, ranges=ranges)
