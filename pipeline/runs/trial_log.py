"""A search's trials in MLflow, each as a run under the search's."""

from collections.abc import Sequence
from dataclasses import dataclass

from optuna.trial import FrozenTrial, TrialState

from lexspec.pipeline.runs.search.objectives import Objectives
from lexspec.pipeline.runs.tracking.batch import NAME_TAG, Batch, Status
from lexspec.pipeline.runs.tracking.store import Run

_STATUS: dict[TrialState, Status] = {
    TrialState.COMPLETE: "FINISHED",
    TrialState.PRUNED: "KILLED",
    TrialState.FAIL: "FAILED",
}


@dataclass(frozen=True)
class TrialLog:
    run: Run

    def add_missing(
        self, study: str, trials: Sequence[FrozenTrial], objectives: Objectives
    ) -> None:
        """Log those of an earlier run's `trials` that MLflow lacks. A kill can fall between
        Optuna's record of a trial and MLflow's."""
        logged = {(run.tags["trial"], run.status) for run in self.run.store.find("study", study)}
        for trial in trials:
            if (str(trial.number), _STATUS[trial.state]) not in logged:
                self.add(study, trial, objectives)

    def add(self, study: str, trial: FrozenTrial, objectives: Objectives) -> None:
        assert trial.datetime_start is not None and trial.datetime_complete is not None
        tags = {"study": study, "trial": str(trial.number), "state": trial.state.name.lower()}
        if error := trial.user_attrs.get("error"):
            tags["error"] = error
        whole = Batch(
            params={"model": trial.params},
            metrics={**objectives.scores(trial), "development": objectives.development(trial)},
            tags={"kind": "trial", **tags},
            status=_STATUS[trial.state],
            time=trial.datetime_complete.timestamp(),
        )
        self.run.add_child(f"trial {trial.number}", trial.datetime_start.timestamp(), whole)

    def mark_best(self, study: str, number: int) -> None:
        """Mark the trial with that `number` as the winner, in place of any earlier one.
        Its run may lie under an earlier search of the same `study`."""
        store = self.run.store
        for run in store.find("study", study):
            name = f"trial {run.tags['trial']}"
            if run.tags["trial"] == str(number) and run.status == "FINISHED":
                store.update(run.id, Batch(tags={"best": "true", NAME_TAG: f"{name} (best)"}))
            elif run.tags.get("best") == "true":
                store.update(run.id, Batch(tags={"best": "false", NAME_TAG: name}))
