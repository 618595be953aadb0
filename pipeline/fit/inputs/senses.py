"""Word vectors or a corpus, from which a method makes a vector for each sense of each word."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexspec.data import InputError, Lexicon
from lexspec.data.base.errors import UsageError
from lexspec.data.senses.files import check_sense_path, save_senses
from lexspec.models.protocols import SenseSplitter, SenseTrainer, Supervision
from lexspec.pipeline.fit.inputs.base import InMemory, Input
from lexspec.pipeline.fit.inputs.corpora import CorpusInput
from lexspec.pipeline.fit.inputs.vectors import VectorInput
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job


class _Senses(Input):
    """What both ways to make senses share. A search scores the method's word vectors."""

    @classmethod
    def check(cls, job: Job, given: InMemory) -> None:
        if not issubclass(job.model.kind, SenseSplitter | SenseTrainer):
            raise InputError(
                f"model={job.model.name} gives no sense vectors; leave it out to get one that does"
            )
        super().check(job, given)

    @classmethod
    def output(cls, job: Job, path: str, format: str | None) -> Output:
        if format not in (None, "npz"):
            raise UsageError("sense vectors have one format, npz")
        check_sense_path(Path(path))
        return Output(Path(path), "npz", None)

    def write(self, result: Any, output: Output, facts: Mapping[str, Any]) -> dict[str, Any]:
        save_senses(result, output.path)
        count, dimensions = result.matrix.shape
        sizes = {"senses": count, "words": len(result.words), "dimensions": dimensions}
        return output.record(self.job.inputs, {**sizes, **facts})


class SensesFromVectors(_Senses, VectorInput):
    def fit(self, model: Any, lexicon: Lexicon, supervision: Supervision) -> Any:
        return model.senses(self.vectors, lexicon)


class SensesFromCorpus(_Senses, CorpusInput):
    def fit(self, model: Any, lexicon: Lexicon, supervision: Supervision) -> Any:
        return model.train_senses(self.corpus, lexicon, supervision)

    def fit_trial(self, model: Any, lexicon: Lexicon, supervision: Supervision) -> Any:
        return CorpusInput.fit(self, model, lexicon, supervision)
