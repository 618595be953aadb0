"""Models by name. Each is one YAML file in `conf/model`, or in the `model` folder of a user's
own; there is no registry to edit."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, partial
from importlib import invalidate_caches
from itertools import product
from pathlib import Path
from typing import Any, ClassVar, TypeVar, get_origin

import yaml

from lexspec.conf import CONF_DIR
from lexspec.conf.files import content_of, group_files
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.base.settings import build, field_names, target_class, validator
from lexspec.models.protocols import InputKind, input_kind_of

T = TypeVar("T")

MODEL_DIR = CONF_DIR / "model"
# Keys of a model's file that are not settings of its class.
RESERVED_KEYS = ("_target_", "title", "scorer", "takes", "space", "task_space", "tuned", "tuned_on")

# Where nothing was tuned for a lexicon or a task, the nearest one's values apply.
_NEAREST_LEXICON = {"omega": "omega_partial"}
_NEAREST_TASK = {"simlex": "similarity"}
_GENERAL_TASKS = ("balanced", "similarity", "relatedness")

# Saved jobs and users' model files name classes by their paths, of which these have moved.
_MOVED_CLASSES = {
    "lexspec.models.identity.Identity": "lexspec.models.baselines.identity.Identity",
    "lexspec.models.whiten.Whiten": "lexspec.models.baselines.whiten.Whiten",
}


def current_target(target: str) -> str:
    """Return today's path of the class that an earlier release called `target`."""
    return _MOVED_CLASSES.get(target, target)


def import_target(target: str, folder: str | None = None) -> Any:
    """Return the class that `target` names. Modules in the user's `folder` can be imported."""
    if folder and (root := str(Path(folder).resolve())) not in sys.path:
        sys.path.append(root)
        invalidate_caches()
    # Cached bytecode would litter the folder, and misses an edit within the same second.
    usual = sys.dont_write_bytecode
    sys.dont_write_bytecode = usual or not target.startswith("lexspec.")
    try:
        return target_class(target)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise InputError(f"cannot import _target_ {target}: {error}") from error
    finally:
        sys.dont_write_bytecode = usual


def model_class(target: str, folder: str | None = None) -> Any:
    """Return the dataclass that `target` names. Modules in the user's `folder` can be imported."""
    kind = import_target(target, folder)
    if not is_dataclass(kind) or not isinstance(kind, type) or input_kind_of(kind) is None:
        raise InputError(
            f"{target} must be a dataclass with a method `specialize`, `teach` or `train`"
        )
    return kind


