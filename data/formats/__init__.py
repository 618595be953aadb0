"""Readers and writers, one module per file format."""

from lexspec.data.formats.reading import read_vectors
from lexspec.data.formats.writing import write_vectors

__all__ = ["read_vectors", "write_vectors"]
