"""One job's settings, typed and checked. Hydra composes them; the user's paths travel beside."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from lexspec.conf import CONF_DIR
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.base.settings import Count, Device, Natural, build, field_names
from lexspec.data.lexicons.perturbation import Perturbation
from lexspec.evaluation.task import Task
from lexspec.models.catalog import ModelCard, model_card
from lexspec.pipeline.runs.space import check_space


@dataclass(frozen=True, kw_only=True)
class Files:
    """From the command line's flags. Paths never pass through Hydra, whose grammar mangles them."""

    vectors: str | None = None
    corpus: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    limit: int | None = None
    encoding: str = "utf-8"
    trust_pickle: bool = False

    @property
    def lexicons(self) -> tuple[str, ...]:
        return self.synonyms + self.antonyms + self.relations


@dataclass(frozen=True, kw_only=True)
class VectorsConfig:
    name: Literal["starter", "google_news", "trained"]
    model: str = "joint_glove"  # and its `settings`, for `trained`
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class LexiconConfig:
    name: Literal["none", "wordnet", "extended", "omega", "omega_partial"]
    language: str = "eng"
    flat: bool = False  # reduce it to a synonym and an antonym list


@dataclass(frozen=True, kw_only=True)
class CorpusConfig:
    """See `lexspec.Corpus`. `lexspec count` runs `shards` jobs, and gives each its `shard`."""

    name: Literal["sample", "text8", "files"]
    min_count: Count = 20
    prose: bool = True
    share: Annotated[float, Field(gt=0, le=1)] = 1.0
    memory_mb: Count = 1024
    shards: Count = 1
    shard: Natural = 0


@dataclass(frozen=True, kw_only=True)
class SearchConfig:
    name: Literal["none", "gp", "tpe", "random"]
    trials: Count | None = None
    storage: str | None = None


@dataclass(frozen=True, kw_only=True)
class PlainKeys:
    """Documented in `conf/config.yaml`."""

    seed: Natural
    threads: Count | None
    device: Device
    vocabulary: Literal["task", "all"] | None
    disjoint: bool
    tuned_for: str | None
    baseline: bool
    warm_up: bool
    timed_fits: Count
    neighbors: tuple[str, ...]
    mlflow_experiment: str


_GROUPS: dict[str, Any] = {
    "vectors": VectorsConfig,
    "lexicon": LexiconConfig,
    "corpus": CorpusConfig,
    "task": Task,
    "perturbation": Perturbation,
    "search": SearchConfig,
}


