"""The typed configuration, under the names that release 0.1 gave it."""

from lexspec.pipeline.jobs.groups import (
    CorpusConfig,
    Files,
    LexiconConfig,
    PlainKeys,
    SearchConfig,
    VectorsConfig,
)
from lexspec.pipeline.jobs.job import Job as Config

__all__ = [
    "Config",
    "CorpusConfig",
    "Files",
    "LexiconConfig",
    "PlainKeys",
    "SearchConfig",
    "VectorsConfig",
]
