"""The parts of a job that are not its model or its task."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from lexspec.data.base.errors import InputError
from lexspec.data.base.settings import Count, Device, Natural, Positive, Real
from lexspec.data.lexicons.perturbation import Perturbation
from lexspec.evaluation.task import Task
from lexspec.models.catalog import recommended_model


@dataclass(frozen=True, kw_only=True)
class Files:
    """The command line's flags. Paths are never overrides, since Hydra would split them at
    commas."""

    vectors: str | None = None
    corpus: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    config_dir: str | None = None
    config_name: str | None = None
    limit: int | None = None
    encoding: str = "utf-8"
    text_field: str | None = None
    lemmas: bool = False
    trust_pickle: bool = False
    layout: str | None = None
    columns: str | None = None
    add_missing: bool = False
    keep_lengths: bool = False

    @property
    def lexicons(self) -> tuple[str, ...]:
        return self.synonyms + self.antonyms + self.relations

    @property
    def primary_config(self) -> str:
        """The file that Hydra starts from, without its extension."""
        return (self.config_name or "config").removesuffix(".yaml")


@dataclass(frozen=True, kw_only=True)
class VectorsConfig:
    name: Literal["starter", "google_news", "trained"]
    model: str = recommended_model("corpus")  # with its `settings`, it makes `trained` vectors
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class LexiconConfig:
    name: Literal[
        "none",
        "wordnet",
        "wordnet_parts",
        "extended",
        "omega",
        "omega_partial",
        "jointreps",
        "diseases",
        "diseases_dev",
        "esco",
    ]
    language: str = "eng"
    flat: bool = False  # reduce it to a synonym and an antonym list


@dataclass(frozen=True, kw_only=True)
class CorpusConfig:
    """See `lexspec.Corpus`. `lexspec count` runs `shards` jobs, and gives each its `shard`."""

    name: Literal["sample", "text8", "ukwac", "files"]
    min_count: Count = 20
    prose: bool = True
    share: Annotated[float, Field(gt=0, le=1)] = 1.0
    memory_mb: Count = 1024
    shards: Count = 1
    shard: Natural = 0


@dataclass(frozen=True, kw_only=True)
class SearchConfig:
    """Documented in `conf/search/none.yaml`."""

    name: str
    sampler: dict[str, Any] | None = None
    pruner: dict[str, Any] | None = None
    trials: Count | None = None
    timeout: Positive | None = None
    jobs: Count = 1
    objectives: tuple[str, ...] = ()
    members: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each one's benchmarks
    limits: dict[str, Real] = field(default_factory=dict)
    storage: str | None = None  # never with its password

    def __post_init__(self) -> None:
        for key, spec in (("sampler", self.sampler), ("pruner", self.pruner)):
            needed = self.name != "none" and (key == "sampler" or spec is not None)
            if needed and not isinstance((spec or {}).get("_target_"), str):
                raise InputError(f"`{key}` needs `_target_: optuna.{key}s.CLASS`, or your own")
        if len(set(self.objectives)) < len(self.objectives):
            raise InputError("`objectives` names a benchmark twice; task.weights weighs them")
        for name in self.limits.keys() - set(self.objectives):
            raise InputError(f"`limits` names {name}, which is not among `objectives`")


Disjoint: TypeAlias = bool | Literal["strict"]


_OWN_TAGS = (
    *("kind", "command", "sweep", "job", "stage", "slowest_stage", "error", "overridden"),
    *("model", "lexicon", "task", "study", "trial", "state", "best", "best_trial"),
)


def _as_tags(given: Any) -> dict[str, str]:
    """Take `tags.owner=ann`, and also `tags=[draft,gpu]`, whose tags each get the value `true`."""
    if not isinstance(given, dict):
        names = given if isinstance(given, list | tuple) else [] if given is None else [given]
        given = dict.fromkeys(names, True)
    for name, value in given.items():
        if name in _OWN_TAGS or str(name).startswith(("mlflow", "lexspec")):
            raise ValueError(f"lexspec or MLflow sets the tag {name!r}; choose another name")
        if not re.fullmatch(r"\w[\w. -]*", str(name)) or isinstance(value, dict):
            raise ValueError("a tag has one value, and a name of letters, digits, `_` and `-`")
    return {str(k): str(v).lower() if isinstance(v, bool) else str(v) for k, v in given.items()}


@dataclass(frozen=True, kw_only=True)
class PlainKeys:
    """Documented in `conf/config.yaml`."""

    seed: Natural
    threads: Count | None
    device: Device
    vocabulary: Literal["task", "all"] | None
    disjoint: Disjoint
    tuned_for: str | None
    baseline: bool
    warm_up: bool
    timed_fits: Count
    neighbors: tuple[str, ...]
    mlflow_experiment: str
    pairs: tuple[tuple[str, str], ...] = ()
    sweep: str | int | None = None
    fresh: bool = False
    log_vectors: bool = False
    tags: Annotated[dict[str, str], BeforeValidator(_as_tags)] = field(default_factory=dict)


GROUPS: dict[str, Any] = {
    "vectors": VectorsConfig,
    "lexicon": LexiconConfig,
    "corpus": CorpusConfig,
    "task": Task,
    "perturbation": Perturbation,
    "search": SearchConfig,
}
