import numpy as np


def tags(text, starts, contexts, senses, priors, window):
    found = np.full(len(text), -1)
    lines = np.cumsum(text < 0)
    for at in np.flatnonzero(text >= 0):
        near = (abs(np.arange(len(text)) - at) <= window) & (lines == lines[at])
        around = contexts[text[near & (text >= 0) & (text != text[at])]].sum(axis=0)
        own = np.arange(*starts[text[at] : text[at] + 2])
        cosines = senses[own] @ around / max(np.linalg.norm(around), 1e-20)
        found[at] = own[np.argmax(cosines + priors[own])]
    return found
