"""Logging through MLflow's own client, which reaches any store."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexspec.pipeline.runs.tracking.batch import CONTEXT_TAG, NAME_TAG, Batch, DataSet, FoundRun

_MOST_RUNS = 50_000  # MLflow's limit for one answer


@dataclass(frozen=True)
class ClientWriter:
    client: Any
    experiment_id: str

    def create(self, started: float, batch: Batch) -> str:
        tags = batch.flat_tags()
        run = self.client.create_run(self.experiment_id, int(1000 * started), tags, tags[NAME_TAG])
        self._write(run.info.run_id, batch, tags={})
        return str(run.info.run_id)

    def update(self, run_id: str, batch: Batch) -> None:
        self._write(run_id, batch, batch.flat_tags())

    def _write(self, run_id: str, batch: Batch, tags: dict[str, str]) -> None:
        from mlflow.entities import Metric, Param, RunTag

        self.client.log_batch(
            run_id,
            [
                Metric(*item, batch.milliseconds, batch.step)
                for item in batch.flat_metrics().items()
            ],
            [Param(*item) for item in batch.flat_params().items()],
            [RunTag(*item) for item in tags.items()],
        )
        if batch.data:
            self.client.log_inputs(run_id, [_as_input(data) for data in batch.data])
        if batch.status:
            self.client.set_terminated(run_id, batch.status, batch.milliseconds)

    def flush(self) -> None:
        """The client holds nothing back."""

    def add_file(self, run_id: str, path: Path) -> None:
        if path.is_dir():
            self.client.log_artifacts(run_id, str(path), path.name)
        else:
            self.client.log_artifact(run_id, str(path))

    def find(self, tag: str, value: str, *, everywhere: bool) -> list[FoundRun]:
        experiments = [self.experiment_id]
        if everywhere:
            experiments = [found.experiment_id for found in self.client.search_experiments()]
        runs = self.client.search_runs(experiments, has_tag(tag, value), max_results=_MOST_RUNS)
        return [FoundRun(run.info.run_id, run.info.status, run.data.tags) for run in runs]


def has_tag(tag: str, value: str) -> str:
    """Return MLflow's filter for the runs whose `tag` has that `value`."""
    quote = '"' if "'" in value else "'"
    return f"tags.`{tag}` = {quote}{value}{quote}"


def _as_input(data: DataSet) -> Any:
    from mlflow.entities import Dataset, DatasetInput, InputTag

    described = Dataset(data.name, data.digest, data.source_type, data.source, None, data.profile)
    return DatasetInput(described, [InputTag(CONTEXT_TAG, data.context)])
