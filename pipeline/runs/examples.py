"""A few words and pairs before and after, to read beside the scores."""

from collections.abc import Sequence
from typing import Any

from lexspec.data import Encoder, Lexicon, Vectors
from lexspec.data.neighbors.exact import neighbors
from lexspec.evaluation.words.rated import pair_scores

_SHOWN_NEIGHBORS = 5
_LISTED_AS = {1: "synonyms", -1: "antonyms", 0: "not listed"}


def nearest(words: Sequence[str], before: Encoder, after: Encoder) -> dict[str, Any]:
    """Return the nearest neighbors of `words`, `before` and `after`. An encoder has none."""
    if not isinstance(before, Vectors) or not isinstance(after, Vectors):
        return {}
    return {
        word: {
            side: [near for near, _ in neighbors(vectors, word, _SHOWN_NEIGHBORS)]
            for side, vectors in (("before", before), ("after", after))
        }
        for word in words
        if word in before
    }


def cosines(
    pairs: Sequence[tuple[str, str]], before: Encoder, after: Encoder, lexicon: Lexicon
) -> list[dict[str, Any]]:
    """Return the cosine `before` and `after` of each of `pairs` whose words both have a vector."""
    if not pairs:
        return []
    words = [word for pair in pairs for word in pair]
    old, new = before.encode(words), after.encode(words)
    known = [x.any() and y.any() for x, y in zip(old[::2], old[1::2], strict=True)]
    found = zip(
        pairs,
        lexicon.signs(pairs).tolist(),
        pair_scores(old[::2], old[1::2]).tolist(),
        pair_scores(new[::2], new[1::2]).tolist(),
        strict=True,
    )
    return [
        {"words": list(pair), "listed_as": _LISTED_AS[sign], "before": first, "after": second}
        for (pair, sign, first, second), shown in zip(found, known, strict=True)
        if shown
    ]
