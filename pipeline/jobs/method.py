"""A model with its final settings."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, cast

from pydantic_core import to_jsonable_python

from lexspec.data import InputError
from lexspec.data.base.settings import build, field_names
from lexspec.models.catalog import ModelCard, model_card, model_class
from lexspec.models.protocols import InputKind, input_kind_of
from lexspec.pipeline.jobs.code import model_code

_SHARED = {"seed", "device"}


@dataclass(frozen=True, kw_only=True)
class Method:
    """A model's class with its settings. `folds` has one full set of settings for each fold of the
    task. Before a search they are its first trial. Afterward they are its best, and `searched` is
    true."""

    name: str
    title: str
    target: str
    folds: tuple[Mapping[str, Any], ...]
    space: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    searched: bool = False
    takes: tuple[str, ...] = ()
    folder: str | None = None
    code: str = ""

    @property
    def kind(self) -> Any:
        return model_class(self.target, self.folder)

    @property
    def input_kind(self) -> InputKind:
        """What it learns from."""
        return cast(InputKind, input_kind_of(self.kind))

    def require_input(self, *kinds: InputKind, otherwise: str) -> None:
        """Refuse the method unless it learns from one of `kinds`. It is meant for `otherwise`."""
        if self.input_kind not in kinds:
            raise InputError(f"model={self.name} is a model for {otherwise}")

    def settings(self, fold: int = 0) -> dict[str, Any]:
        return deepcopy(dict(self.folds[fold % len(self.folds)]))

    def build(self, changes: Mapping[str, Any] | None = None, fold: int = 0) -> Any:
        return build(self.kind, {**self.settings(fold), **(changes or {})}, "model")

    def present_code(self) -> str:
        """Return the digest of its code as it is on disk now, including that of a wrapped model."""
        nested = self.folds[0].get("base_settings") or {}
        return model_code([self.target, *filter(None, [nested.get("_target_")])], self.folder)


def settings_of(model: Any) -> dict[str, Any]:
    """Return every field of `model` as plain data."""
    values = {name: getattr(model, name) for name in field_names(model)}
    plain: dict[str, Any] = to_jsonable_python(values, inf_nan_mode="constants", fallback=str)
    return plain


def final_settings(
    card: ModelCard, chosen: Mapping[str, Any], tuned_as: str, *, seed: int, device: str
) -> dict[str, Any]:
    """Return every setting of the model in `card`: those that are `chosen`, and else its defaults.
    A model with the fields `base` and `base_settings` wraps another model, which gets its own
    shipped values for the kind of lexicon `tuned_as`."""
    # The job's seed and device beat the file's, or a sweep over seeds would repeat one run.
    values = {key: value for key, value in card.defaults.items() if key not in _SHARED}
    values |= chosen
    if {"base", "base_settings"} <= values.keys() and values["base"] != card.name:
        base = model_card(str(values["base"]), card.folder)
        own = {key: value for key, value in values["base_settings"].items() if key != "_target_"}
        nested = {**base.tuned(tuned_as, base.tuned_on), **own}
        nested = final_settings(base, nested, tuned_as, seed=seed, device=device)
        shared = _SHARED - own.keys()  # which the outer model hands on
        values["base_settings"] = {
            "_target_": base.target,
            **{key: value for key, value in nested.items() if key not in shared},
        }
    return settings_of(card.build(values, seed=seed, device=device))


def method_of(
    card: ModelCard,
    folds: Sequence[Mapping[str, Any]],
    space: Mapping[str, Mapping[str, Any]] | None = None,
) -> Method:
    facts: dict[str, Any] = {
        "name": card.name,
        "title": card.title,
        "target": card.target,
        "folds": tuple(folds),
        "space": space or {},
        "takes": card.takes,
        "folder": card.folder,
    }
    return Method(**facts, code=Method(**facts).present_code())
