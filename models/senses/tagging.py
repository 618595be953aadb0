"""Tagging a text with senses. Every matrix is `padded`."""

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import kernel
from lexspec.models.kernels.rows import dot, mix


@kernel
def tag_tokens(
    tokens: Ints,
    starts: Ints,
    contexts: Floats,
    senses: Floats,
    priors: Floats,
    window: int,
    tags: Ints,
) -> None:
    """tags[i] is the sense s of tokens[i] with the highest senses[s] . u + priors[s], where u is
    the direction of the sum of `contexts` over the other words within `window` on its line."""
    around = np.zeros((1, contexts.shape[1]), np.float32)
    for at in range(len(tokens)):
        word = tokens[at]
        tags[at] = starts[word] if word >= 0 else -1
        if word < 0 or starts[word + 1] - starts[word] == 1:
            continue
        around[:] = 0
        for step in (-1, 1):
            for other in range(at + step, at + step * (window + 1), step):
                if other < 0 or other >= len(tokens) or tokens[other] < 0:
                    break
                if tokens[other] != word:
                    mix(around, 0, 1.0, contexts, tokens[other], 1.0)
        length = max(np.sqrt(dot(around, 0, around, 0)), 1e-20)
        best = -1e30
        for sense in range(starts[word], starts[word + 1]):
            score = dot(senses, sense, around, 0) / length + priors[sense]
            if score > best:
                best = score
                tags[at] = sense
