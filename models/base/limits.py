"""Refusing a lexicon whose two-step paths would exhaust the memory."""

from collections.abc import Sequence

import numpy as np

from lexspec.data import InputError, Sparse
from lexspec.data.base.memory import require_memory

MOST_NEIGHBORS = 10_000
MOST_PATHS = 1_000_000_000


def check_two_step_paths(links: Sparse, words: Sequence[str], bytes_per_pair: int = 0) -> None:
    """Refuse a graph whose square is too large: a word with k neighbors adds k^2 paths to it."""
    degrees = np.bincount(links.indices, minlength=1).astype(np.float64)
    paths, hub = float(degrees @ degrees), int(degrees.argmax())
    advice = "Trim the lexicon, or use model=diffusion, which is linear in the pairs."
    if degrees[hub] > MOST_NEIGHBORS:
        raise InputError(
            f"{words[hub]!r} has {degrees[hub]:,.0f} neighbors in the lexicon, and the limit for "
            f"two-step paths is {MOST_NEIGHBORS:,}. {advice}"
        )
    if paths > MOST_PATHS:
        raise InputError(
            f"the lexicon has {paths:,.0f} two-step paths; the limit is {MOST_PATHS:,}. {advice}"
        )
    require_memory(min(paths, links.shape[0] ** 2) * bytes_per_pair, "contagion", advice)
