"""The resolved job. It is what runs, what is saved and rerun, and the key of what is cached."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import yaml

from lexspec.data.base.settings import build, field_names
from lexspec.data.lexicons.perturbation import Perturbation
from lexspec.evaluation.task import Task
from lexspec.pipeline.jobs.groups import (
    GROUPS,
    CorpusConfig,
    Files,
    LexiconConfig,
    PlainKeys,
    SearchConfig,
    VectorsConfig,
)
from lexspec.pipeline.jobs.method import Method

FORMAT_VERSION = 3

BESIDE_THE_RESULT = (
    *("threads", "neighbors", "pairs", "mlflow_experiment"),
    *("sweep", "fresh", "log_vectors", "tags"),
)
# These change no result, or stand for what the digests say.
_NOT_IN_KEY = (
    *BESIDE_THE_RESULT,
    *("overrides", "tuned_for", "search.storage", "corpus.memory_mb", "corpus.shards"),
    *("method.folder", "files.config_dir", "files.vectors", "files.corpus", "files.keep"),
    *("files.synonyms", "files.antonyms", "files.relations", "files.config_name"),
)
_NOT_IN_LABEL = (
    *("model", "lexicon", "task", "perturbation", "perturbation.ratio", "search.storage"),
    *("warm_up", "timed_fits", "task.reported", "baseline", *BESIDE_THE_RESULT),
)


def key_of(override: str) -> str:
    return override.lstrip("+~").partition("=")[0]


def values_of(overrides: Iterable[str]) -> dict[str, str]:
    """Return the value of each of `overrides` as it was typed, by its key."""
    return {key_of(override): override.partition("=")[2] for override in overrides}


def model_keys(overrides: Iterable[str]) -> set[str]:
    """Return the names of the model's settings that `overrides` set."""
    return {key.split(".")[1] for key in map(key_of, overrides) if key.startswith("model.")}


@dataclass(frozen=True, kw_only=True)
class Job(PlainKeys):
    vectors: VectorsConfig
    lexicon: LexiconConfig
    corpus: CorpusConfig
    task: Task
    perturbation: Perturbation
    search: SearchConfig
    files: Files
    model: Method
    trainer: Method | None = None  # of `vectors=trained`
    senses: bool = False  # whether the result is a vector for each sense
    tuned_as: str  # the kind of lexicon whose shipped values apply
    inputs: Mapping[str, str]  # checksums; what the library was handed in memory has none
    code: str  # a digest of what reads and scores; each method has its own
    overrides: tuple[str, ...] = ()  # as typed, for people to read

    @property
    def all_words(self) -> bool:
        return self.vocabulary == "all"

    @property
    def lexicon_name(self) -> str:
        own = self.lexicon.name == "none" and self.files.lexicons
        return "custom" if own or self.lexicon.flat else self.lexicon.name

    @property
    def space(self) -> Mapping[str, Mapping[str, Any]]:
        return self.model.space

    @property
    def is_timed(self) -> bool:
        return self.warm_up or self.timed_fits > 1

    @property
    def searches(self) -> bool:
        return self.search.name != "none" and bool(self.space) and not self.model.searched

    @property
    def source(self) -> str:
        return self.files.vectors or self.vectors.name

    @property
    def uses_corpus(self) -> bool:
        return self.model.input_kind == "corpus" or self.trainer is not None

    def settings(self, fold: int = 0) -> dict[str, Any]:
        return self.model.settings(fold)

    def build_model(self, settings: Mapping[str, Any] | None = None, fold: int = 0) -> Any:
        return self.model.build(settings, fold)

    def after_search(self, folds: list[dict[str, Any]]) -> "Job":
        return replace(self, model=replace(self.model, folds=tuple(folds), searched=True))

    @property
    def label(self) -> str:
        """The run's name: its model, lexicon and task, and any other override."""
        parts = [self.model.name, self.lexicon_name, self.task.name]
        if self.perturbation.name != "none":
            parts.append(f"{self.perturbation.name} {self.perturbation.ratio:g}")
        for override in self.overrides:
            if key_of(override) not in _NOT_IN_LABEL and not override.startswith(
                ("hydra", "tags.")
            ):
                parts.append(override.removeprefix("model."))
        return " ".join(parts)

    def resolved(self) -> dict[str, Any]:
        """Return the job as plain data. `model` has the settings, and `method` all else about
        it."""
        method = asdict(self.model)
        first, *later = method.pop("folds")
        content = {
            "version": FORMAT_VERSION,
            "model": {"name": method.pop("name"), **first, "space": method.pop("space")},
            "method": {**method, "later_folds": later},
            "trainer": self.trainer and asdict(self.trainer),
            **{name: asdict(getattr(self, name)) for name in (*GROUPS, "files")},
            **{name: getattr(self, name) for name in field_names(PlainKeys)},
            **{
                name: getattr(self, name)
                for name in ("senses", "tuned_as", "inputs", "code", "overrides")
            },
        }
        plain: dict[str, Any] = json.loads(json.dumps(content))
        return plain

    def to_yaml(self) -> str:
        return yaml.safe_dump(self.resolved(), sort_keys=False, allow_unicode=True)

    @classmethod
    def from_resolved(cls, content: Mapping[str, Any]) -> "Job":
        first = dict(content["model"])
        method = {**content["method"], "name": first.pop("name"), "space": first.pop("space")}
        method["folds"] = [first, *method.pop("later_folds")]
        plain = {name: content[name] for name in field_names(PlainKeys) if name in content}
        return cls(
            **vars(build(PlainKeys, plain, "")),
            **{name: build(kind, content[name], name) for name, kind in GROUPS.items()},
            files=build(Files, content["files"], "files"),
            model=build(Method, method, "method"),
            trainer=content["trainer"] and build(Method, content["trainer"], "trainer"),
            senses=content.get("senses", False),
            tuned_as=content["tuned_as"],
            inputs=content["inputs"],
            code=content["code"],
            overrides=tuple(content["overrides"]),
        )

    def digest(self, *extra: object, without: Collection[str] = ()) -> str:
        """Return a key that is equal for jobs that compute the same thing, with the same `extra`
        values. The keys in `without` do not count."""
        return digest_of(self.resolved(), extra, without, uses_corpus=self.uses_corpus)


def digest_of(
    content: dict[str, Any], extra: object, without: Collection[str], *, uses_corpus: bool
) -> str:
    """Compute `Job.digest` from a job's resolved `content`, which this changes."""
    for key in (*_NOT_IN_KEY, *without, *(() if uses_corpus else ["corpus"])):
        group, _, name = key.rpartition(".")
        (content[group] if group else content).pop(name, None)
    if "seed" in without:  # each model that takes a seed holds a copy
        trained = content["trainer"]["folds"] if content["trainer"] else []
        for settings in (content["model"], *content["method"]["later_folds"], *trained):
            settings.pop("seed", None)
    text = json.dumps([content, extra], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
