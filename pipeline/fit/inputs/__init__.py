"""One class for each kind of input. All that differs between the kinds is in these classes."""

from lexspec.pipeline.fit.inputs.base import Input
from lexspec.pipeline.fit.inputs.corpora import CorpusInput
from lexspec.pipeline.fit.inputs.encoders import EncoderInput
from lexspec.pipeline.fit.inputs.senses import SensesFromCorpus, SensesFromVectors
from lexspec.pipeline.fit.inputs.vectors import VectorInput
from lexspec.pipeline.jobs.job import Job

_CLASSES: dict[str, type[Input]] = {
    "vectors": VectorInput,
    "encoder": EncoderInput,
    "corpus": CorpusInput,
}
_FOR_SENSES: dict[str, type[Input]] = {"vectors": SensesFromVectors, "corpus": SensesFromCorpus}


def input_class(job: Job) -> type[Input]:
    """Return the class for the kind of input that the method of `job` learns from."""
    kind = job.model.input_kind
    return _FOR_SENSES.get(kind, SensesFromVectors) if job.senses else _CLASSES[kind]
