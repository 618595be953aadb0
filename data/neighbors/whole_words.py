"""Which of a tokenizer's tokens are words, and which only begin one, as `Dat` and `acknow` do."""

import re
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from lexspec.data.starter import starter_text

# Of the words in running text that begin with a token, the share that must be the token itself.
_LEAST_WHOLE_SHARE = 0.01
_LONGEST_PIECE = 6  # a longer entry of the dictionary, such as `compute`, is taken for a word
_AFTER_LETTERS = "\U0010ffff"


def are_whole(tokens: Sequence[str], language: str) -> np.ndarray:
    """Whether each of `tokens` is a word of `language`. No tokenizer marks a word's first piece.

    A word is in the lemmatizer's dictionary. That lists rarities like `dat` too, so an English
    token must also stand alone often enough in the embedded text.
    """
    from simplemma import is_known

    whole = np.array([not token.isalpha() or is_known(token, language) for token in tokens])
    if language != "en":
        return whole
    examples, definitions = starter_text()
    words = re.findall(r"[^\W\d_]+", "\n".join(examples + definitions))
    running_text = sorted(map(str.lower, words))
    vocabulary = sorted(tokens)
    for row in np.flatnonzero(whole).tolist():
        token = tokens[row]
        if not token.isalpha() or len(token) > _LONGEST_PIECE:
            continue
        alone, begun = _uses(token.lower(), running_text)
        if token.endswith("s") and len(token) > 4:  # the singular vouches for `autos`
            alone += _uses(token[:-1].lower(), running_text)[0]
        if alone and alone >= _LEAST_WHOLE_SHARE * begun:
            continue
        # The text says nothing of `pdf` or `DB`. They are words if no longer token begins so.
        alone_as_token, begun_as_token = _uses(token, vocabulary)
        whole[row] = (begun == 0 or token.isupper()) and begun_as_token == alone_as_token
    return whole


def _uses(token: str, words: list[str]) -> tuple[int, int]:
    """How many of the sorted `words` are `token`, and how many begin with it."""
    first = bisect_left(words, token)
    alone = bisect_left(words, token + "\0") - first
    return alone, bisect_left(words, token + _AFTER_LETTERS) - first
