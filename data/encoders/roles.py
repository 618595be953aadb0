"""Queries and documents, which some models encode with different prompts."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias, runtime_checkable

from lexspec.data.base.arrays import Floats, unit_rows
from lexspec.data.encoder import Encoder

Role: TypeAlias = Literal["query", "document"]

# The names under which sentence-transformers looks for each role's prompt, in order.
_PROMPT_NAMES = {"query": ("query",), "document": ("document", "passage", "corpus")}


@runtime_checkable
class Prompted(Protocol):
    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats: ...


def prompt_for(role: Role | None, prompts: dict[str, str], default_name: str | None) -> str:
    """The one of a model's `prompts` that suits `role`, or else the one named `default_name`."""
    names = (*_PROMPT_NAMES.get(role or "", ()), default_name)
    return next((prompts[name] for name in names if name and prompts.get(name)), "")


def unit_vectors(encoder: Encoder, texts: Sequence[str], role: Role | None = None) -> Floats:
    """What `encoder` makes of `texts` in that `role`, at length 1. A repeat is encoded once."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    if isinstance(encoder, Prompted):
        matrix = encoder.encode_as(list(rows), role)
    else:
        matrix = encoder.encode(list(rows))
    return unit_rows(matrix if len(rows) == len(texts) else matrix[[rows[text] for text in texts]])
