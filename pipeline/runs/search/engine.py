"""Optuna search that survives being killed."""

import math
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeAlias

import numpy as np
import optuna
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.errors import InputError
from lexspec.data.base.messages import explain, is_fault, say
from lexspec.data.base.progress import progress_bar
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.jobs.space import Space, distributions, holds
from lexspec.pipeline.runs.search.objectives import Objectives
from lexspec.pipeline.runs.search.samplers import pruner_for, sampler_for
from lexspec.pipeline.runs.search.schedule import Outcome, Schedule, as_it_ran, finished_trials
from lexspec.pipeline.runs.search.studies import Studies

# Given settings, and a function that takes (epoch, score) and raises to prune.
Objective: TypeAlias = Callable[
    [dict[str, Any], Callable[[int, float], None]], float | Sequence[float]
]

_SAME_SCORE = 0.02  # of 100; threads and libraries change the last digits


class Log(Protocol):
    """Hears of each finished trial: of this run's one by one, and of earlier runs' together."""

    def add(self, study: str, trial: FrozenTrial, objectives: Objectives) -> None: ...

    def add_missing(
        self, study: str, trials: Sequence[FrozenTrial], objectives: Objectives
    ) -> None: ...


@dataclass(frozen=True)
class Found:
    """A study's finished trials within the budget, of this run or of earlier ones."""

    name: str
    trials: list[FrozenTrial]
    objectives: Objectives
    front: list[FrozenTrial]

    @property
    def best(self) -> FrozenTrial:
        return self.front[0]

    @property
    def development(self) -> float:
        return self.objectives.development(self.best) or 0.0


@dataclass(frozen=True, kw_only=True)
class Search:
    """One process leads a search and logs it, and others with the same `team` may help."""

    study_name: str
    config: SearchConfig
    seed: int
    space: Space
    first_trial: Mapping[str, Any]
    objectives: Objectives = field(default_factory=Objectives)
    config_dir: str | None = None
    earlier_names: Sequence[str] = ()  # what earlier releases called the same study, newest first
    fresh: bool = False
    team: str = field(default_factory=lambda: uuid.uuid4().hex)

    def carry_out(self, objective: Objective, log: Log) -> Found:
        with self._studies.leading(self.study_name):
            schedule = self._join(objective)
            name = schedule.study.study_name
            trials = [*map(as_it_ran, schedule.finished())]
            if trials:
                log.add_missing(name, trials, self.objectives)
                say(f"{name}: {len(trials)} trials are already done; fresh=true starts anew")
            with progress_bar("search", schedule.budget - len(trials)) as advance:
                more = True
                while more:
                    with schedule.next_trial() as claimed:
                        for trial in map(as_it_ran, schedule.finished()[len(trials) :]):
                            trials.append(trial)
                            log.add(name, trial, self.objectives)
                            last = self.objectives.development(trial)
                            advance(1, "" if last is None else f"last {last:.2f}")
                        more = _try(schedule, claimed, objective)
        if len(trials) < schedule.budget:
            is_late = time.time() >= schedule.deadline
            cause = "search.timeout has passed" if is_late else "the sampler has no more to try"
            say(f"the search ends after {len(trials)} of {schedule.budget} trials: {cause}")
        return Found(name, trials, self.objectives, self.objectives.front(trials))

    def help(self, objective: Objective) -> None:
        """Run trials until none is left. The result is the same with any number of helpers."""
        schedule = self._join(objective)
        more = True
        while more:
            with schedule.next_trial() as claimed:
                more = _try(schedule, claimed, objective)

    @property
    def _studies(self) -> Studies:
        return Studies(self.config.storage, self.objectives.directions)

    def _join(self, objective: Objective) -> Schedule:
        """The first of a team to arrive starts the clock, and begins a `fresh` study."""
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = self._sampler(0)  # a mistake in the search's file shows before anything is stored
        pruner = pruner_for(self.config.pruner, self.config_dir)
        studies = self._studies
        with studies.joining(self.study_name):
            name = studies.generation(self.study_name, fresh_for=self.team if self.fresh else None)
            inherited = [] if studies.exists(name) else self._inherited(studies, objective)
            with studies.exclusive(name):
                study = studies.open(name)
                study.add_trials(inherited)
                if study.user_attrs.get("team") != self.team:
                    study.set_user_attr("team_started", time.time())
                    study.set_user_attr("team", self.team)
                started = study.user_attrs["team_started"]
        study.sampler = sampler
        study.pruner = pruner
        usable = {
            key: value
            for key, value in self.first_trial.items()
            if key in self.space and holds(self.space[key], value)
        }
        return Schedule(
            study=study,
            exclusive=partial(studies.exclusive, name),
            distributions=distributions(self.space),
            first_trial=usable,
            sampler_at=self._sampler,
            width=self.config.jobs,
            budget=self.config.trials or 0,
            deadline=started + (self.config.timeout or math.inf),
        )

    def _sampler(self, position: int) -> Any:
        return sampler_for(self.config.sampler or {}, self.config_dir, self.seed, position)

    def _inherited(self, studies: Studies, objective: Objective) -> list[FrozenTrial]:
        """Return an earlier release's trials, if today's code gives the best the same score."""
        earlier = next(filter(studies.exists, self.earlier_names), None)
        if self.fresh or earlier is None:
            return []
        earlier = studies.generation(earlier)
        trials = finished_trials(studies.open(earlier))
        if not any(trial.state == TrialState.COMPLETE for trial in trials):
            return []
        best = self.objectives.front(trials)[0]
        again = np.ravel(objective(best.params, lambda epoch, value: None))[0]
        if abs(again - best.values[0]) <= _SAME_SCORE:
            return trials
        say(f"{earlier} scored {best.value:.2f}, and now {again:.2f}: searching anew")
        return []


def _try(schedule: Schedule, trial: FrozenTrial | None, objective: Objective) -> bool:
    """Run `trial` and hand in its outcome. Return whether there was one."""
    if trial is None:
        return False
    prunable: optuna.Trial | None = None

    def report(epoch: int, value: float) -> None:
        nonlocal prunable
        prunable = prunable or schedule.prunable_copy(trial)
        prunable.report(value, epoch)
        if prunable.should_prune():
            raise optuna.TrialPruned

    outcome = Outcome()
    try:
        values = np.ravel(objective(dict(trial.params), report))
        if np.isnan(values).any():
            raise InputError("its score is not a number")
        outcome.values = values.tolist()
    except optuna.TrialPruned:
        pass
    except Exception as error:
        if is_fault(error):  # which says nothing of these settings, so they are tried again
            raise
        outcome.error = explain(error)
        say(f"trial {trial.number} failed: {outcome.error}")
    outcome.ended = time.time()
    schedule.hand_in(trial, outcome, prunable)
    return True
