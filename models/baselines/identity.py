"""The baseline that changes nothing."""

from dataclasses import dataclass

from lexspec.data import Lexicon, Vectors


@dataclass(frozen=True, kw_only=True)
class Identity:
    @property
    def reads(self) -> tuple[str, ...]:
        return ()

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return Vectors(vectors.words, vectors.matrix.copy())
