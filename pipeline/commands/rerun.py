"""`lexspec rerun`: a saved job again, with no default looked up."""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspec.data.base.errors import InputError, UsageError, warn
from lexspec.data.base.settings import field_names
from lexspec.data.downloads.hub import is_on_hub
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.run import run_here
from lexspec.pipeline.commands.specialize import fit_and_write
from lexspec.pipeline.jobs.code import shared_code
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.method import Method
from lexspec.pipeline.jobs.resolve import checksums_of
from lexspec.pipeline.jobs.saved.job import load_job
from lexspec.pipeline.runs.store_access import OUTPUTS, open_client
from lexspec.pipeline.runs.tracking import Store

_ID_LETTERS = 8  # in a run's folder name


def main(options: Namespace) -> None:
    (name,) = plain_arguments(options, 1, 1, "a RUN_ID, a run's folder, or an OUT.lexspec.json")
    job, command = _saved(name)
    job = _as_things_stand(job)
    if command == "run":
        run_here(job, options)
    elif options.output:
        fit_and_write(job, options, command)
    else:
        raise UsageError(f"{name} is the record of `lexspec {command}`, which needs -o")


def _saved(name: str) -> tuple[Job, str]:
    """Return the job of that run or record, and the command that ran it."""
    path = Path(name)
    if path.is_file():
        job = load_job(path)
        return job, json.loads(path.read_bytes())["command"] if path.suffix == ".json" else "run"
    folders = [path] if path.is_dir() else _folders_of(name)
    if len(folders) > 1:
        raise InputError(f"{name} fits several runs: {', '.join(f.name for f in folders[:3])}")
    if folders:
        return load_job(folders[0] / "config.yaml"), "run"
    return _from_mlflow(name), "run"


def _from_mlflow(run_id: str) -> Job:
    """Download the job of a run that has no folder here, such as another machine's."""
    Store("lexspec")  # creates a missing store, under its lock
    client, _ = open_client("lexspec")
    with TemporaryDirectory() as scratch:
        try:
            for name in ("result.json", "config.yaml"):
                client.download_artifacts(run_id, name, scratch)
        except Exception as error:  # each store has its own
            raise InputError(
                f"no run {run_id!r} under {OUTPUTS / 'runs'} or in MLflow; "
                "`lexspec results --each` lists them"
            ) from error
        return load_job(Path(scratch, "config.yaml"))


def _folders_of(name: str) -> list[Path]:
    return [
        folder
        for folder in (OUTPUTS / "runs").glob("*_*")
        if folder.name == name or folder.name.rpartition("_")[2].startswith(name[:_ID_LETTERS])
    ]


def _as_things_stand(job: Job) -> Job:
    """Return `job` with today's digests. Refuse changed data, and report changed code."""
    if is_on_hub(job.source):  # at the commit that ran
        job = replace(job, files=replace(job.files, vectors=job.inputs["vectors"]))
    present = checksums_of(job)
    for name, recorded in job.inputs.items():
        if recorded and present.get(name) != recorded:
            now = present.get(name, name)
            cause = "has changed" if ":" in now else f"is missing ({now})"
            raise InputError(f"the job's {name} {cause}; restore it, or use `lexspec run`")

    def current(method: Method) -> Method:
        if gone := sorted(method.settings().keys() - set(field_names(method.kind))):
            raise InputError(
                f"model={method.name} no longer has the job's settings {', '.join(gone)}, so the "
                "job cannot be repeated. Run its command again, or use the release that ran it"
            )
        return replace(method, code=method.present_code())

    now_job = replace(job, model=current(job.model), code=shared_code(), inputs=present, sweep=None)
    if (now_job.model.code, now_job.code) != (job.model.code, job.code):
        warn("the code is not that of the saved run, so the scores may differ")
    return replace(now_job, trainer=job.trainer and current(job.trainer))
