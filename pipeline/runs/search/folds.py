"""From a prepared job to the search of one of its task's folds."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import psutil

from lexspec.data import Encoder
from lexspec.data.base.errors import warn
from lexspec.data.base.memory import available_memory
from lexspec.data.base.messages import quietly, say
from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.models.protocols import Epoch
from lexspec.pipeline.fit.steps import Prepared, fit_trial, prepare
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.names import version1_digest, version2_digest
from lexspec.pipeline.render.study import front_table, save_front, save_study
from lexspec.pipeline.runs.search.engine import Found, Log, Objective, Search
from lexspec.pipeline.runs.search.importance import importances
from lexspec.pipeline.runs.search.objectives import Objectives
from lexspec.pipeline.runs.search.team import LAUNCH
from lexspec.pipeline.runs.workers import Crew, Worker, WorkerError

# A study does not depend on these, so a larger budget continues the same one.
_NOT_IN_STUDY = (
    *("search.trials", "search.timeout", "search.jobs", "search.limits"),
    *("task.trials", "task.reported"),
    *("baseline", "warm_up", "timed_fits"),
)
# With several objectives, these only choose among the trials.
_ONLY_IN_THE_CHOICE = ("task.development", "task.weights")
_SHOWN_OF_THE_FRONT = 10


def search_fold(prepared: Prepared, fold: int, log: Log, folder: Path) -> Found:
    """Search that `fold`, tell `log` of each trial, and save tables and plots in `folder`."""
    job = prepared.job
    job.task.check_development()
    team = LAUNCH.get() or uuid.uuid4().hex
    with _helpers_here(job, fold, team):
        found = _search(prepared, fold, team).carry_out(_objective(prepared, fold), log)
    suffix = f"-fold{fold}" if job.task.folds > 1 else ""
    shares = importances(found.trials, found.objectives)
    save_study(found.trials, found.objectives, shares, folder, suffix)
    if len(found.objectives.names) > 1:
        save_front(found.trials, found.objectives, folder, suffix)
        say(front_table(found.front[:_SHOWN_OF_THE_FRONT], found.objectives).terminal())
        say(f"the whole Pareto front is in {folder / f'pareto{suffix}.csv'}")
    if missed := found.objectives.shortfall(found.best):
        warn(f"no trial meets search.limits; the nearest misses them by {missed:.1f} points")
    return found


def help_search(job: Job, team: str, folds: Sequence[int]) -> None:
    """Run trials of those `folds` for the `team` whose leader has the same `job`."""
    with quietly():  # the leader reports on the same data
        prepared = prepare(job)
    for fold in folds:
        _search(prepared, fold, team).help(_objective(prepared, fold))


@contextmanager
def _helpers_here(job: Job, fold: int, team: str) -> Iterator[None]:
    """Divide this machine's threads between `search.jobs` processes, unless a launcher has started
    the helpers elsewhere. With too few cores or too little memory for that many, the same trials
    run in fewer."""
    # A helper loads what this process has, and a trial may take as much again.
    by_memory = 1 + available_memory()[0] // (2 * psutil.Process().memory_info().rss)
    wanted = 1 if LAUNCH.get() else job.search.jobs
    processes = min(wanted, thread_count(), by_memory)
    if processes < wanted:
        say(f"search.jobs={wanted}: the cores and the free memory allow {processes} at once")
    threads = thread_count() // processes
    failures: list[WorkerError] = []

    def drive(worker: Worker) -> None:
        try:
            worker.call(partial(help_search, job, team, [fold]))
        except WorkerError as error:
            failures.append(error)

    with Crew(processes - 1, threads, drive), limit_threads(threads):
        yield
        for error in failures:
            say(f"one of the search.jobs stopped early, and the others took its trials: {error}")


def _search(prepared: Prepared, fold: int, team: str) -> Search:
    job, words = prepared.job, prepared.input.words
    # The reported sets decide which pairs are flipped or removed.
    edited = prepared.lexicon.fingerprint if job.disjoint or job.perturbation.name != "none" else ""
    if len(job.search.objectives) > 1:
        means = [weights for weights in _member_weights(job).values() if len(weights) > 1]
        without = _NOT_IN_STUDY + _ONLY_IN_THE_CHOICE
        digests = [job.digest(fold, words, edited, means, without=without)]
    else:
        digests = [job.digest(fold, words, edited, without=_NOT_IN_STUDY)]
        if not any(override.startswith("search.sampler") for override in job.overrides):
            digests.append(version2_digest(job, fold, words, edited, without=_NOT_IN_STUDY))
            digests.append(version1_digest(job, fold, words))
    name, *earlier = (f"{job.model.name}-{job.task.name}-{digest}" for digest in digests)
    return Search(
        study_name=name,
        earlier_names=earlier,
        config=job.search,
        seed=job.seed,
        space=job.space,
        first_trial=job.settings(fold),
        objectives=_objectives(job),
        config_dir=job.files.config_dir,
        fresh=job.fresh,
        team=team,
    )


def _member_weights(job: Job) -> dict[str, dict[str, float]]:
    """Return the benchmarks of each objective, with their weights in the job's task."""
    weights = job.task.development_weights
    members = job.search.members
    return {goal: {name: weights[name] for name in members[goal]} for goal in members}


def _objectives(job: Job) -> Objectives:
    if not job.search.objectives:
        return Objectives()
    members = _member_weights(job)
    weights = {goal: sum(members[goal].values()) for goal in job.search.objectives}
    return Objectives(weights, job.search.limits)


def _objective(prepared: Prepared, fold: int) -> Objective:
    job, source = prepared.job, prepared.input
    context = (fold, source.reference, prepared.lexicon)
    members = [_member_weights(job)[goal] for goal in job.search.objectives]

    def values_of(result: Encoder) -> Sequence[float]:
        if not job.search.objectives:
            return [job.task.objective(result, *context)]
        scores = job.task.development_scores(result, *context)
        return [fmean([scores[name] for name in each], list(each.values())) for each in members]

    def objective(settings: dict[str, Any], report: Callable[[int, float], None]) -> Any:
        def on_epoch(epoch: Epoch) -> None:
            can_prune = job.search.pruner and len(job.search.objectives) < 2
            if can_prune and epoch.total / 3 <= epoch.number < epoch.total:  # earlier is noise
                report(epoch.number, values_of(source.as_scored(epoch.vectors()))[0])

        return values_of(fit_trial(prepared, job.build_model(settings, fold), on_epoch))

    return objective
