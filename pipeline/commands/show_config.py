"""`lexspec run --cfg` and `--info`, which print the configuration and run nothing."""

import logging
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

import yaml
from hydra.core.global_hydra import GlobalHydra
from hydra.types import RunMode
from omegaconf import OmegaConf

from lexspec.data.base.errors import unknown_name
from lexspec.data.base.passwords import without_password
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.composing import for_hydra, hydra_loader
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.sweeps import Plan


def show_info(topic: str, overrides: Sequence[str], files: Files) -> None:
    """Print Hydra's own report on `topic`, for the job with those `overrides`."""
    root = logging.getLogger()
    handlers, level = list(root.handlers), root.level  # Hydra prints through the root logger
    try:
        with hydra_loader(files):
            hydra: Any = GlobalHydra.instance().hydra
            hydra.show_info(topic, files.primary_config, for_hydra(overrides))
    finally:
        root.handlers = handlers
        root.setLevel(level)


def show_config(planned: Plan, jobs: Sequence[Job], options: Namespace) -> None:
    """Print each job, Hydra's settings or both, as --cfg, --package, --resolve and --json ask."""
    documents = [{} if options.cfg == "hydra" else job.resolved() for job in jobs]
    if options.cfg != "job":
        hydra = _hydra_settings(planned.jobs[0], jobs[0].files, resolve=options.resolve)
        documents = [{"hydra": hydra} | document for document in documents]
    if options.cfg == "hydra":
        documents = documents[:1]
    selected = [_selected(document, options.package) for document in documents]
    if options.json:
        print_json(selected if planned.is_sweep and options.cfg != "hydra" else selected[0])
        return
    texts = (yaml.safe_dump(each, sort_keys=False, allow_unicode=True) for each in selected)
    print("---\n".join(text.removesuffix("...\n") for text in texts), end="")


def _hydra_settings(overrides: Sequence[str], files: Files, *, resolve: bool) -> Any:
    with hydra_loader(files) as loader:
        composed = loader.load_configuration(
            files.primary_config, for_hydra(overrides), RunMode.RUN
        )
        text = OmegaConf.to_yaml(composed.hydra, resolve=resolve)
    return yaml.safe_load(without_password(text))


def _selected(document: Any, package: str | None) -> Any:
    """Return the part of `document` under a dotted key, such as `model.space`."""
    for key in package.split(".") if package and package != "_global_" else ():
        keys = document if isinstance(document, Mapping) else {}
        if key not in keys:
            raise unknown_name("package", key, keys)
        document = document[key]
    return document
