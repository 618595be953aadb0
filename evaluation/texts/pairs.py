"""Texts compared by their cosine: rated pairs, choices among options, and twin documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from lexspec.data import Encoder, Floats, Ints
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.texts import WORD
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Metric, Outcomes, measure

_TIE = 1e-6  # the same tokens in another order, or another batch, differ by rounding alone


def words_of(texts: Iterable[str]) -> list[str]:
    """Return each word of the `texts` once."""
    return list(dict.fromkeys(WORD.findall("\n".join(texts))))


def holds_sentences(pairs: Sequence[tuple[str, str]]) -> bool:
    """Say whether most of `pairs` have a side with several words."""
    return 2 * sum(" " in left or " " in right for left, right in pairs) > len(pairs)


def swapped_words(first: str, second: str) -> tuple[str, str]:
    """Return the words in which `first` and `second` differ, ignoring `a` and `an`."""
    left, right = (
        [word for word in WORD.findall(text.lower()) if word not in ("a", "an")]
        for text in (first, second)
    )
    for end in (0, -1):
        while left and right and left[end] == right[end]:
            del left[end], right[end]
    return " ".join(left), " ".join(right)


def _cosines(encoder: Encoder, items: Sequence[Sequence[str]]) -> tuple[Floats, Ints]:
    """Return the cosines of each item's first text with its others, and the covered items."""
    vectors = unit_vectors(encoder, [text for item in items for text in item])
    vectors = vectors.reshape(len(items), -1, vectors.shape[1])
    cosines = np.einsum("id,iod->io", vectors[:, 0], vectors[:, 1:])
    return cosines, np.flatnonzero(np.count_nonzero(vectors, axis=2).min(axis=1))


@dataclass(frozen=True, eq=False)
class TextPairs(BenchmarkBase):
    """Pairs of texts, whose `ratings` are graded for Spearman's correlation, and 1 or 0 for AUC.

    `pairs` has, for each item, the two terms that a lexicon could list.
    """

    takes_texts: ClassVar[bool] = True

    texts: Sequence[tuple[str, str]]
    ratings: Floats
    pairs: Sequence[tuple[str, str]] = ()
    metric: Metric = field(default="spearman", kw_only=True)

    @property
    def words(self) -> list[str]:
        return words_of(text for pair in self.texts for text in pair)

    def score(self, encoder: Encoder, options: Options) -> Score:
        """A pair with an unknown text is skipped or gets cosine 0, as `options` say."""
        cosines, covered = _cosines(encoder, self.texts)
        items = covered if options.unknown == "skip" else np.arange(len(cosines))
        outcomes = Outcomes(items, cosines[items, 0], self.ratings[items])
        return self.score_of(outcomes, len(self.texts), covered=len(covered))


@dataclass(frozen=True, eq=False)
class Choices(BenchmarkBase):
    """An item is a text and its options. The last option must be strictly the nearest.

    `parts` names subsets of the items, whose scores go into the details.
    """

    takes_texts: ClassVar[bool] = True

    items: Sequence[Sequence[str]]
    parts: Mapping[str, Ints] = field(default_factory=dict)
    metric: Metric = field(default="accuracy", kw_only=True)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [swapped_words(item[0], item[1]) for item in self.items]

    @property
    def words(self) -> list[str]:
        return words_of(text for item in self.items for text in item)

    def score(self, encoder: Encoder, options: Options) -> Score:
        """An item with an unknown text is skipped, unless `options` say otherwise."""
        cosines, covered = _cosines(encoder, self.items)
        items = covered if options.unknown == "skip" else np.arange(len(cosines))
        right = cosines[items, -1] > cosines[items, :-1].max(axis=1) + _TIE
        outcomes = Outcomes(items, right.astype(float), np.ones(len(items)))
        details = {
            name: value
            for name, part in self.parts.items()
            if (value := measure("accuracy", outcomes.where(np.isin(items, part)))) is not None
        }
        return self.score_of(outcomes, len(self.items), covered=len(covered), details=details)


@dataclass(frozen=True, eq=False)
class Twins(BenchmarkBase):
    """An item is two queries, and then a document for each, which differ by a negation. It is
    right if each query strictly prefers its own document. Chance is 25."""

    takes_texts: ClassVar[bool] = True
    pairs: ClassVar[Sequence[tuple[str, str]]] = ()

    items: Sequence[tuple[str, str, str, str]]
    metric: Metric = field(default="accuracy", kw_only=True)

    @property
    def words(self) -> list[str]:
        return words_of(text for item in self.items for text in item)

    def score(self, encoder: Encoder, options: Options) -> Score:
        """An item with an unknown text counts as wrong, under any `options`."""
        queries = unit_vectors(encoder, [text for item in self.items for text in item[:2]], "query")
        texts = [text for item in self.items for text in item[2:]]
        documents = unit_vectors(encoder, texts, "document")
        apart = documents[::2] - documents[1::2]
        first, second = (np.einsum("id,id->i", queries[at::2], apart) for at in (0, 1))
        right = (first > _TIE) & (second < -_TIE)
        known = (queries.any(axis=1) & documents.any(axis=1)).reshape(-1, 2).all(axis=1)
        outcomes = Outcomes(np.arange(len(right)), (right & known) * 1.0, np.ones(len(right)))
        return self.score_of(outcomes, len(right), covered=int(known.sum()))
