"""A sweep as a parent run, with its jobs under it and with its table and figure."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspec.data.base.errors import InputError, warn
from lexspec.data.base.messages import explain, say
from lexspec.pipeline.jobs.groups import GROUPS
from lexspec.pipeline.jobs.job import Job, values_of
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.runs.experiment import run_experiment
from lexspec.pipeline.runs.history import save_results
from lexspec.pipeline.runs.launch import Launcher, Outcome
from lexspec.pipeline.runs.tracking import Batch, Run, Store

_SWEEP_TAGS = {"kind": "sweep", "task": "sweep"}
_RESULT_FILES = ("results.csv", "results.md", "results.tex", "results.png")


@dataclass(frozen=True)
class _Parents:
    """What a worker must know to log a job under its sweep."""

    run_ids: Mapping[tuple[str, str], str]
    varied: Sequence[str]  # the keys whose values differ between the jobs

    def run_job(self, job: Job) -> Result:
        parent = self.run_ids[_sweep_of(job)]
        result = run_experiment(job, parent=parent, name=short_name(job, self.varied))
        say(f"{job.label}: done")
        return result


def _sweep_of(job: Job) -> tuple[str, str]:
    return job.mlflow_experiment, str(job.sweep)


def short_name(job: Job, varied: Sequence[str]) -> str:
    """Name `job` by its model and its `varied` keys, as in `hrswe3 syn_adv ratio=0.2 seed=1`."""
    last_parts = [key.rpartition(".")[2] for key in varied]
    typed, parts = values_of(job.overrides), [job.model.name]
    for key, last in zip(varied, last_parts, strict=True):
        if key == "model" or key not in typed:
            continue
        if key in GROUPS and typed[key] != "none":
            parts.append(typed[key])
        else:
            parts.append(f"{last if last_parts.count(last) == 1 else key}={typed[key]}")
    return " ".join(parts)


def run_sweep(launcher: Launcher, jobs: Sequence[Job]) -> list[Outcome[Result]]:
    """Run `jobs`, each under the parent run of its `sweep` tag."""
    typed = [values_of(job.overrides) for job in jobs]
    keys = dict.fromkeys(key for each in typed for key in each)
    values = {key: list(dict.fromkeys(each.get(key) for each in typed)) for key in keys}
    swept = {key: ",".join(filter(None, each)) for key, each in values.items()}
    with ExitStack() as stack:
        parents: dict[tuple[str, str], Run] = {}
        for (experiment, tag), job in {_sweep_of(job): job for job in jobs}.items():
            store = Store(experiment)
            stack.callback(store.close_dead_runs)  # of workers that were killed
            tags = {name: text for name, text in job.tags.items() if _shared(jobs, name)}
            run = stack.enter_context(store.run(f"sweep {tag}", tags | _SWEEP_TAGS))
            run.log(Batch(params={"swept": swept}))
            store.flush()
            parents[experiment, tag] = run
        varied = [key for key in keys if len(values[key]) > 1]
        run_ids = {sweep: run.id for sweep, run in parents.items()}
        outcomes = launcher.run(_Parents(run_ids, varied).run_job, jobs)
        for sweep, run in parents.items():
            _sum_up(
                run, [o for job, o in zip(jobs, outcomes, strict=True) if _sweep_of(job) == sweep]
            )
    return outcomes


def _shared(jobs: Sequence[Job], tag: str) -> bool:
    return len({job.tags.get(tag) for job in jobs}) == 1


def _sum_up(run: Run, outcomes: Sequence[Outcome[Result]]) -> None:
    results = [outcome.value for outcome in outcomes if outcome.value]
    failed = len(outcomes) - len(results)
    run.log(Batch(metrics={"count": {"jobs": len(outcomes), "failed": failed}}))
    if failed:
        run.error = f"{failed} of {len(outcomes)} jobs failed"
    for name in _RESULT_FILES if results else ():
        try:
            with TemporaryDirectory() as folder:
                save_results(results, Path(folder, name))
                run.log_files([Path(folder, name)])
        except (InputError, OSError) as error:  # the scores are still to be printed
            warn(f"the sweep's run has no {name}: {explain(error)}")
