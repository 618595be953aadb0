"""The cells of the encoders' leaderboard. A model, each of its scores and the input's document
vectors are saved one by one, since each can take a transformer minutes."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data import Encoder, Floats, Lexicon
from lexspec.data.base.errors import import_extra
from lexspec.data.base.messages import say
from lexspec.data.downloads.hub import locate_model
from lexspec.data.encoders import encoder_kind, load_encoder
from lexspec.data.encoders.roles import Role, unit_vectors
from lexspec.data.glossary.entries import listed_pairs
from lexspec.data.loading import merged
from lexspec.data.storage.files import atomic_path, write_text
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.task import score_all
from lexspec.evaluation.texts.drift import drift
from lexspec.evaluation.texts.linking import EveryName
from lexspec.models.encoders.pair_sampler import READS
from lexspec.pipeline.fit.constraints import read_lexicons
from lexspec.pipeline.fit.steps import fit, prepare
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.store_access import OUTPUTS
from lexspec.pipeline.runs.usage import measured

_FOLDER = OUTPUTS / "cells" / "encoders"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _saved(path: Path, fresh: bool, compute: Callable[[], Any]) -> Any:
    if fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(compute()))
    return json.loads(path.read_text("utf-8"))


class Model2Vec:
    """A static model's folder, as model2vec itself loads and runs it."""

    def __init__(self, folder: Path) -> None:
        self.model = import_extra("model2vec", "encoders").StaticModel.from_pretrained(folder)

    def encode(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.model.encode(list(texts)), np.float32)


def in_its_library(location: str | Path, device: str = "cpu") -> Encoder:
    """The model at `location`, run by model2vec, or on `device` by sentence-transformers."""
    if encoder_kind(location) == "static":
        return Model2Vec(locate_model(location).path)
    return load_encoder(location, device=device)


@dataclass(frozen=True)
class Input:
    """The model that `job` starts from, which encodes each list of texts once."""

    job: Job

    @cached_property
    def key(self) -> str:
        return _digest(self.job.inputs.get("vectors", self.job.source), self.job.code)

    @cached_property
    def _encoder(self) -> Encoder:
        return in_its_library(self.job.source, self.job.device)

    def encode(self, texts: Sequence[str]) -> Floats:
        return self.encode_as(texts, None)

    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats:
        path = _FOLDER / f"input-{self.key}" / f"{_digest(list(texts), role)}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            vectors = unit_vectors(self._encoder, texts, role)
            with atomic_path(path) as temporary:
                np.save(temporary, vectors)
        return np.asarray(np.load(path))


def lexicon_of(job: Job) -> Lexicon:
    return merged(read_lexicons(job))


def scores_of(system: Any, names: Sequence[str], lexicon: Lexicon) -> dict[str, Score]:
    """What `system` scores on the benchmarks of those `names`, split by what `lexicon` lists."""
    found = score_all(map(named_benchmark, names), system, lexicon, Options(), READS)
    return dict(zip(names, found, strict=True))


@dataclass(frozen=True)
class Trained:
    """What `job` makes of `start`, as its own library loads it from the written folder."""

    job: Job
    start: Input

    @cached_property
    def folder(self) -> Path:
        inputs = sorted(item for item in self.job.inputs.items() if "benchmark" not in item[0])
        key = _digest(self.job.digest(without=["task.reported", "inputs"]), inputs)
        return _FOLDER / f"{self.job.model.name}-{key}"

    def _fit(self) -> dict[str, float]:
        job = self.job
        say(f"fitting {job.label}")
        prepared = prepare(job)
        started = time.process_time()
        with measured() as usage:
            fitted = fit(prepared)
        cost = {**asdict(usage), "cpu_seconds": time.process_time() - started}
        encoder: Any = prepared.input.as_scored(fitted.result)
        encoder.save(self.folder / "model")
        return cost

    @cached_property
    def cost(self) -> dict[str, float]:
        """`seconds`, `cpu_seconds` and `added_mb` of the fit."""
        return dict(_saved(self.folder / "cost.json", self.job.fresh, self._fit))

    @cached_property
    def _encoder(self) -> Encoder:
        self.cost  # noqa: B018 (which fits the model)
        return in_its_library(self.folder / "model", self.job.device)

    def drift(self) -> dict[str, Any]:
        def compute() -> dict[str, Any]:
            return asdict(drift(self.start, self._encoder))

        return dict(_saved(self.folder / "drift.json", self.job.fresh, compute))

    def score(self, name: str, lexicon: Lexicon, *, every_name: bool = False) -> Score:
        """With `every_name`, the synonyms of `lexicon` are indexed too."""

        def compute() -> dict[str, Any]:
            system = (
                EveryName(self._encoder, listed_pairs(lexicon)) if every_name else self._encoder
            )
            return scores_of(system, [name], lexicon)[name].to_dict(outcomes=True)

        path = self.folder / f"{name}{'-every-name' * every_name}.json"
        return Score.from_dict(_saved(path, self.job.fresh, compute))
