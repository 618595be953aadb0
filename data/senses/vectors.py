"""Sense vectors: looking them up, choosing among them by context, and comparing words by them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from lexspec.data.base.arrays import Floats, centered, pair_matrix, unit_rows
from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.senses import context as around
from lexspec.data.senses.network import SenseGraph
from lexspec.data.vectors import Vectors
from lexspec.data.words.vocabulary import loose_key

Strategy: TypeAlias = Literal["weighted", "closest"]

_PARTNERS_SHOWN = 5


@dataclass(frozen=True, eq=False)
class Sense:
    """One sense of a `word`. `synset` names it, and is empty for a word that the lexicon lacks.
    `meaning` is its definition, or else the words that it is linked to. `share` estimates its part
    of the word's use, and `chance` is that part given a context, if there was one."""

    word: str
    synset: str
    meaning: str
    share: float
    chance: float | None
    vector: Floats

    def __repr__(self) -> str:
        return f"Sense({sense_key(self.word, self.synset)}, share {self.share:.2f}: {self.meaning})"


def sense_key(word: str, synset: str) -> str:
    return f"{word}#{synset}" if synset else word


@dataclass(frozen=True, eq=False, repr=False)
class SenseVectors:
    """A vector for each sense of each of `words`, as `learn_senses` and `load_senses` give them.

    `mixed` holds each word's senses summed by their shares, and `keyed` every sense under the key
    `WORD#SYNSET`. Both are `Vectors`.
    """

    words: list[str]
    graph: SenseGraph
    matrix: Floats
    shares: Floats
    link_factor: float = 1.0  # multiplies the cosine of linked senses, and divides any other

    def __repr__(self) -> str:
        sizes = f"{len(self.matrix):,} senses of {len(self.words):,} words"
        return f"SenseVectors({sizes}, {self.matrix.shape[1]} dimensions)"

    @cached_property
    def mixed(self) -> Vectors:
        return self.summed(self.shares)

    @property
    def keyed(self) -> Vectors:
        words = (self.words[owner] for owner in self.graph.owners.tolist())
        return Vectors(map(sense_key, words, self.graph.synsets), self.matrix)

    def summed(self, weights: Floats) -> Vectors:
        """Each word as the sum of its senses, which have these `weights`."""
        shape = (len(self.words), len(self.matrix))
        mixing = pair_matrix(self.graph.owners, np.arange(shape[1]), shape, weights)
        return Vectors(self.words, mixing @ self.matrix)

    def encode(self, texts: Sequence[str]) -> Floats:
        """The `texts` as `mixed` encodes them."""
        return self.mixed.encode(texts)

    def of(self, word: str, context: str | None = None) -> list[Sense]:
        """The senses of `word`, by falling share, or by falling chance in the text `context`.

        The ten words on each side of `word` count. `<b>` and `</b>` can mark its place, and a text
        that does not hold it counts whole.
        """
        row = self._row(word)
        senses = range(*self.graph.starts[row : row + 2])
        chances = self._chances(row, context)
        return [
            Sense(
                self.words[row],
                self.graph.synsets[senses[at]],
                self._meaning(senses[at]),
                float(self.shares[senses[at]]),
                None if context is None else float(chances[at]),
                self.matrix[senses[at]].copy(),
            )
            for at in np.argsort(-chances, kind="stable").tolist()
        ]

    def sense(self, word: str, synset: str) -> Sense:
        """The sense of `word` in `synset`, such as WordNet's `09213565-n`."""
        found = {sense.synset: sense for sense in self.of(word)}
        if synset not in found:
            raise InputError(
                f"{word!r} has no sense {synset!r}; it has {', '.join(found) or 'only its vector'}"
            )
        return found[synset]

    def neighbors(self, sense: Sense, count: int = 10) -> list[tuple[str, float]]:
        """The `count` other words that are nearest to `sense`, with their cosines."""
        if not sense.vector.any():
            return []
        cosines = self._unit_words @ unit_rows(sense.vector[None])[0]
        order = np.argsort(-cosines, kind="stable")[: max(count, 0) + 1].tolist()
        near = [(self.words[row], float(cosines[row])) for row in order]
        return [pair for pair in near if pair[0] != sense.word][: max(count, 0)]

    def similarity(
        self,
        left: str,
        right: str,
        contexts: Sequence[str] | None = None,
        strategy: Strategy = "weighted",
    ) -> float:
        """How alike the words `left` and `right` are, by the cosines between their senses.

        With the `strategy` `weighted`, each pair of senses counts by their smoothed shares, and a
        little by their chances in the two `contexts`. `closest` takes the closest pair, or the pair
        that the contexts choose. `sensembed` scales up linked senses, so a value can pass 1.
        """
        if strategy not in ("weighted", "closest"):
            raise unknown_name("strategy", strategy, ("weighted", "closest"))
        if contexts is not None and (isinstance(contexts, str) or len(contexts) != 2):
            raise InputError("`contexts` needs two texts, one for each word")
        rows = self._row(left), self._row(right)
        cosines = self._cosines(*rows)
        if contexts is None and strategy == "closest":
            return float(cosines.max())
        chances = list(map(self._chances, rows, contexts or (None, None)))
        if strategy == "closest":
            return float(cosines[chances[0].argmax(), chances[1].argmax()])
        first, second = (
            around.CONTEXT_PART * own + (1 - around.CONTEXT_PART) * self._chances(row, None)
            for row, own in zip(rows, chances, strict=True)
        )
        return float(first @ cosines @ second)

    def _chances(self, row: int, context: str | None) -> Floats:
        """Return the chance of each sense of the word in `row`, given `context` if there is one."""
        senses = slice(*self.graph.starts[row : row + 2])
        scores = around.log_priors(self.shares[senses])
        if context and len(scores) > 1:
            found = map(self._find, around.words_around(self.words[row], context))
            known = [other for other in found if other >= 0]
            weights = self.graph.rarity.of(self.words[other] for other in known)
            toward = around.direction(self._unit_words[known], weights, self._center)
            scores = scores + centered(self.matrix[senses], self._center) @ toward
        return np.asarray(special.softmax(scores / around.TEMPERATURE))

    @cached_property
    def _unit_words(self) -> Floats:
        return unit_rows(self.mixed.matrix)

    @cached_property
    def _center(self) -> Floats:
        return np.asarray(self._unit_words.mean(axis=0))

    @cached_property
    def _loose(self) -> dict[str, int]:
        return {loose_key(word): row for row, word in reversed(list(enumerate(self.words)))}

    def _find(self, word: str) -> int:
        """Match a word as `Vectors.find` does, without scanning the vocabulary on every call."""
        index = self.mixed.index
        row = index.get(word, index.get(word.replace(" ", "_")))
        return self._loose.get(loose_key(word), -1) if row is None else row

    def _row(self, word: str) -> int:
        if (row := self._find(word)) < 0:
            raise InputError(f"there is no vector for {word!r}")
        return row

    def _cosines(self, left: int, right: int) -> Floats:
        first, second = (slice(*self.graph.starts[row : row + 2]) for row in (left, right))
        cosines = unit_rows(self.matrix[first]) @ unit_rows(self.matrix[second]).T
        if self.link_factor == 1:
            return np.asarray(cosines)
        linked = self.graph.links[first, second].toarray() > 0
        if left == right:
            np.fill_diagonal(linked, True)
        return np.asarray(cosines * np.where(linked, self.link_factor, 1 / self.link_factor))

    def _meaning(self, sense: int) -> str:
        if self.graph.glosses[sense]:
            return self.graph.glosses[sense]
        links = self.graph.links
        entries = slice(*links.indptr[sense : sense + 2])
        strongest_first = np.argsort(-links.data[entries], kind="stable")
        partners = self.graph.owners[links.indices[entries][strongest_first]]
        return ", ".join(self.words[row] for row in partners[:_PARTNERS_SHOWN].tolist())
