"""Optuna search that survives being killed."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import optuna
from filelock import FileLock
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend
from optuna.trial import FrozenTrial, TrialState

from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.progress import progress_bar
from lexspec.pipeline.runs.space import Space, distributions, holds
from lexspec.pipeline.runs.tracking import OUTPUTS, Run, without_password
from lexspec.pipeline.terminal import explain, say

FORMAT_VERSION = 1

# Given settings, and a function that takes (epoch, score) and raises to prune.
Objective: TypeAlias = Callable[[dict[str, Any], Callable[[int, float], None]], float]

_STATUS = {TrialState.COMPLETE: "FINISHED", TrialState.PRUNED: "KILLED", TrialState.FAIL: "FAILED"}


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

    def best(self, objective: Objective, run: Run) -> FrozenTrial:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        if self.sampler == "gp":
            import_extra("torch", "torch")
        (OUTPUTS / "studies").mkdir(parents=True, exist_ok=True)
        with FileLock(OUTPUTS / "studies" / f"{self.study_name}.lock"):
            study = self._open()
            finished = self._recover(study, run)
            if finished:
                say(f"{self.study_name}: {finished} trials are already done")
            with progress_bar("search", max(self.trials - finished, 0)) as advance:
                for position in range(finished, self.trials):
                    trial = self._try(study, objective, position)
                    self._log(trial, run)
                    advance(1, "" if trial.value is None else f"last {trial.value:.2f}")
            trials = _finished(study)[: self.trials]
        complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
        if not complete:
            raise InputError(
                f"every trial failed, the last with: {trials[-1].user_attrs.get('error')}"
            )
        return max(complete, key=lambda trial: trial.value or 0.0)

    def _open(self) -> optuna.Study:
        storage: Any = self.storage
        if storage is None:
            path = OUTPUTS / "studies" / f"{self.study_name}.journal"
            if path.exists():  # a kill can leave half a line
                with path.open("rb+") as journal:
                    journal.truncate(journal.read().rfind(b"\n") + 1)
            storage = JournalStorage(JournalFileBackend(str(path), lock_obj=_AlreadyLocked()))
        try:
            with FileLock(OUTPUTS / ".store.lock"):  # the first use creates the tables
                study = optuna.create_study(
                    storage=storage,
                    study_name=self.study_name,
                    direction="maximize",
                    pruner=optuna.pruners.MedianPruner(n_startup_trials=3),
                    load_if_exists=True,
                )
        except Exception as error:  # each database driver has its own
            cause = str(error).strip().split("\n")[0]
            raise InputError(
                without_password(f"cannot open the study in {self.storage or path}: {cause}")
            ) from error
        if "lexspec_version" not in study.user_attrs:
            study.set_user_attr("lexspec_version", FORMAT_VERSION)
        return study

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
        return self._log_missing(finished, run)

    def _log_missing(self, finished: list[FrozenTrial], run: Run) -> int:
        """A kill can fall between Optuna's record of a trial and MLflow's."""
        if finished:
            runs = run.store.find(f"tags.study = '{self.study_name}'")
            logged = {(found.data.tags["trial"], found.info.status) for found in runs}
            for trial in finished:
                if (str(trial.number), _STATUS[trial.state]) not in logged:
                    self._log(trial, run)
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
            say(f"trial {trial.number} failed: {explain(error)}")
            trial.set_user_attr("error", explain(error))
            study.tell(trial, state=TrialState.FAIL)
        return study.get_trials(deepcopy=False)[trial.number]

    def _log(self, trial: FrozenTrial, run: Run) -> None:
        assert trial.datetime_start is not None and trial.datetime_complete is not None
        started, ended = trial.datetime_start.timestamp(), trial.datetime_complete.timestamp()
        tags = {
            "study": self.study_name,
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


class _AlreadyLocked(optuna.storages.journal._file.BaseJournalFileLock):
    """The study's lock covers its journal. Optuna's own would outlive a killed process."""

    def acquire(self) -> bool:
        return True

    def release(self) -> None:
        pass
