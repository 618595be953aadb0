"""`lexspec tune`: search on development data, and write the best values into the models' files."""

import re
from argparse import Namespace
from typing import Any

import yaml
from filelock import FileLock

from lexspec.data import InputError
from lexspec.data.base.files import write_text
from lexspec.models.catalog import MODEL_DIR, model_card
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.config import Config
from lexspec.pipeline.launch import compose, launch, sweep, with_defaults
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.runs.experiment import run_experiment
from lexspec.pipeline.runs.tracking import OUTPUTS
from lexspec.pipeline.terminal import print_json

_HEADING = "# Written by `lexspec tune`, by lexicon and task."


def main(options: Namespace) -> int:
    files = files_of(options)
    typed = split_arguments(options, 0, 0, "only key=value overrides")[1]
    jobs = sweep(with_defaults(typed, files, search="gp", task="similarity", baseline="false"))
    for config in (compose(job, files) for job in jobs):
        if (
            not config.searches
            or config.task.reported_after_search
            or config.perturbation.name != "none"
        ):
            raise InputError(
                f"{config.label}: tuning needs a search and no perturbation, and not task=simlex"
            )
    outcomes = launch(_tune, jobs, files)
    if options.json:
        print_json([vars(outcome) for outcome in outcomes])
    else:
        print(
            Table(["job", "development score"], [[o.label, o.value] for o in outcomes]).terminal()
        )
    return int(any(outcome.error for outcome in outcomes))


def _tune(config: Config) -> float | None:
    """No test score is shown: nothing should be chosen by one."""
    result = run_experiment(config)[0]
    folds = [
        {name: _rounded(settings[name]) for name in config.space} for settings in result.settings
    ]
    with FileLock(OUTPUTS / ".tune.lock"):
        tuned = model_card(config.model.name).content.get("tuned") or {}
        tasks = {
            **tuned.get(config.lexicon_name, {}),
            config.task.name: folds if folds[1:] else folds[0],
        }
        path = MODEL_DIR / f"{config.model.name}.yaml"
        written = re.split(f"^({re.escape(_HEADING)}|tuned:)", path.read_text("utf-8"), flags=re.M)[
            0
        ]
        block = yaml.safe_dump(
            {"tuned": {**tuned, config.lexicon_name: tasks}}, default_flow_style=None, width=90
        )
        write_text(path, f"{written.rstrip()}\n\n{_HEADING}\n{block}")
    return result.development


def _rounded(value: Any) -> Any:
    return float(f"{value:.3g}") if isinstance(value, float) else value
