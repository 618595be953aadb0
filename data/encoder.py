"""What a benchmark scores: anything that turns texts into vectors."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from lexspec.data.base.arrays import Floats


@runtime_checkable
class Encoder(Protocol):
    """`Vectors` is the lookup-table kind."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 matrix with a row for each text; zero where no part of the text is known."""
