"""A job's vectors, corpus, lexicons and benchmarks as MLflow data sets, each with a digest."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexspec.data.downloads.catalog import data_sets
from lexspec.evaluation.benchmarks import is_own
from lexspec.pipeline.jobs.checksums import checksum
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.runs.tracking.batch import DataSet

_DIGEST_LETTERS = 8  # as in MLflow's own data sets; the profile has the whole checksum


def input_data(job: Job) -> list[DataSet]:
    """Return the vectors, encoder or corpus of `job`, and any documents to keep."""
    if not job.uses_corpus:
        first = [_data_set(job.source, "vectors", job.inputs.get("vectors", ""))]
    elif job.files.corpus:
        first = _own_files(job, "corpus")
    else:
        first = [_data_set(job.corpus.name, "corpus", job.inputs.get("corpus", ""))]
    return [*first, *_own_files(job, "keep")]


def lexicon_data(job: Job) -> list[DataSet]:
    """Return the named lexicon of `job`, and the user's lexicon files."""
    own = [data for kind in ("synonyms", "antonyms", "relations") for data in _own_files(job, kind)]
    if job.lexicon.name == "none":
        return own
    # A catalog file's key is its path.
    checksums = [value for key, value in job.inputs.items() if key == "wordnet" or "/" in key]
    name: str = job.lexicon.name
    language = job.lexicon.language
    if language != "eng":
        name, checksums = f"{name} {language}", [language, *checksums]
    return [_data_set(name, "lexicon", " ".join(checksums), in_catalog=True), *own]


def benchmark_data(job: Job, locations: Sequence[str], context: str) -> list[DataSet]:
    """Return those benchmarks of the task of `job`. `context` says what they were for."""
    found = []
    for location in dict.fromkeys(locations):
        benchmark = job.task.benchmark(location)
        if is_own(location):
            data = _data_set(location, context, checksum(location))
        else:
            data = _data_set(location, context, _catalog_checksum(location, benchmark.words), True)
        found.append(replace(data, name=benchmark.name))
    return found


def _catalog_checksum(name: str, words: Sequence[str]) -> str:
    """Cover the benchmark's pinned files, and its words, which differ from split to split."""
    (declared,) = (data for data in data_sets().values() if name in data.benchmarks)
    content = json.dumps([name, [file.checksum for file in declared.files], sorted(set(words))])
    return f"sha256:{hashlib.sha256(content.encode()).hexdigest()}"


def _own_files(job: Job, flag: str) -> list[DataSet]:
    return [
        _data_set(path, flag, job.inputs.get(f"{flag}{number or ''}", ""))
        for number, path in enumerate(getattr(job.files, flag))
    ]


def _data_set(location: str, context: str, checksums: str, in_catalog: bool = False) -> DataSet:
    """A single file's digest is the start of its SHA-256."""
    single = re.fullmatch(r"sha256:(\w+)", checksums)
    digest = single[1] if single else hashlib.sha256((checksums or location).encode()).hexdigest()
    path = Path(location)
    is_local = not in_catalog and path.exists()
    source = {"uri": str(path.resolve())} if is_local else {"tags": {"lexspec.data": location}}
    return DataSet(
        name=path.resolve().name if is_local else location,
        digest=digest[:_DIGEST_LETTERS],
        context=context,
        source_type="local" if is_local else "code",
        source=json.dumps(source),
        profile=json.dumps({"checksum": checksums}),
    )
