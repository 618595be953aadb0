"""What a wordnet knows of its synsets, apart from the words in them."""

from typing import Protocol

from lexspec.data.base.arrays import Ints, Sparse


class Synsets(Protocol):
    """They are numbered as the columns of a lexicon's `synset` groups."""

    def synset_links(self, relation: str) -> Sparse:
        """Nonzero where two synsets, or senses in them, are in the `relation`."""

    def names_of(self, synsets: Ints) -> list[str]: ...

    def glosses_of(self, synsets: Ints) -> list[str]:
        """Definitions in the language of the words, or empty texts."""
