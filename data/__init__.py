"""Core types: vectors, lexicons, and the error that bad input raises."""

from lexspec.data.base.arrays import Floats, Ints, Sparse, unit_rows
from lexspec.data.base.errors import InputError, InputWarning, MissingDataError
from lexspec.data.encoder import Encoder
from lexspec.data.lexicon import Lexicon
from lexspec.data.vectors import Vectors

__all__ = [
    "Encoder",
    "Floats",
    "InputError",
    "InputWarning",
    "Ints",
    "Lexicon",
    "MissingDataError",
    "Sparse",
    "Vectors",
    "unit_rows",
]
