"""Queries and documents, which some models encode with different prompts."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias, runtime_checkable

from lexspec.data.base.arrays import Floats, unit_rows
from lexspec.data.encoder import Encoder

Role: TypeAlias = Literal["query", "document"]


@runtime_checkable
class Prompted(Protocol):
    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats: ...


def prompt_for(role: Role | None, prompts: dict[str, str], default_name: str | None) -> str:
    """The one of a model's `prompts` that sentence-transformers gives a text in that `role`.

    A role has the prompt of its name, or none. Only a text without a role has the default one.
    """
    return prompts.get(role or default_name or "") or ""


def similarity_of(encoder: Encoder) -> str:
    """How `encoder` ranks documents: by `cosine`, `dot`, `euclidean` or `manhattan`."""
    return str(getattr(encoder, "similarity", "cosine"))


def unit_vectors(encoder: Encoder, texts: Sequence[str], role: Role | None = None) -> Floats:
    """What `encoder` makes of `texts` in that `role`, at length 1. A repeat is encoded once."""
    return unit_rows(_encoded(encoder, texts, role))


def search_vectors(encoder: Encoder, texts: Sequence[str], role: Role) -> Floats:
    """As `unit_vectors`, but with their own lengths if the encoder's similarity uses those."""
    matrix = _encoded(encoder, texts, role)
    return unit_rows(matrix) if similarity_of(encoder) == "cosine" else matrix


def _encoded(encoder: Encoder, texts: Sequence[str], role: Role | None) -> Floats:
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    if isinstance(encoder, Prompted):
        matrix = encoder.encode_as(list(rows), role)
    else:
        matrix = encoder.encode(list(rows))
    return matrix if len(rows) == len(texts) else matrix[[rows[text] for text in texts]]
