"""Specialize word vectors with a lexicon, and measure the gain honestly."""

from pathlib import Path

# In a checkout the subpackages are the repository's top-level folders.
if not (Path(__file__).parent / "data").is_dir():
    __path__.append(str(Path(__file__).parents[2]))

__version__ = "0.1.0"
