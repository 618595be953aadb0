"""`lexspec tune`: search on development data, and write the best values into the models' files."""

import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from lexspec.data import InputError
from lexspec.data.base.errors import warn
from lexspec.data.base.messages import say
from lexspec.data.storage.files import write_text
from lexspec.models.catalog import MODEL_DIR, model_card, model_files
from lexspec.pipeline.commands.arguments import files_of, split_arguments
from lexspec.pipeline.commands.jobs import check_jobs
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.job import Job, model_keys
from lexspec.pipeline.jobs.sweeps import plan
from lexspec.pipeline.render.table import Table
from lexspec.pipeline.runs.experiment import run_experiment
from lexspec.pipeline.runs.launch import Launcher
from lexspec.pipeline.runs.store_access import OUTPUTS

_HEADING = "# Written by `lexspec tune`, by lexicon and task."
# The key, with the indented lines under it; whatever else the user wrote stays.
_BLOCK = re.compile(rf"^(?:{re.escape(_HEADING)}\n)?tuned:.*\n?(?:\n*[ \t].*\n?)*", re.MULTILINE)


def main(options: Namespace) -> int:
    files = files_of(options)
    typed = split_arguments(options, 0, 0, "only key=value overrides")[1]
    if not files.config_dir and {"site-packages", "dist-packages"} & set(MODEL_DIR.parts):
        raise InputError("tune does not write into an installed package; give --config-dir DIR")
    defaults = {"search": "gp", "task": "similarity", "baseline": "false"}
    each = plan(typed, files, multirun=True, **defaults).jobs
    jobs = [compose(job, files) for job in each]
    for job in jobs:
        if not job.searches or job.task.reported_after_search or job.perturbation.name != "none":
            raise InputError(
                f"{job.label}: tuning needs a search and no perturbation, and not task=simlex"
            )
    check_jobs(jobs)
    outcomes = Launcher.of(each[0], files, sweeps=True).run(_tune, jobs)
    if options.json:
        print_json([vars(outcome) for outcome in outcomes])
    else:
        rows = [[outcome.label, outcome.value] for outcome in outcomes]
        print(Table(["job", "development score"], rows).terminal())
    return int(any(outcome.error for outcome in outcomes))


def _tune(job: Job) -> float | None:
    """No test score is shown: nothing should be chosen by one."""
    result = run_experiment(job)
    folds = [{name: _rounded(settings[name]) for name in job.space} for settings in result.settings]
    task = job.task.name if job.tuned_for == "none" else job.tuned_for  # where a run will look
    name, own = job.model.name, job.files.config_dir
    with FileLock(OUTPUTS / ".tune.lock"):
        tuned = model_card(name, own).content.get("tuned") or {}
        tasks = {**tuned.get(job.tuned_as, {}), task: folds if folds[1:] else folds[0]}
        block = yaml.safe_dump(
            {"tuned": {**tuned, job.tuned_as: tasks}}, default_flow_style=None, width=90
        )
        # A shipped model gets a copy in the user's folder, which then hides it.
        rest = _BLOCK.sub("", model_files(own)[name].read_text("utf-8-sig"))
        path = (Path(own, "model") if own else MODEL_DIR) / f"{name}.yaml"
        path.parent.mkdir(exist_ok=True)
        write_text(path, f"{rest.rstrip()}\n\n{_HEADING}\n{block}")
    say(f"wrote {path}, under {job.tuned_as} and {task}")
    if pinned := sorted(model_keys(job.overrides) - {"space", *job.space}):
        warn(f"the search held {', '.join(pinned)} at your values, which are not stored")
    return result.development


def _rounded(value: Any) -> Any:
    return float(f"{value:.3g}") if isinstance(value, float) else value
