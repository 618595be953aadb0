"""How much of a lexicon applies to a vocabulary, and why the rest does not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexspec.data.base.errors import InputError
from lexspec.data.lexicon import Lexicon
from lexspec.data.relations import SIGNED
from lexspec.data.vocabulary import match_words


@dataclass(frozen=True, kw_only=True)
class Coverage:
    source: str
    read: int
    used: int
    repeated: int  # or of a word with itself
    unknown: int  # with a word that has no vector
    unknown_words: list[str]  # a few

    def __str__(self) -> str:
        examples = f" (such as {', '.join(map(repr, self.unknown_words))})"
        reasons = (
            (self.unknown, f"with a word outside the vocabulary{examples}"),
            (self.repeated, "repeated or of a word with itself"),
        )
        dropped = "".join(f"; {count:,} {reason}" for count, reason in reasons if count)
        return f"{self.source}: read {self.read:,} pairs, used {self.used:,}{dropped}"


def coverage(source: str, lexicon: Lexicon, words: Sequence[str]) -> Coverage:
    """A lexicon with no pairs is valid. One whose pairs all miss the vocabulary is an error."""
    links = lexicon.union(SIGNED if lexicon.groups else lexicon.relations).tocoo()
    once = links.row < links.col
    rows = match_words(lexicon.words, words)
    left, right = rows[links.row[once]], rows[links.col[once]]
    known = (left >= 0) & (right >= 0)
    keys = np.minimum(left, right) * len(words) + np.maximum(left, right)
    keys = np.sort(keys[known & (left != right)])
    used = int(np.count_nonzero(np.diff(keys))) + bool(len(keys))
    read = lexicon.pairs_read or len(left)
    missing = [lexicon.words[row] for row in np.flatnonzero(rows < 0)[:3]]
    if read and not used:
        raise InputError(
            f"{source}: none of its {read:,} pairs has two words in the vocabulary. It has words "
            f"like {missing or lexicon.words[:3]}, and the vocabulary has {list(words[:3])}. "
            "The usual causes are a prefix such as /c/en/, case, and language; "
            "lexicon=none does without"
        )
    unknown = int((~known).sum())
    return Coverage(
        source=source,
        read=read,
        used=used,
        repeated=read - used - unknown,
        unknown=unknown,
        unknown_words=missing,
    )
