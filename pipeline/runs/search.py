"""Optuna search that survives being killed."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import optuna
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.messages import explain, is_fault, say
from lexspec.data.base.progress import progress_bar
from lexspec.pipeline.jobs.space import Space, distributions, holds
from lexspec.pipeline.runs.studies import Studies
from lexspec.pipeline.runs.tracking import Run

# Given settings, and a function that takes (epoch, score) and raises to prune.
Objective: TypeAlias = Callable[[dict[str, Any], Callable[[int, float], None]], float]

_STATUS = {TrialState.COMPLETE: "FINISHED", TrialState.PRUNED: "KILLED", TrialState.FAIL: "FAILED"}
_SAME_SCORE = 0.02  # of 100; threads and libraries change the last digits


@dataclass(frozen=True)
class Found:
    """A study's name, and its finished trials within the budget, of this run or of earlier ones."""

    name: str
    trials: list[FrozenTrial]

    @property
    def best(self) -> FrozenTrial:
        complete = [trial for trial in self.trials if trial.state == TrialState.COMPLETE]
        if not complete:
            last = self.trials[-1].user_attrs.get("error")
            raise InputError(f"every trial failed, the last with: {last}")
        return max(complete, key=lambda trial: trial.value or 0.0)


@dataclass(frozen=True, kw_only=True)
class Search:
    """A study has one owner at a time, who holds its lock. So a trial that is found RUNNING was
    cut off: it is marked as such and tried again, and does not count toward `trials`."""

    study_name: str
    sampler: str
    trials: int
    seed: int
    space: Space
    first_trial: Mapping[str, Any]
    storage: str | None = None
    earlier_names: Sequence[str] = ()  # what earlier releases called the same study, newest first
    fresh: bool = False

    def best(self, objective: Objective, run: Run) -> FrozenTrial:
        return self.carry_out(objective, run).best

    def carry_out(self, objective: Objective, run: Run) -> Found:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        if self.sampler == "gp":
            import_extra("torch", "torch")
        studies = Studies(self.storage)
        with studies.owning(self.study_name):
            name = studies.generation(self.study_name, fresh=self.fresh)
            inherited = [] if studies.exists(name) else self._inherited(studies, objective)
            study = studies.open(name)
            study.add_trials(inherited)
            finished = self._recover(study, run)
            if finished:
                say(f"{name}: {finished} trials are already done; fresh=true starts anew")
            with progress_bar("search", max(self.trials - finished, 0)) as advance:
                for position in range(finished, self.trials):
                    trial = self._try(study, objective, position)
                    self._log(name, trial, run)
                    advance(1, "" if trial.value is None else f"last {trial.value:.2f}")
            found = Found(name, _finished(study)[: self.trials])
        _ = found.best  # raises if there is none
        return found

    def _inherited(self, studies: Studies, objective: Objective) -> list[FrozenTrial]:
        """Return an earlier release's trials, if today's code gives the best the same score."""
        earlier = next(filter(studies.exists, self.earlier_names), None)
        if self.fresh or earlier is None:
            return []
        earlier = studies.generation(earlier, fresh=False)
        trials = _finished(studies.open(earlier))
        if not any(trial.state == TrialState.COMPLETE for trial in trials):
            return []
        best = Found(earlier, trials).best
        again = objective(best.params, lambda epoch, value: None)
        if math.isclose(again, best.value or 0.0, abs_tol=_SAME_SCORE):
            return trials
        say(f"{earlier} scored {best.value:.2f}, and now {again:.2f}: searching anew")
        return []

    def _recover(self, study: optuna.Study, run: Run) -> int:
        """Tidy up after an earlier owner, and return how many trials are finished."""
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
        return self._log_missing(study.study_name, finished, run)

    def _log_missing(self, name: str, finished: list[FrozenTrial], run: Run) -> int:
        """A kill can fall between Optuna's record of a trial and MLflow's."""
        if finished:
            runs = run.store.find(f"tags.study = '{name}'")
            logged = {(found.data.tags["trial"], found.info.status) for found in runs}
            for trial in finished:
                if (str(trial.number), _STATUS[trial.state]) not in logged:
                    self._log(name, trial, run)
        return len(finished)

    def _try(self, study: optuna.Study, objective: Objective, position: int) -> FrozenTrial:
        # Seeded by position, so that a resumed study makes the draws of an unbroken one.
        seed = int(np.random.SeedSequence([self.seed, position]).generate_state(1)[0])
        samplers = optuna.samplers
        kind = {
            "gp": samplers.GPSampler,
            "tpe": samplers.TPESampler,
            "random": samplers.RandomSampler,
        }
        with warnings.catch_warnings(action="ignore"):  # of experimental features and of GP fits
            study.sampler = kind[self.sampler](seed=seed)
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

    def _log(self, name: str, trial: FrozenTrial, run: Run) -> None:
        assert trial.datetime_start is not None and trial.datetime_complete is not None
        started, ended = trial.datetime_start.timestamp(), trial.datetime_complete.timestamp()
        tags = {
            "study": name,
            "trial": str(trial.number),
            "state": trial.state.name.lower(),
        }
        child = run.child(f"trial {trial.number}", tags, started)
        child.log({"model": trial.params}, {"development": trial.value})
        child.end(_STATUS[trial.state], error=trial.user_attrs.get("error", ""), ended=ended)


def _finished(study: optuna.Study) -> list[FrozenTrial]:
    """A trial that failed by itself has an error; one that was cut off has none."""
    ended = study.get_trials(deepcopy=False, states=list(_STATUS))
    return [
        trial for trial in ended if trial.state != TrialState.FAIL or "error" in trial.user_attrs
    ]
