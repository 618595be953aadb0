"""What a wordnet knows of its synsets, apart from the words in them."""

from typing import Protocol

from lexspec.data.base.arrays import Ints, Sparse


class Synsets(Protocol):
    """A synset's number is its column in a lexicon's `synset` groups."""

    def synset_links(self, relation: str) -> Sparse:
        """Return a matrix that is nonzero where `relation` links two synsets or their senses."""

    def names_of(self, synsets: Ints) -> list[str]: ...

    def glosses_of(self, synsets: Ints) -> list[str]:
        """Return each synset's definition in the language of the words, or an empty text."""
