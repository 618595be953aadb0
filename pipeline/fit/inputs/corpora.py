"""A corpus, from which a trainer learns word vectors."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self
from weakref import WeakSet

from lexspec.data import Lexicon
from lexspec.data.base.messages import say
from lexspec.data.corpus import Corpus
from lexspec.data.downloads.catalog import cache_dir
from lexspec.data.loading import corpus_path
from lexspec.models.protocols import JointTrainer, Supervision
from lexspec.pipeline.fit.checkpoints import checkpoint_path
from lexspec.pipeline.fit.constraints import Parts
from lexspec.pipeline.fit.inputs.base import InMemory, Input
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.job import Job

# A finished job can stay alive in a traceback that some library keeps, with gigabytes of counts.
_opened: WeakSet[Corpus] = WeakSet()


def open_corpus(job: Job) -> Corpus:
    """Return the corpus of `job`, whose tokens and counts are kept in the cache."""
    for earlier in _opened:
        earlier.unload()
    corpus = Corpus(
        job.files.corpus or [corpus_path(job.corpus.name)],
        min_count=job.corpus.min_count,
        prose=job.corpus.prose,
        share=job.corpus.share,
        memory_mb=job.corpus.memory_mb,
        encoding=job.files.encoding,
        cache=cache_dir() / "corpora",
        text_field=job.files.text_field,
        lemmas=job.files.lemmas,
    )
    _opened.add(corpus)
    return corpus


@dataclass(frozen=True)
class CorpusInput(Input):
    corpus: Corpus

    @classmethod
    def ignored(cls, job: Job) -> Iterator[tuple[str, str]]:
        for key in ("--vectors", "--limit", "vectors"):
            yield key, f"model={job.model.name} learns its vectors from the corpus"

    @classmethod
    def output(cls, job: Job, path: str, format: str | None) -> Output:
        return Output.at(path, format)

    @classmethod
    def load(cls, job: Job, given: InMemory, parts: Parts) -> Self:
        corpus = open_corpus(job) if given.data is None else given.data
        tokens = corpus.tokens
        say(f"{tokens.total:,} tokens; {len(tokens.words):,} words are frequent enough", once=True)
        return cls(job, given, corpus)

    @property
    def words(self) -> list[str]:
        return self.corpus.tokens.words

    @property
    def counts(self) -> dict[str, int]:
        return {"words": len(self.words), "tokens": self.corpus.tokens.total}

    def checkpoint(self, model: Any, lexicon: Lexicon) -> Path | None:
        # A corpus in memory may keep its counts in a temporary folder.
        folder = self.corpus.folder if self.given.data is None else cache_dir() / "checkpoints"
        data = (self.corpus.fingerprint, lexicon.fingerprint)
        return checkpoint_path(folder, self.job.model, model, data)

    def fit(self, model: JointTrainer, lexicon: Lexicon, supervision: Supervision) -> Any:
        return model.train(self.corpus, lexicon, supervision)

    def warm_up(self, model: Any, lexicon: Lexicon) -> None:
        replace(model, epochs=1, dim=16).train(self.corpus, lexicon)

    def write(self, result: Any, output: Output, facts: Mapping[str, Any]) -> dict[str, Any]:
        return super().write(result, output, {**facts, "corpus": asdict(self.job.corpus)})
