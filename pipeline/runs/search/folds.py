"""From a prepared job to the search of one of its task's folds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from lexspec.data import Encoder
from lexspec.data.base.errors import warn
from lexspec.data.base.messages import say
from lexspec.models.protocols import Epoch
from lexspec.pipeline.fit.steps import Prepared, fit_trial
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.saved.names import version1_digest, version2_digest
from lexspec.pipeline.render.study import front_table, save_front, save_study
from lexspec.pipeline.runs.search.engine import Found, Log, Objective, Search
from lexspec.pipeline.runs.search.objectives import Objectives

# A study does not depend on these, so a larger budget continues the same one.
_NOT_IN_STUDY = (
    *("search.trials", "search.limits", "task.trials", "task.reported"),
    *("baseline", "warm_up", "timed_fits"),
)
# With several objectives, these only choose among the trials.
_ONLY_IN_THE_CHOICE = ("task.development", "task.weights")
_SHOWN_OF_THE_FRONT = 10


def search_fold(prepared: Prepared, fold: int, log: Log, folder: Path) -> Found:
    """Search that `fold`, tell `log` of each trial, and save tables and plots in `folder`."""
    job = prepared.job
    job.task.check_development()
    found = _search(prepared, fold).carry_out(_objective(prepared, fold), log)
    suffix = f"-fold{fold}" if job.task.folds > 1 else ""
    save_study(found.trials, found.objectives, folder, suffix)
    if len(found.objectives.names) > 1:
        save_front(found.trials, found.objectives, folder, suffix)
        say(front_table(found.front[:_SHOWN_OF_THE_FRONT], found.objectives).terminal())
        say(f"the whole Pareto front is in {folder / f'pareto{suffix}.csv'}")
    if missed := found.objectives.shortfall(found.best):
        warn(f"no trial meets search.limits; the nearest misses them by {missed:.1f} points")
    return found


def _search(prepared: Prepared, fold: int) -> Search:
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

    def values_of(result: Encoder) -> Sequence[float]:
        if not job.search.objectives:
            return [job.task.objective(result, *context)]
        scores = job.task.development_scores(result, *context)
        members = (_member_weights(job)[goal] for goal in job.search.objectives)
        return [fmean([scores[name] for name in each], list(each.values())) for each in members]

    def objective(settings: dict[str, Any], report: Callable[[int, float], None]) -> Any:
        def on_epoch(epoch: Epoch) -> None:
            can_prune = job.search.pruner and len(job.search.objectives) < 2
            if can_prune and epoch.total / 3 <= epoch.number < epoch.total:  # earlier is noise
                report(epoch.number, values_of(source.as_scored(epoch.vectors()))[0])

        return values_of(fit_trial(prepared, job.build_model(settings, fold), on_epoch))

    return objective
