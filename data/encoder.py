"""What a benchmark scores: anything that turns texts into vectors."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from lexspec.data.base.arrays import Floats


@runtime_checkable
class Encoder(Protocol):
    """Anything that turns texts into vectors. `Vectors` is the lookup-table kind."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 row for each of the `texts`; zero where no part of one is known."""
