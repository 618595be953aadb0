"""Preparing data that the caller holds in memory, as the library does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexspec.data import Lexicon
from lexspec.data.base.errors import warn
from lexspec.pipeline.fit.effects import without_effect
from lexspec.pipeline.fit.inputs.base import InMemory
from lexspec.pipeline.fit.steps import Prepared, prepare
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.resolve import library_job


def prepare_in_memory(
    data: Any,
    lexicon: Lexicon,
    model: str,
    settings: Mapping[str, Any] | None = None,
    files: Files | None = None,
    *,
    keep: Sequence[str] | None = None,
    resume: bool = False,
    senses: bool = False,
) -> Prepared:
    """Build the job that the command line would for `model`, its `settings` and the flags in
    `files`, and prepare it with `data` and `lexicon`.

    `keep` holds an encoder's documents. With `resume`, a training saves checkpoints. `senses`
    asks for sense vectors.
    """
    job = replace(library_job(model, lexicon, settings or {}, files or Files()), senses=senses)
    for sentence in without_effect(job):
        warn(sentence)
    return prepare(job, InMemory(data=data, lexicon=lexicon, keep=keep, checkpoints=resume))
