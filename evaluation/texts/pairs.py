"""Texts compared by their cosine: rated pairs, and choices among options."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from lexspec.data import Encoder, Floats, Ints
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.texts import WORD
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes, measure

_TIE = 1e-6  # the same tokens in another order, or another batch, differ by rounding alone


def words_of(texts: Iterable[str]) -> list[str]:
    """Each word of the `texts`, once."""
    return list(dict.fromkeys(WORD.findall("\n".join(texts))))


def holds_sentences(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether most of a user's rated `pairs` are of texts, which no word table would list."""
    return 2 * sum(" " in left or " " in right for left, right in pairs) > len(pairs)


def swapped_words(first: str, second: str) -> tuple[str, str]:
    """What the texts `first` and `second` don't share, articles aside."""
    left, right = (
        [word for word in WORD.findall(text.lower()) if word not in ("a", "an")]
        for text in (first, second)
    )
    for end in (0, -1):
        while left and right and left[end] == right[end]:
            del left[end], right[end]
    return " ".join(left), " ".join(right)


def _cosines(encoder: Encoder, items: Sequence[Sequence[str]]) -> tuple[Floats, Ints]:
    """Each item's first text against its others, and the items whose texts all have a vector."""
    vectors = unit_vectors(encoder, [text for item in items for text in item])
    vectors = vectors.reshape(len(items), -1, vectors.shape[1])
    cosines = np.einsum("id,iod->io", vectors[:, 0], vectors[:, 1:])
    return cosines, np.flatnonzero(np.count_nonzero(vectors, axis=2).min(axis=1))


@dataclass(frozen=True, eq=False)
class TextPairs:
    """`ratings` are graded for Spearman's correlation, and 1 or 0 for the AUC. `pairs` holds what
    a lexicon could list of each item."""

    takes_texts: ClassVar[bool] = True

    name: str
    texts: Sequence[tuple[str, str]]
    ratings: Floats
    split: str = "test"
    metric: Metric = "spearman"
    pairs: Sequence[tuple[str, str]] = ()

    @property
    def words(self) -> list[str]:
        return words_of(text for pair in self.texts for text in pair)

    def score(self, encoder: Encoder, options: Options) -> Score:
        """Where `encoder` knows nothing of a text, `options` skip the pair or give it cosine 0."""
        cosines, covered = _cosines(encoder, self.texts)
        items = covered if options.unknown == "skip" else np.arange(len(cosines))
        outcomes = Outcomes(items, cosines[items, 0], self.ratings[items])
        score = Score.of(self.name, self.metric, self.split, outcomes, len(self.texts))
        return replace(score, covered=len(covered))


@dataclass(frozen=True, eq=False)
class Choices:
    """An item is a text and its options, of which the last must be strictly the nearest. `parts`
    names subsets of the items, whose scores go into the details."""

    takes_texts: ClassVar[bool] = True

    name: str
    items: Sequence[Sequence[str]]
    split: str = "test"
    parts: dict[str, Ints] = field(default_factory=dict)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [swapped_words(item[0], item[1]) for item in self.items]

    @property
    def words(self) -> list[str]:
        return words_of(text for item in self.items for text in item)

    def score(self, encoder: Encoder, options: Options) -> Score:
        """Where `encoder` knows nothing of a text, `options` may skip the item."""
        cosines, covered = _cosines(encoder, self.items)
        items = covered if options.unknown == "skip" else np.arange(len(cosines))
        right = cosines[items, -1] > cosines[items, :-1].max(axis=1) + _TIE
        outcomes = Outcomes(items, right.astype(float), np.ones(len(items)))
        score = Score.of(self.name, "accuracy", self.split, outcomes, len(self.items))
        details = {
            name: value
            for name, part in self.parts.items()
            if (value := measure("accuracy", outcomes.where(np.isin(items, part)))) is not None
        }
        return replace(score, covered=len(covered), details=details)
