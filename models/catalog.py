"""Models by name. Each is one YAML file in `conf/model`; there is no registry to edit."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import yaml

from lexspec.conf import CONF_DIR
from lexspec.data.base.errors import unknown_name
from lexspec.data.base.settings import build, field_names, target_class

MODEL_DIR = CONF_DIR / "model"
RECOMMENDED_MODEL = "diffusion_plus"
# Keys of a model's file that are not settings of its class.
RESERVED_KEYS = ("_target_", "title", "scorer", "space", "task_space", "tuned")

# Where nothing was tuned for a lexicon or a task, the nearest one's values apply.
_NEAREST_LEXICON = {"omega": "omega_partial"}
_NEAREST_TASK = {"simlex": "similarity"}
_GENERAL_TASKS = ("balanced", "similarity", "relatedness")


@dataclass(frozen=True)
class ModelCard:
    """A model's YAML file: its class, defaults, search space and tuned values."""

    name: str
    content: Mapping[str, Any]

    @property
    def title(self) -> str:
        return str(self.content["title"])

    @property
    def scorer(self) -> str:
        """How its vectors say that one word is a type of another."""
        return str(self.content.get("scorer", "cosine"))

    @property
    def kind(self) -> Any:
        return target_class(self.content["_target_"])

    @property
    def trains(self) -> bool:
        """Whether it learns from a corpus, as opposed to specializing vectors."""
        return hasattr(self.kind, "train")

    @property
    def defaults(self) -> dict[str, Any]:
        return {key: value for key, value in self.content.items() if key not in RESERVED_KEYS}

    def space(self, *contexts: str) -> dict[str, dict[str, Any]]:
        """The search ranges, as amended under `task_space` for each context in turn."""
        ranges = dict(self.content.get("space", {}))
        for context in contexts:
            ranges.update(self.content.get("task_space", {}).get(context, {}))
        return ranges

    def tuned(self, lexicon: str, task: str, fold: int = 0) -> dict[str, Any]:
        """The shipped hyperparameters for a lexicon and a task, or for the nearest tuned ones."""
        tuned = {} if task == "none" else self.content.get("tuned") or {}
        task, lexicons = (
            _NEAREST_TASK.get(task, task),
            (_NEAREST_LEXICON.get(lexicon, lexicon), "wordnet"),
        )
        nearest = list(product(lexicons, (task, *_GENERAL_TASKS, "hyperlex")))
        if task not in _GENERAL_TASKS:  # whose best values lie far from any other task's
            nearest = [*product((*lexicons, *tuned), [task]), *nearest]
        for lexicon_name, task_name in nearest:
            if values := tuned.get(lexicon_name, {}).get(task_name):
                return dict(values[fold % len(values)] if isinstance(values, list) else values)
        return {}

    def build(self, settings: Mapping[str, Any], *, seed: int = 0, device: str = "cpu") -> Any:
        """The model with `settings` over its defaults; `seed` and `device` go where they apply."""
        shared = {"seed": seed, "device": device}
        taken = {key: value for key, value in shared.items() if key in field_names(self.kind)}
        return build(self.kind, {**self.defaults, **taken, **settings}, "model")


def model_names() -> list[str]:
    return sorted(path.stem for path in MODEL_DIR.glob("*.yaml"))


def model_card(name: str) -> ModelCard:
    if name not in model_names():
        raise unknown_name("model", name, model_names())
    return ModelCard(name, _parsed((MODEL_DIR / f"{name}.yaml").read_text("utf-8")))


@cache
def _parsed(text: str) -> Any:
    return yaml.safe_load(text)


def load_model(
    name: str,
    settings: Mapping[str, Any] | None = None,
    *,
    lexicon: str = "wordnet",
    task: str = "balanced",
    seed: int = 0,
    device: str = "cpu",
) -> Any:
    """A model with its defaults, then its tuned values, then `settings`."""
    card = model_card(name)
    return card.build({**card.tuned(lexicon, task), **(settings or {})}, seed=seed, device=device)
