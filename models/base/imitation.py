"""A map for new words, from any specializer."""

import numpy as np

from lexspec.data import InputError, Lexicon, Vectors
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import MapLearner, Specializer


def specialize_and_map(
    model: Specializer, vectors: Vectors, lexicon: Lexicon
) -> tuple[Vectors, WordMap]:
    """Return the specialized vectors and a map for other words.

    If the model learns no map of its own, one is fitted to how it moved the lexicon's words.
    """
    if isinstance(model, MapLearner):
        return model.specialize_and_map(vectors, lexicon, {})
    result = model.specialize(vectors, lexicon)
    if result.dim != vectors.dim:
        raise InputError("a map needs a model that keeps the vectors' dimension")
    aligned = lexicon.align(vectors.words)
    degrees = np.diff((aligned.synonyms + aligned.antonyms).indptr)
    seen = np.flatnonzero(degrees)
    return result, WordMap.fit(
        vectors.matrix[seen], result.matrix[seen], weights=np.sqrt(degrees[seen])
    )
