"""A sentence encoder, which a teacher teaches the lexicon."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from lexspec.data import Encoder, InputError, Lexicon
from lexspec.data.base.devices import torch_device
from lexspec.data.base.errors import UsageError
from lexspec.data.downloads.catalog import cache_dir
from lexspec.data.encoders import encoder_kind, kind_of, load_encoder
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.loading import merged
from lexspec.evaluation.texts.drift import Drift, drift
from lexspec.models.protocols import Supervision, Teacher
from lexspec.pipeline.fit.checkpoints import checkpoint_path
from lexspec.pipeline.fit.constraints import Parts
from lexspec.pipeline.fit.inputs.base import InMemory, Input
from lexspec.pipeline.fit.output import Output, is_vector_file
from lexspec.pipeline.jobs.job import Job


def held_kind(job: Job, given: InMemory) -> str:
    """Return whether the data of `job` is `words`, a `static` model or a `transformer`."""
    if given.data is not None:
        return kind_of(given.data)
    if job.trainer:
        return "words"
    return encoder_kind(job.source, whole=job.model.input_kind == "encoder")


def wrong_kind(job: Job, kind: str) -> InputError:
    held = "word vectors" if kind == "words" else f"a {kind} model"
    return InputError(
        f"model={job.model.name} does not take {held}; leave it out to get one that does"
    )


@dataclass(frozen=True)
class EncoderInput(Input):
    """An encoder takes any text, so its `words` are all of the lexicon's `terms`.
    `keep` holds the user's documents, whose vectors should stay."""

    encoder: Encoder
    terms: list[str]
    keep: Sequence[str] | None

    @classmethod
    def check(cls, job: Job, given: InMemory) -> None:
        kind = held_kind(job, given)
        if kind not in (job.model.takes or ("static", "transformer")):
            raise wrong_kind(job, kind)
        for flag in ("limit", "add_missing", "keep_lengths"):
            if getattr(job.files, flag):
                raise InputError(
                    f"--{flag.replace('_', '-')} is for word vectors, not model={job.model.name}. "
                    "To change a static model's tokens as words, name a method for words in model="
                )

    @classmethod
    def output(cls, job: Job, path: str, format: str | None) -> Output:
        kind = encoder_kind(job.source, whole=True)
        if format not in (None, kind) or is_vector_file(Path(path)):
            raise UsageError(
                f"model={job.model.name} writes a {kind} model: give -o a folder. "
                "To write a static model's tokens as words, name a method for words in model="
            )
        return Output.for_model(path, job.source, kind)

    @classmethod
    def load(cls, job: Job, given: InMemory, parts: Parts) -> Self:
        if job.device != "cpu":
            torch_device(job.device)  # raises if there is no GPU
        keep = list(given.keep or ())
        if (files := job.files).keep:
            keep += read_documents(files.keep, files.encoding, text_field=files.text_field).texts
        encoder = load_encoder(job.source, device=job.device) if given.data is None else given.data
        return cls(job, given, encoder, merged(parts).words, keep or None)

    @property
    def words(self) -> list[str]:
        return self.terms

    @property
    def reference(self) -> Encoder:
        return self.encoder

    def checkpoint(self, model: Any, lexicon: Lexicon) -> Path | None:
        inputs = sorted(item for item in self.job.inputs.items() if "benchmark" not in item[0])
        if text_field := self.job.files.text_field:
            inputs.append(("text_field", text_field))
        if self.given.data is not None:  # it has no checksum, so a few of its vectors stand in
            sample = repr((self.encoder.encode(self.terms[:8]).round(4).tolist(), self.keep))
            inputs.append(("encoder", hashlib.sha256(sample.encode()).hexdigest()))
        data = (inputs, lexicon.fingerprint)
        return checkpoint_path(cache_dir() / "checkpoints", self.job.model, model, data)

    def fit(self, model: Teacher, lexicon: Lexicon, supervision: Supervision) -> Any:
        return model.teach(self.encoder, lexicon, self.keep, supervision)

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        self.encoder.encode(self.terms[:1])

    def drift(self, result: Any) -> Drift:
        return drift(self.encoder, result, self.keep)

    def write(self, result: Any, output: Output, facts: Mapping[str, Any]) -> dict[str, Any]:
        return output.write_model(result.save, self.job.inputs, **facts)
