"""The words that are common in running English."""

import re
from collections import Counter
from functools import cache

from lexspec.data.starter import starter_text

_COMMON_FROM = 3  # uses in lower case, in the embedded English


def is_common(word: str) -> bool:
    """Whether `word`, in lower case, is common in running English."""
    return word.lower() in _common_words()


@cache
def _common_words() -> frozenset[str]:
    examples, definitions = starter_text()
    counts = Counter(re.findall(r"\w+", "\n".join(examples + definitions)))
    return frozenset(word for word, n in counts.items() if n >= _COMMON_FROM and word.islower())
