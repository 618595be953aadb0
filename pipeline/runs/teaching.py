"""Sentence encoders as what a job fits."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from lexspec.data import Encoder, Lexicon
from lexspec.data.downloads.catalog import cache_dir
from lexspec.data.encoders import load_encoder
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.loading import merged
from lexspec.evaluation.texts.drift import Drift, drift
from lexspec.models.kernels.backend import torch_device
from lexspec.models.protocols import Supervision
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.method import settings_of
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.supervised import Deliver, OnEpoch, checkpoint_name, supervised


@dataclass(frozen=True)
class Teaching:
    """`words` are the lexicon's terms, every one of which an encoder can take."""

    job: Job
    reference: Encoder
    words: list[str]

    @classmethod
    def of(cls, job: Job, parts: stages.Parts) -> "Teaching":
        if job.device != "cpu":
            torch_device(job.device)  # says so if there is no GPU
        return cls(job, load_encoder(job.source, device=job.device), merged(parts).words)

    @cached_property
    def keep(self) -> Sequence[str] | None:
        files = self.job.files
        found = [text for path in files.keep for text in read_documents(path, files.encoding).texts]
        return found or None

    def fit(
        self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch | None, deliver: Deliver | None = None
    ) -> Encoder:
        def teach(supervision: Supervision) -> Encoder:
            taught: Encoder = model.teach(self.reference, lexicon, self.keep, supervision)
            return taught

        job = self.job
        inputs = sorted(item for item in job.inputs.items() if "benchmark" not in item[0])
        name = checkpoint_name(settings_of(model), job.model.code, inputs, lexicon.fingerprint)
        (cache_dir() / "checkpoints").mkdir(parents=True, exist_ok=True)
        checkpoint = cache_dir() / "checkpoints" / name
        result: Encoder = supervised(teach, checkpoint, job.fresh, on_epoch, deliver)
        return result

    def drift(self, after: Encoder) -> Drift:
        return drift(self.reference, after, self.keep)

    def facts(self, after: Encoder) -> dict[str, float]:
        """The drift's figures, for a run's record."""
        figures = asdict(self.drift(after))
        return {name: value for name, value in figures.items() if not isinstance(value, str)}

    def trial(self, model: Any, lexicon: Lexicon, on_epoch: OnEpoch) -> Encoder:
        return self.fit(model, lexicon, on_epoch)

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        self.reference.encode(self.words[:1])

    def baseline(self, model: Any) -> Encoder:
        return self.reference

    def scored(self, fitted: Any) -> Encoder:
        encoder: Encoder = fitted
        return encoder
