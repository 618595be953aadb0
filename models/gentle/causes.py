"""Which of a lexicon's rules moved a word."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import centered, row_blocks
from lexspec.models.gentle.terms import Terms
from lexspec.models.maps.moves import are_names
from lexspec.models.maps.word_map import WordMap

_SHOWN = 3


@dataclass(frozen=True)
class Cause:
    """Why `word` moved. `how` says whether by its own `rule`, as a form of the word `through`, or
    by the map, following the nearby word `through`.

    A rule is two words with `=` or `≠` between them.
    """

    word: str
    how: Literal["rule", "form", "map", "trend", "name", "unmoved"]
    through: str = ""
    rule: str = ""

    def __str__(self) -> str:
        return (
            self.word
            + {
                "rule": f" moved by the rule {self.rule}",
                "form": f" moved with {self.through}, another form of it, by the rule {self.rule}",
                "map": f" moved by the map, with {self.through} nearby, by the rule {self.rule}",
                "trend": " is near no listed word, and moved by the map's overall trend",
                "name": " is taken for a name, which the map leaves alone",
                "unmoved": " did not move",
            }[self.how]
        )


class Causes:
    """Explains the moves of a model that turned `before` into `after` and learned `word_map`."""

    def __init__(
        self, before: Vectors, after: Vectors, lexicon: Lexicon, word_map: WordMap
    ) -> None:
        self._before = before
        self._after = after
        self._map = word_map
        moves = word_map.moves
        self._terms = Terms.of(
            before, lexicon, least_partners=2 if moves and moves.only_listed else None
        )
        aligned = self._terms.lexicon
        graph = aligned.synonyms - aligned.antonyms - aligned.one_way.T * aligned.synonyms
        self._graph = graph.tocsr()[: len(before), : len(aligned.words) if moves else len(before)]
        self._graph.eliminate_zeros()
        self._degrees = np.diff(self._graph.indptr)
        self._heads = moves.heads(before, word_map.center) if moves else np.arange(len(before))

    def of(self, row: int) -> list[Cause]:
        """Return the few rules that best explain how the word in `row` moved."""
        words, moves = self._before.words, self._map.moves
        old, new = unit_rows(np.array([self._before.matrix[row], self._after.matrix[row]]))
        if np.allclose(old, new, atol=1e-6):
            return [Cause(words[row], "unmoved")]
        family = np.flatnonzero(self._heads == self._heads[row])
        if rules := self._rules(family, new - old):
            return [
                Cause(words[row], "rule", rule=rule)
                if owner == row
                else Cause(words[row], "form", words[owner], rule)
                for owner, rule in rules[:_SHOWN]
            ]
        if (
            moves
            and not moves.name_share
            and are_names(words, self._heads[[row]], moves.language)[0]
        ):
            return [Cause(words[row], "name")]
        return [
            Cause(
                words[row], "map", words[anchor], self._rules(np.array([anchor]), new - old)[0][1]
            )
            for anchor in self._nearest_anchors(row).tolist()
        ] or [Cause(words[row], "trend")]

    def _rules(self, rows: Ints, move: Floats) -> list[tuple[int, str]]:
        """Return (row, rule) for each pair of `rows`, with the best explanation of `move` first."""
        pairs = self._graph[rows].tocoo()
        agreement = pairs.data * (self._terms.points(pairs.col) @ move)
        words = self._terms.lexicon.words
        found = []
        for k in np.argsort(-agreement, kind="stable").tolist():
            owner = int(rows[pairs.row[k]])
            sign = "=" if pairs.data[k] > 0 else "≠"
            found.append((owner, f"{words[owner]} {sign} {words[pairs.col[k]]}"))
        return found

    def _nearest_anchors(self, row: int) -> Ints:
        """Return the listed words that the map weighs most for `row`, down to a tenth of the top
        weight."""
        listed = np.flatnonzero(self._degrees)
        if not len(listed):
            return listed
        matrix, center = self._before.matrix, self._map.center
        point = centered(matrix[[row]], center)[0]
        blocks = row_blocks(len(listed), 1 << 14)
        cosines = np.concatenate([centered(matrix[listed[b]], center) @ point for b in blocks])
        if self._map.is_ridge:
            weights = np.maximum(cosines - self._map.threshold, 0) ** self._map.temperature
        else:
            weights = np.exp(self._map.temperature * (cosines - 1)) * np.sqrt(self._degrees[listed])
        best = np.argsort(-weights, kind="stable")[:_SHOWN]
        return np.asarray(listed[best[weights[best] > weights.max() / 10]])
