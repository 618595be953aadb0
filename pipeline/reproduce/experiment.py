"""An experiment's file as overrides, since a table runs other models than the experiment's."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexspec.pipeline.jobs.composing import experiment_content
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import key_of


def _flattened(content: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Yield an override for each value in the nested `content`."""
    for key, value in content.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            is_word = isinstance(value, str) and value.isidentifier()
            yield f"{prefix}{key}={value if is_word else json.dumps(value, ensure_ascii=False)}"


@dataclass(frozen=True)
class Experiment:
    """`shared` overrides go to every cell, and `of_model` only to the cells that run `model`."""

    name: str = ""
    model: str | None = None
    shared: tuple[str, ...] = ()
    of_model: tuple[str, ...] = ()

    @classmethod
    def chosen_in(cls, typed: Sequence[str], files: Files) -> "Experiment":
        """Read the experiment that `typed` names, without the keys that `typed` sets itself."""
        named = [override for override in typed if key_of(override) == "experiment"]
        if not named:
            return cls()
        choices, contents = experiment_content(named[-1], files)
        model = choices.pop("model", None)
        found = [f"{group}={option}" for group, option in choices.items()]
        found += [override for content in contents for override in _flattened(content)]
        latest = {key_of(override): override for override in found}
        typed_keys = set(map(key_of, typed))
        kept = [o for key, o in latest.items() if key not in typed_keys and "hydra" not in key]
        # Methods are compared at one dimension, so that setting is shared.
        own = [o for o in kept if model and o.startswith("model.") and key_of(o) != "model.dim"]
        shared = [override for override in kept if override not in own]
        return cls(named[-1].partition("=")[2], model, tuple(shared), tuple(own))

    def model_overrides(self, fixed: Mapping[str, object]) -> list[str]:
        """Return those of `of_model` that apply to the cell with these `fixed` keys."""
        found: Sequence[str] = ()
        if fixed["model"] == self.model:
            found = self.of_model
        elif self.model and fixed.get("vectors.model") == self.model:
            settings = (o for o in self.of_model if not o.startswith("model.space"))
            found = [override.replace("model.", "vectors.settings.", 1) for override in settings]
        return [override for override in found if key_of(override) not in fixed]
