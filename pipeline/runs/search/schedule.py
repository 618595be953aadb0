"""The order in which a study's trials are chosen, run and recorded, by any number of processes.

With a `width` of n, trial k is chosen as soon as trial k - n is recorded, and results are recorded
in order. So each choice sees the same results however long the trials take, however many
processes there are, and whenever one of them is killed. The study holds the whole state: a result
that comes early waits in its trial's attributes.
"""

import copy
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

import optuna
from filelock import FileLock, Timeout
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.errors import InputError
from lexspec.pipeline.runs.search.studies import lock_path


@dataclass(kw_only=True)
class Outcome:
    """What came of a trial. It has `values`, an `error`, or neither if it was pruned."""

    values: list[float] | None = None
    error: str | None = None
    started: float = field(default_factory=time.time)
    ended: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """`exclusive` keeps other processes away from the study. `sampler_at` gives the sampler for a
    position. No trial is chosen past the `budget`, or after the `deadline`."""

    study: optuna.Study
    exclusive: Callable[[], AbstractContextManager[None]]
    distributions: Mapping[str, Any]
    first_trial: Mapping[str, Any]
    sampler_at: Callable[[int], Any]
    width: int
    budget: int
    deadline: float

    def finished(self) -> list[FrozenTrial]:
        with self.exclusive():
            return finished_trials(self.study)[: self.budget]

    @contextmanager
    def next_trial(self) -> Iterator[FrozenTrial | None]:
        """Yield a trial that this process alone holds until the block ends, or None if none is
        left. Wait while others hold the rest, since one of them may die."""
        waited = 0.0
        while True:
            with self.exclusive():
                running = self._advance()
                claim = self._claim(running)
            if claim or not running:
                break
            pause = min(0.005 + waited / 10, 1)
            time.sleep(pause)
            waited += pause
        try:
            yield claim[0] if claim else None
        finally:
            if claim:
                with self.exclusive():
                    claim[1].release()
                    lock_path(self.study.study_name, claim[0].number).unlink(missing_ok=True)

    def _claim(self, running: list[FrozenTrial]) -> tuple[FrozenTrial, FileLock] | None:
        """The system frees a lock however its process dies, and then the trial is run again."""
        for trial in running:
            if "outcome" not in trial.user_attrs:
                lock = FileLock(lock_path(self.study.study_name, trial.number), timeout=0)
                try:
                    lock.acquire()
                except Timeout:
                    continue
                return trial, lock
        return None

    def _advance(self) -> list[FrozenTrial]:
        """Choose and record trials while that is due, and return those that are unfinished."""
        while True:
            running = self.study.get_trials(deepcopy=False, states=[TrialState.RUNNING])
            done = len(finished_trials(self.study))
            if running and running[-1].params.keys() != self.distributions.keys():
                self.study.tell(running[-1].number, state=TrialState.FAIL)  # killed when chosen
            elif len(running) < self.width and self._may_choose(done + len(running)):
                self._choose(done + len(running))
            elif running and "outcome" in running[0].user_attrs:
                self._record(running[0])
            else:
                return running[: max(self.budget - done, 0)]

    def _may_choose(self, position: int) -> bool:
        in_time = position == 0 or time.time() < self.deadline
        return position < self.budget and in_time and "exhausted" not in self.study.user_attrs

    def _choose(self, position: int) -> None:
        if position == 0 and not self.study.get_trials(deepcopy=False, states=[TrialState.WAITING]):
            self.study.enqueue_trial(dict(self.first_trial))
        self.study.sampler = self.sampler_at(position)
        try:
            with warnings.catch_warnings(action="ignore"):  # of experimental features and GP fits
                self.study.ask(dict(self.distributions))
        except (ValueError, ImportError) as error:
            raise InputError(f"search.sampler cannot choose a trial: {error}") from error

    def _record(self, trial: FrozenTrial) -> None:
        outcome = Outcome(**trial.user_attrs["outcome"])
        # A sampler calls this when it has tried its whole grid.
        vars(self.study)["stop"] = lambda: self.study.set_user_attr("exhausted", True)
        if outcome.values is not None:
            self.study.tell(trial.number, outcome.values)
        else:
            state = TrialState.FAIL if outcome.error else TrialState.PRUNED
            self.study.tell(trial.number, state=state)

    def prunable_copy(self, trial: FrozenTrial) -> optuna.Trial:
        """Return `trial` in a study of its own, with the results that its choice could see."""
        with self.exclusive():
            earlier = self.study.get_trials(deepcopy=False)[: trial.number]
        counted = [each.number for each in earlier if not _was_cut_off(each)]
        hidden = counted[max(len(counted) - self.width + 1, 0) :]
        own = optuna.create_study(
            study_name=self.study.study_name,
            pruner=self.study.pruner,
            direction=self.study.direction,
        )
        own.add_trials(
            each
            if each.state.is_finished() and each.number not in hidden
            else optuna.create_trial(state=TrialState.FAIL)
            for each in earlier
        )
        return own.ask()

    def hand_in(self, trial: FrozenTrial, outcome: Outcome, pruned_as: optuna.Trial | None) -> None:
        """Store the `outcome` of `trial`, and what its `prunable_copy` was told."""
        storage, key = self.study._storage, trial._trial_id
        with self.exclusive():
            if pruned_as:
                reported = pruned_as.study.get_trials(deepcopy=False)[-1]
                for epoch, value in reported.intermediate_values.items():
                    storage.set_trial_intermediate_value(key, epoch, value)
                for name, note in reported.system_attrs.items():  # the pruner's own
                    storage.set_trial_system_attr(key, name, note)
            if outcome.error:
                storage.set_trial_user_attr(key, "error", outcome.error)
            storage.set_trial_user_attr(key, "outcome", asdict(outcome))


def _was_cut_off(trial: FrozenTrial) -> bool:
    """A trial that failed by itself has an error."""
    return trial.state == TrialState.FAIL and "error" not in trial.user_attrs


def finished_trials(study: optuna.Study) -> list[FrozenTrial]:
    trials = study.get_trials(deepcopy=False)
    return [trial for trial in trials if trial.state.is_finished() and not _was_cut_off(trial)]


def as_it_ran(trial: FrozenTrial) -> FrozenTrial:
    """Return `trial` with the times of its work. Optuna's own include the waits around that."""
    timed = copy.copy(trial)
    if outcome := trial.user_attrs.get("outcome"):
        timed.datetime_start = datetime.fromtimestamp(outcome["started"])
        timed.datetime_complete = datetime.fromtimestamp(outcome["ended"])
    return timed
