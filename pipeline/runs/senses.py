"""A job's sense vectors."""

from collections.abc import Callable
from functools import partial

from lexspec.data import InputError
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.senses.vectors import SenseVectors
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.jobs.method import settings_of
from lexspec.pipeline.runs import stages
from lexspec.pipeline.runs.supervised import checkpoint_name, supervised


def require_senses(job: Job) -> None:
    if not hasattr(job.model.kind, "train_senses" if job.model.trains else "senses"):
        raise InputError(
            f"model={job.model.name} gives no sense vectors; sense_network does from word "
            "vectors, and sensembed from a corpus"
        )


def fit_senses(
    job: Job, deliver: Callable[[SenseVectors, list[Coverage]], None] = lambda *_: None
) -> SenseVectors:
    """`deliver` gets the result and the lexicon's reports while any checkpoint still exists."""
    model, parts = job.build_model(), stages.read_lexicons(job)
    if not job.model.trains:
        vectors = stages.input_vectors(job)
        lexicon, reports = stages.reported_constraints(job, parts, vectors.words)
        senses: SenseVectors = model.senses(vectors, lexicon)
        deliver(senses, reports)
        return senses
    corpus = stages.open_corpus(job)
    lexicon, reports = stages.reported_constraints(job, parts, corpus.tokens.words)
    identity = settings_of(model), job.model.code, corpus.fingerprint, lexicon.fingerprint
    fit: Callable[..., SenseVectors] = partial(model.train_senses, corpus, lexicon)
    return supervised(
        fit,
        corpus.folder / checkpoint_name(*identity),
        job.fresh,
        deliver=lambda senses: deliver(senses, reports),
    )
