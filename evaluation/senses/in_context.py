"""SCWS with its contexts: Huang, Socher, Manning and Ng (ACL 2012). `scws` ignores them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain
from typing import Any

import numpy as np

from lexspec.data import Floats, InputError, Ints, Vectors, unit_rows
from lexspec.data.senses.context import Rarity, direction, words_around
from lexspec.data.senses.vectors import SenseVectors, Strategy
from lexspec.data.starter import starter_glosses
from lexspec.evaluation.files import read_lines, split_of
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes, measure
from lexspec.evaluation.words.rated import pair_rows, pair_scores

CONTEXT_WEIGHT = 0.3  # the word itself has weight 1; chosen on `scws_context_tuning`


@dataclass(frozen=True, eq=False)
class PairsInContext(BenchmarkBase):
    """Rated pairs in which each word comes with a sentence.

    Sense vectors choose a sense by that context. To a word vector, its direction is added.
    """

    pairs: Sequence[tuple[str, str]]
    contexts: Sequence[tuple[str, str]]
    ratings: Floats

    @cached_property
    def _around(self) -> list[list[list[str]]]:
        """For each pair, the words around its left word and around its right one."""
        items = zip(self.pairs, self.contexts, strict=True)
        return [list(map(words_around, pair, contexts)) for pair, contexts in items]

    @cached_property
    def words(self) -> list[str]:
        return sorted(set().union(*self.pairs, *chain.from_iterable(self._around)))

    def score(self, vectors: Vectors | SenseVectors, options: Options) -> Score:
        if options.unknown != "skip":
            raise InputError(f"{self.name} skips unknown words, and cannot give them the mean")
        if isinstance(vectors, SenseVectors):
            scorer = partial(self.by_senses, vectors)
        else:
            scorer = partial(self.by_words, vectors)
        outcomes, ignored = scorer(), measure("spearman", scorer(in_context=False))
        details = {} if ignored is None else {"without_context": ignored}
        return self.score_of(outcomes, len(self.pairs), details=details)

    def by_senses(
        self, senses: SenseVectors, *, in_context: bool = True, strategy: Strategy = "weighted"
    ) -> Outcomes:
        items, rows = self._covered(senses.mixed)
        found = []
        for item, (left, right) in zip(items.tolist(), rows.tolist(), strict=True):
            contexts = self.contexts[item] if in_context else None
            pair = senses.words[left], senses.words[right]
            found.append(senses.similarity(*pair, contexts, strategy))
        return Outcomes(items, np.array(found), self.ratings[items])

    def by_words(self, vectors: Vectors, *, in_context: bool = True) -> Outcomes:
        items, rows = self._covered(vectors)
        sides = unit_rows(vectors.matrix[rows.ravel()])
        if in_context and len(items):
            # Centered on the benchmark's own words, so that no other row changes the score.
            center = unit_rows(_known(vectors, self.words)[0]).mean(axis=0)
            contexts = (words for item in items.tolist() for words in self._around[item])
            for side, words in zip(sides, contexts, strict=True):
                side += CONTEXT_WEIGHT * direction(*_known(vectors, words), center)
        return Outcomes(items, pair_scores(sides[::2], sides[1::2]), self.ratings[items])

    def _covered(self, vectors: Vectors) -> tuple[Ints, Ints]:
        """Return the items that are covered, as in `scws`, and their two rows."""
        rows = pair_rows(vectors, self.pairs)
        items = np.flatnonzero((rows >= 0).all(axis=1))
        return items, rows[items]


@cache
def _rarity() -> Rarity:
    return Rarity(starter_glosses())


def _known(vectors: Vectors, words: Sequence[str]) -> tuple[Floats, Floats]:
    """Return the vectors and the weights of the `words` that have a vector."""
    rows = vectors.find(words, any_case=False)
    return vectors.matrix[rows[rows >= 0]], _rarity().of(words)[rows >= 0]


def read_scws(
    name: str, file: str, dev_every: int | None = None, **declared: Any
) -> PairsInContext:
    rows = [line.split("\t") for line in split_of(read_lines(file), declared["split"], dev_every)]
    return PairsInContext(
        name,
        [(row[1], row[3]) for row in rows],
        [(row[5], row[6]) for row in rows],
        np.array([float(row[7]) for row in rows]),
        **declared,
    )
