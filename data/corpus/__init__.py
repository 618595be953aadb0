"""Text to tokens, and tokens to co-occurrence counts."""

from lexspec.data.corpus.corpus import Corpus
from lexspec.data.corpus.counts import Cooccurrence

__all__ = ["Cooccurrence", "Corpus"]