@dataclass(frozen=True)
class ModelCard:
    """A model's YAML file: its class, defaults, search space and tuned values."""

    name: str
    content: Mapping[str, Any]
    folder: str | None = None  # the user's own

    @property
    def title(self) -> str:
        return str(self.content.get("title", self.name))

    @property
    def scorer(self) -> str:
        """The name of the score that reads "is a type of" from this model's vectors."""
        return str(self.content.get("scorer", "cosine"))

    @property
    def takes(self) -> tuple[str, ...]:
        """The kinds of encoder that its `teach` takes; none for a method of words."""
        return tuple(self.content.get("takes", ()))

    @property
    def tuned_on(self) -> str:
        """The task whose tuned values suit a whole vocabulary."""
        return str(self.content.get("tuned_on", "balanced"))

    @property
    def target(self) -> str:
        if "_target_" not in self.content:
            raise InputError(f"model/{self.name}.yaml needs `_target_: MODULE.CLASS`")
        return current_target(str(self.content["_target_"]))

    @property
    def kind(self) -> Any:
        return model_class(self.target, self.folder)

    @property
    def input_kind(self) -> InputKind | None:
        return input_kind_of(self.kind)

    @property
    def defaults(self) -> dict[str, Any]:
        return {key: value for key, value in self.content.items() if key not in RESERVED_KEYS}

    def space(self, *contexts: str) -> dict[str, dict[str, Any]]:
        """Return the search ranges, with the changes under `task_space` for each context in
        turn."""
        ranges = dict(self.content.get("space") or {})
        for context in contexts:
            ranges.update(self.content.get("task_space", {}).get(context, {}))
        return ranges

    def tuned(self, lexicon: str, task: str, fold: int = 0) -> dict[str, Any]:
        """Return the values tuned for a lexicon and a task, or for the nearest ones that have
        any."""
        tuned = {} if task == "none" else self.content.get("tuned") or {}
        task = _NEAREST_TASK.get(task, task)
        lexicons = (_NEAREST_LEXICON.get(lexicon, lexicon), "wordnet")
        nearest = list(product(lexicons, (task, self.tuned_on, *_GENERAL_TASKS, "hyperlex")))
        if task not in _GENERAL_TASKS:  # such a task's best values are far from any other's
            nearest = [*product((*lexicons, *tuned), [task]), *nearest]
        if not self.takes:  # what suits a glossary does not suit a thesaurus
            nearest += [
                (name, each) for name in (*lexicons, *tuned) for each in tuned.get(name, ())
            ]
        for lexicon_name, task_name in nearest:
            if values := tuned.get(lexicon_name, {}).get(task_name):
                return dict(values[fold % len(values)] if isinstance(values, list) else values)
        return {}

    def build(self, settings: Mapping[str, Any], *, seed: int = 0, device: str = "cpu") -> Any:
        """Return the model with `settings` over its defaults, and `seed` and `device` if it has
        those fields."""
        shared = {"seed": seed, "device": device}
        taken = {key: value for key, value in shared.items() if key in field_names(self.kind)}
        return build(self.kind, {**self.defaults, **taken, **settings}, "model")


@cache
def recommended_model(purpose: str) -> str:
    """Return the name of the model that `conf/recommended.yaml` gives for `purpose`."""
    return str(yaml.safe_load((CONF_DIR / "recommended.yaml").read_bytes())[purpose])


def model_files(config_dir: str | Path | None = None) -> dict[str, Path]:
    """Return each model's file by name. A user's file hides a shipped one of the same name."""
    return group_files(MODEL_DIR, config_dir)


def model_names(config_dir: str | Path | None = None) -> list[str]:
    """The names that `model` takes, with those in the `model` folder of `config_dir`."""
    return sorted(model_files(config_dir))


def model_card(name: str, config_dir: str | Path | None = None) -> ModelCard:
    files = model_files(config_dir)
    if name not in files:
        raise unknown_name("model", name, files)
    # A parent's tuned values would hide the child's own settings.
    content = content_of(files, name, never_inherited=("title", "tuned"))
    return ModelCard(name, content, str(config_dir) if config_dir else None)


def defaults_from(name: str) -> Callable[[type[T]], type[T]]:
    """Make `conf/model/NAME.yaml` the source of a class's defaults. Put it under `@dataclass`.

    They apply to whatever another model file, or a user's subclass, leaves out. The file is only
    read when a default is needed.
    """

    def decorate(kind: type[T]) -> type[T]:
        bases = [base for base in kind.__bases__ if is_dataclass(base)]
        inherited = {entry.name: entry.type for base in bases for entry in fields(base)}
        for key, annotation in (inherited | kind.__annotations__).items():
            if key not in ("seed", "device") and get_origin(annotation) is not ClassVar:
                kind.__annotations__[key] = annotation
                setattr(kind, key, field(default_factory=partial(default, key, annotation)))
        return kind

    def default(key: str, annotation: Any) -> Any:
        return validator(annotation).validate_python(model_card(name).defaults[key])

    return decorate


def load_model(
    name: str,
    settings: Mapping[str, Any] | None = None,
    *,
    lexicon: str = "wordnet",
    task: str = "balanced",
    seed: int = 0,
    device: str = "cpu",
) -> Any:
    """Return a model with its defaults, overridden by its tuned values and then by `settings`."""
    card = model_card(name)
    return card.build({**card.tuned(lexicon, task), **(settings or {})}, seed=seed, device=device)
