"""What MLflow is told of sweeps, jobs, stages and trials."""

from lexspec.pipeline.runs.tracking.batch import Batch
from lexspec.pipeline.runs.tracking.store import Run, Store

__all__ = ["Batch", "Run", "Store"]
