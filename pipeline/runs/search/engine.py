"""Optuna search that survives being killed."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

import numpy as np
import optuna
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.messages import explain, is_fault, say
from lexspec.data.base.progress import progress_bar
from lexspec.pipeline.jobs.groups import SearchConfig
from lexspec.pipeline.jobs.space import Space, distributions, holds
from lexspec.pipeline.runs.search.objectives import Objectives
from lexspec.pipeline.runs.search.samplers import pruner_for, sampler_for
from lexspec.pipeline.runs.search.studies import Studies

# Given settings, and a function that takes (epoch, score) and raises to prune.
Objective: TypeAlias = Callable[
    [dict[str, Any], Callable[[int, float], None]], float | Sequence[float]
]

_ENDED = (TrialState.COMPLETE, TrialState.PRUNED, TrialState.FAIL)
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
    """A study has one owner at a time, who holds its lock. So a trial that is found RUNNING was
    cut off: it is marked as such and tried again, and does not count toward `trials`."""

    study_name: str
    config: SearchConfig
    seed: int
    space: Space
    first_trial: Mapping[str, Any]
    objectives: Objectives = field(default_factory=Objectives)
    config_dir: str | None = None
    earlier_names: Sequence[str] = ()  # what earlier releases called the same study, newest first
    fresh: bool = False

    def carry_out(self, objective: Objective, log: Log) -> Found:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        budget = self.config.trials or 0
        self._sampler(0)  # a mistake in the search's file shows before anything is stored
        pruner = pruner_for(self.config.pruner, self.config_dir)
        studies = Studies(self.config.storage, self.objectives.directions)
        with studies.owning(self.study_name):
            name = studies.generation(self.study_name, fresh=self.fresh)
            inherited = [] if studies.exists(name) else self._inherited(studies, objective)
            study = studies.open(name)
            study.pruner = pruner
            study.add_trials(inherited)
            finished = self._recover(study)
            if finished:
                log.add_missing(name, finished, self.objectives)
                say(f"{name}: {len(finished)} trials are already done; fresh=true starts anew")
            with progress_bar("search", max(budget - len(finished), 0)) as advance:
                for position in range(len(finished), budget):
                    trial = self._try(study, objective, position)
                    log.add(name, trial, self.objectives)
                    last = self.objectives.development(trial)
                    advance(1, "" if last is None else f"last {last:.2f}")
            trials = _finished(study)[:budget]
        return Found(name, trials, self.objectives, self.objectives.front(trials))

    def _sampler(self, position: int) -> Any:
        return sampler_for(self.config.sampler or {}, self.config_dir, self.seed, position)

    def _inherited(self, studies: Studies, objective: Objective) -> list[FrozenTrial]:
        """Return an earlier release's trials, if today's code gives the best the same score."""
        earlier = next(filter(studies.exists, self.earlier_names), None)
        if self.fresh or earlier is None:
            return []
        earlier = studies.generation(earlier, fresh=False)
        trials = _finished(studies.open(earlier))
        if not any(trial.state == TrialState.COMPLETE for trial in trials):
            return []
        best = self.objectives.front(trials)[0]
        again = np.ravel(objective(best.params, lambda epoch, value: None))[0]
        if abs(again - best.values[0]) <= _SAME_SCORE:
            return trials
        say(f"{earlier} scored {best.value:.2f}, and now {again:.2f}: searching anew")
        return []

    def _recover(self, study: optuna.Study) -> list[FrozenTrial]:
        """Tidy up after an earlier owner, and return the finished trials."""
        for trial in study.get_trials(deepcopy=False, states=[TrialState.RUNNING]):
            study.tell(trial.number, state=TrialState.FAIL)
        trials, finished = study.get_trials(deepcopy=False), _finished(study)
        cut_off = trials and trials[-1].state == TrialState.FAIL and trials[-1] not in finished
        if cut_off and trials[-1].params.keys() == self.space.keys():
            study.enqueue_trial(trials[-1].params)
        elif not finished and not study.get_trials(deepcopy=False, states=[TrialState.WAITING]):
            start = self.first_trial.items()
            study.enqueue_trial(
                {k: v for k, v in start if k in self.space and holds(self.space[k], v)}
            )
        return finished

    def _try(self, study: optuna.Study, objective: Objective, position: int) -> FrozenTrial:
        with warnings.catch_warnings(action="ignore"):  # of experimental features and of GP fits
            study.sampler = self._sampler(position)
            trial = study.ask(distributions(self.space))

        def report(epoch: int, value: float) -> None:
            trial.report(value, epoch)
            if trial.should_prune():
                raise optuna.TrialPruned

        try:
            study.tell(trial, objective(trial.params, report))
        except optuna.TrialPruned:
            study.tell(trial, state=TrialState.PRUNED)
        except Exception as error:
            if is_fault(error):  # which says nothing of these settings, so they are tried again
                raise
            say(f"trial {trial.number} failed: {explain(error)}")
            trial.set_user_attr("error", explain(error))
            study.tell(trial, state=TrialState.FAIL)
        return study.get_trials(deepcopy=False)[trial.number]


def _finished(study: optuna.Study) -> list[FrozenTrial]:
    """A trial that failed by itself has an error; one that was cut off has none."""
    ended = study.get_trials(deepcopy=False, states=_ENDED)
    return [
        trial for trial in ended if trial.state != TrialState.FAIL or "error" in trial.user_attrs
    ]