@dataclass(frozen=True, kw_only=True)
class Config(PlainKeys):
    vectors: VectorsConfig
    lexicon: LexiconConfig
    corpus: CorpusConfig
    task: Task
    perturbation: Perturbation
    search: SearchConfig
    model: ModelCard
    pinned: Mapping[
        str, Any
    ]  # model settings that the user chose: no tuning or search changes them
    files: Files
    overrides: tuple[str, ...]

    @classmethod
    def of(
        cls, content: Mapping[str, Any], model: str, overrides: Collection[str], files: Files
    ) -> "Config":
        """`content` is the composed configuration, and `overrides` are as the user typed them."""
        groups = (*_GROUPS, "model")
        for key, value in content.items():
            if key not in (*groups, *field_names(PlainKeys)):
                raise unknown_name("key", key, (*groups, "experiment", *field_names(PlainKeys)))
            if key in groups and not isinstance(value, dict):
                raise InputError(f"{key} is a config group: choose one of its options")
        card, shipped = ModelCard(model, content["model"]), model_card(model).defaults
        named = {override.lstrip("+").split("=")[0] for override in overrides}
        pinned = {
            key: value
            for key, value in card.defaults.items()
            if f"model.{key}" in named or key not in shipped or value != shipped[key]
        }
        plain = build(PlainKeys, {k: v for k, v in content.items() if k not in groups}, "")
        typed = {name: build(kind, content.get(name, {}), name) for name, kind in _GROUPS.items()}
        typed["task"] = replace(typed["task"], scorer=typed["task"].scorer or card.scorer)
        config = cls(
            **vars(plain),
            **typed,
            model=card,
            pinned=pinned,
            files=files,
            overrides=tuple(overrides),
        )
        config._check()
        return config

    def _check(self) -> None:
        self.build_model(self.settings())
        check_space(self.space, lambda values: self.build_model({**values, **self.pinned}))
        if self.vectors.name == "trained":
            if not model_card(self.vectors.model).trains:
                raise InputError(f"vectors.model={self.vectors.model} does not learn from a corpus")
            model_card(self.vectors.model).build(self.vectors.settings)
        tasks = [path.stem for path in (CONF_DIR / "task").glob("*.yaml")]
        if self.tuned_for not in (None, "none", *tasks):
            raise unknown_name("tuned_for", str(self.tuned_for), ("none", *tasks))
        if self.corpus.name == "files" and not self.files.corpus:
            raise InputError("corpus=files needs --corpus PATH")
        if self.disjoint and self.vocabulary == "task":
            raise InputError(
                "disjoint=true leaves the task's words no pair; it needs vocabulary=all"
            )

    @property
    def all_words(self) -> bool:
        return self.disjoint or (self.vocabulary or self.task.vocabulary) == "all"

    @property
    def lexicon_name(self) -> str:
        """Whose shipped hyperparameters apply."""
        own = self.lexicon.name == "none" and self.files.lexicons
        return "custom" if own or self.lexicon.flat else self.lexicon.name

    @property
    def searches(self) -> bool:
        return self.search.name != "none" and bool(self.space)

    @cached_property
    def space(self) -> dict[str, dict[str, Any]]:
        perturbed = ("perturbed", f"{self.task.name}_{self.perturbation.name}")
        ranges = self.model.space(
            self.task.name, *(perturbed if self.perturbation.name != "none" else ())
        )
        return {key: value for key, value in ranges.items() if key not in self.pinned and value}

    def settings(self, fold: int = 0) -> dict[str, Any]:
        """The shipped hyperparameters, under those that the user chose."""
        task = self.tuned_for or (
            "balanced" if self.all_words and self.task.vocabulary == "task" else self.task.name
        )
        return {**self.model.tuned(self.lexicon_name, task, fold), **self.pinned}

    def build_model(self, settings: Mapping[str, Any]) -> Any:
        return self.model.build(settings, seed=self.seed, device=self.device)

    @property
    def label(self) -> str:
        """A run's name: what sets it apart, in a few words."""
        parts = [self.model.name, self.lexicon_name, self.task.name]
        if self.perturbation.name != "none":
            parts.append(f"{self.perturbation.name} {self.perturbation.ratio:g}")
        shown = ("model", "lexicon", "task", "perturbation", "perturbation.ratio", "search.storage")
        hidden = (
            *shown,
            "warm_up",
            "timed_fits",
            "task.reported",
            "neighbors",
            "baseline",
            "mlflow_experiment",
            "threads",
        )
        rest = (o.lstrip("+") for o in self.overrides if not o.startswith("hydra"))
        return " ".join(
            [*parts, *(o.removeprefix("model.") for o in rest if o.split("=")[0] not in hidden)]
        )

    def resolved(self) -> dict[str, Any]:
        """Everything that defines the job, as plain data. A storage URL may hold a password."""
        content = {name: asdict(getattr(self, name)) for name in (*_GROUPS, "files")}
        del content["search"]["storage"]
        content["model"] = {"name": self.model.name, **self.model.defaults, "space": self.space}
        plain = {name: getattr(self, name) for name in field_names(PlainKeys)}
        result: dict[str, Any] = json.loads(json.dumps({**content, **plain}))
        return result

    def digest(self, *extra: object, without: Collection[str] = ()) -> str:
        """Equal for jobs that compute the same thing. `extra` must identify the files' content."""
        content = self.resolved()
        ignored = ["threads", "neighbors", "mlflow_experiment", "corpus.memory_mb", "corpus.shards"]
        ignored += [
            f"files.{name}" for name in ("vectors", "corpus", "synonyms", "antonyms", "relations")
        ]
        if not self.model.trains and self.vectors.name != "trained":
            ignored.append("corpus")
        for key in (*ignored, *without):
            group, _, name = key.rpartition(".")
            del (content[group] if group else content)[name]
        return hashlib.sha256(json.dumps([content, extra], sort_keys=True).encode()).hexdigest()[
            :16
        ]
