"""A search's trials in MLflow, each as a run under its job's."""

from collections.abc import Sequence
from dataclasses import dataclass

from optuna.trial import FrozenTrial, TrialState

from lexspec.pipeline.runs.search.objectives import Objectives
from lexspec.pipeline.runs.tracking import Run

_STATUS = {TrialState.COMPLETE: "FINISHED", TrialState.PRUNED: "KILLED", TrialState.FAIL: "FAILED"}


@dataclass(frozen=True)
class TrialLog:
    run: Run

    def add_missing(
        self, study: str, trials: Sequence[FrozenTrial], objectives: Objectives
    ) -> None:
        """Log those of an earlier run's `trials` that MLflow lacks. A kill can fall between
        Optuna's record of a trial and MLflow's."""
        runs = self.run.store.find(f"tags.study = '{study}'")
        logged = {(found.data.tags["trial"], found.info.status) for found in runs}
        for trial in trials:
            if (str(trial.number), _STATUS[trial.state]) not in logged:
                self.add(study, trial, objectives)

    def add(self, study: str, trial: FrozenTrial, objectives: Objectives) -> None:
        assert trial.datetime_start is not None and trial.datetime_complete is not None
        started, ended = trial.datetime_start.timestamp(), trial.datetime_complete.timestamp()
        tags = {"study": study, "trial": str(trial.number), "state": trial.state.name.lower()}
        child = self.run.child(f"trial {trial.number}", tags, started)
        metrics = {**objectives.scores(trial), "development": objectives.development(trial)}
        child.log({"model": trial.params}, metrics)
        child.end(_STATUS[trial.state], error=trial.user_attrs.get("error", ""), ended=ended)
