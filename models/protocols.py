"""What the pipeline asks of a method. No method changes its inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, TypeAlias, runtime_checkable

from lexspec.data import Encoder, Lexicon, Vectors
from lexspec.data.words.relations import SIGNED
from lexspec.models.maps.word_map import WordMap

if TYPE_CHECKING:
    from lexspec.data.corpus import Corpus
    from lexspec.data.senses.vectors import SenseVectors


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


# Every method meets one of the next three protocols.


@runtime_checkable
class Specializer(Protocol):
    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        """Return new `vectors` for the same words in the same order. The method aligns `lexicon`
        to those words itself."""


@runtime_checkable
class Teacher(Protocol):
    """Its YAML file lists under `takes` the encoders that it can teach: `static`, `transformer`."""

    def teach(
        self,
        encoder: Any,
        lexicon: Lexicon,
        keep: Sequence[str] | None = None,
        supervision: Supervision | None = None,
    ) -> Encoder:
        """Return a copy of `encoder` that knows `lexicon`, and has a method `save(folder)`.
        The vectors of the texts in `keep` should stay. `supervision` hears of each epoch."""


@runtime_checkable
class JointTrainer(Protocol):
    def train(
        self, corpus: "Corpus", lexicon: Lexicon, supervision: Supervision | None = None
    ) -> Vectors:
        """Learn vectors from `corpus` and `lexicon`, most frequent word first.
        `supervision` hears of each epoch."""


InputKind: TypeAlias = Literal["corpus", "encoder", "vectors"]

_PROTOCOLS: dict[InputKind, Any] = {
    "corpus": JointTrainer,
    "encoder": Teacher,
    "vectors": Specializer,
}


def input_kind_of(method: type) -> InputKind | None:
    """Return what the class `method` learns from, or None if it meets none of the protocols."""
    return next((kind for kind, needed in _PROTOCOLS.items() if issubclass(method, needed)), None)


def relations_read(model: Any) -> tuple[str, ...]:
    """Return the relations that `model` uses, so that counts of pairs are true: those in its
    attribute `reads`, or else every synonym-like and antonym-like one."""
    return tuple(getattr(model, "reads", SIGNED))


# The other protocols are optional.


@runtime_checkable
class SenseSplitter(Protocol):
    def senses(self, vectors: Vectors, lexicon: Lexicon) -> "SenseVectors":
        """Split `vectors` into the senses that `lexicon` gives their words."""


@runtime_checkable
class SenseTrainer(Protocol):
    def train_senses(
        self, corpus: "Corpus", lexicon: Lexicon, supervision: Supervision | None = None
    ) -> "SenseVectors":
        """As `JointTrainer.train`, with a vector for each sense."""


@runtime_checkable
class Refittable(Protocol):
    """A specializer whose trials in one search can share work."""

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        """As `specialize`, though the result may be rotated, which changes no score.
        `memo` starts empty and is passed again with the same two inputs."""


@runtime_checkable
class MapLearner(Protocol):
    """A specializer that learns a map for unlisted words as part of its work."""

    def specialize_and_map(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]
    ) -> tuple[Vectors, WordMap]: ...


@runtime_checkable
class PlacesTerms(Protocol):
    def usable_terms(self, vectors: Vectors, lexicon: Lexicon) -> list[str]:
        """Return the terms of `lexicon` that take part although `vectors` lacks them."""


@runtime_checkable
class Scoped(Protocol):
    """A method that treats a short list and a thesaurus differently."""

    def scope_for(self, lexicon: Lexicon) -> str:
        """Return the name of the way in which it treats `lexicon`."""

    def scope_note(self, lexicon: Lexicon) -> str:
        """Return what the user should be told of that choice, if anything."""

    def unused_settings(self, lexicon: Lexicon) -> list[str]:
        """Return the settings that have no effect in that scope."""


@dataclass(frozen=True)
class Term:
    """One addend of a pair's new similarity."""

    name: str
    value: float


@runtime_checkable
class Explainable(Protocol):
    terms_add_up_to: ClassVar[str]

    def explain(self, vectors: Vectors, lexicon: Lexicon, left: int, right: int) -> list[Term]:
        """Return the terms of the method's equation for the rows `left` and `right`."""


@runtime_checkable
class ExplainsMoves(Protocol):
    """A method that explains a pair from its result, and so need not run again."""

    def explain_moves(self, before: Vectors, after: Vectors, left: int, right: int) -> list[Term]:
        """Return the terms of the new cosine of the rows `left` and `right`."""
