"""What the pipeline asks of a method. No method changes its inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from lexspec.data import Lexicon, Vectors
from lexspec.models.maps.word_map import WordMap

if TYPE_CHECKING:
    from lexspec.data.corpus import Corpus


@runtime_checkable
class Specializer(Protocol):
    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        """New vectors for the same words in the same order. The method aligns the lexicon."""


@runtime_checkable
class Refittable(Protocol):
    """A specializer whose trials in one search can share work."""

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        """As `specialize`; `memo` starts empty and is passed again with the same two inputs."""


@runtime_checkable
class MapLearner(Protocol):
    """A specializer that learns a map for unlisted words as part of its work."""

    def specialize_and_map(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]
    ) -> tuple[Vectors, WordMap]: ...


@dataclass(frozen=True)
class Term:
    """One addend of a pair's new similarity."""

    name: str
    value: float


@runtime_checkable
class Explainable(Protocol):
    terms_add_up_to: ClassVar[str]

    def explain(self, vectors: Vectors, lexicon: Lexicon, left: int, right: int) -> list[Term]:
        """The terms of the method's equation for two rows."""


@dataclass(frozen=True, kw_only=True)
class Epoch:
    """A finished epoch, counted from 1. `vectors` builds the result so far."""

    number: int
    total: int
    loss: float
    vectors: Callable[[], Vectors]


@dataclass(frozen=True, kw_only=True)
class Supervision:
    """`on_epoch` may raise to stop the training; a `checkpoint` file lets a killed one resume."""

    on_epoch: Callable[[Epoch], None] = lambda epoch: None
    checkpoint: Path | None = None
    checkpoint_seconds: float = 10  # the least time between two checkpoints


@runtime_checkable
class JointTrainer(Protocol):
    def train(
        self, corpus: "Corpus", lexicon: Lexicon, supervision: Supervision | None = None
    ) -> Vectors:
        """Vectors for the corpus's vocabulary, most frequent word first."""
