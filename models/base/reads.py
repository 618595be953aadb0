"""Which of a lexicon's relations a model reads, so that counts and listed shares are true."""

from typing import Any

from lexspec.data.words.relations import SIGNED


def relations_read(model: Any) -> tuple[str, ...]:
    """Its own `reads`, or else every synonym-like and antonym-like relation."""
    return tuple(getattr(model, "reads", SIGNED))
