"""The evidence about a pair: the relations that list it, and the paths between its words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.data.words.relations import SIGNED
from lexspec.models.graph.mistakes import mistake_chances


@dataclass(frozen=True)
class TwoStepPath:
    text: str  # `=` joins synonyms and `≠` antonyms
    sign: int  # what it implies for its two ends


class Evidence:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._graph = sparse.csr_array(lexicon.synonyms - lexicon.antonyms)

    def relations(self, left: int, right: int) -> list[str]:
        stored = {name: self._lexicon.relations.get(name) for name in SIGNED}
        return [
            name
            for name, m in stored.items()
            if m is not None and (m[left, right] or m[right, left])
        ]

    def paths(self, left: int, right: int) -> list[TwoStepPath]:
        """Return the two-step paths between two rows.

        Those through words with the fewest links come first, since they are the strongest evidence.
        """
        graph, words = self._graph, self._lexicon.words
        first, second = (slice(*graph.indptr[row : row + 2]) for row in (left, right))
        middles, i, j = np.intersect1d(
            graph.indices[first], graph.indices[second], return_indices=True
        )
        found = []
        for k in np.argsort(graph.indptr[middles + 1] - graph.indptr[middles], kind="stable"):
            signs = int(graph.data[first][i[k]]), int(graph.data[second][j[k]])
            a, b = ("=" if sign > 0 else "≠" for sign in signs)
            text = f"{words[left]} {a} {words[middles[k]]} {b} {words[right]}"
            found.append(TwoStepPath(text, signs[0] * signs[1]))
        return found


@dataclass(frozen=True, kw_only=True)
class Suspect:
    """A pair of words, `left` and `right`, that the `relations` have `listed_as` synonyms or
    antonyms.

    `doubt` is the estimated chance that the opposite is true, and `cosine` is that of their
    vectors. `paths_for` counts the two-step paths that agree with the listing, and `paths_against`
    those that contradict it. `examples` shows two of the latter.
    """

    left: str
    right: str
    listed_as: str
    relations: list[str]
    doubt: float
    cosine: float
    paths_for: int
    paths_against: int
    examples: list[str]


def audit(vectors: Vectors, lexicon: Lexicon, top: int = 50) -> list[Suspect]:
    """Return the `top` pairs of `lexicon` that its other pairs and the `vectors` contradict
    most."""
    aligned = lexicon.align(vectors.words, keep_outside=True)
    found, evidence = mistake_chances(vectors, aligned), Evidence(aligned)
    suspects = []
    for pair in np.argsort(-found.doubt, kind="stable")[:top]:
        left, right, sign = int(found.left[pair]), int(found.right[pair]), found.signs[pair]
        paths = evidence.paths(left, right)
        against = [path.text for path in paths if path.sign != sign]
        x, y = unit_rows(vectors.matrix[[left, right]])
        suspects.append(
            Suspect(
                left=vectors.words[left],
                right=vectors.words[right],
                listed_as="synonyms" if sign > 0 else "antonyms",
                relations=evidence.relations(left, right),
                doubt=float(found.doubt[pair]),
                cosine=float(x @ y),
                paths_for=len(paths) - len(against),
                paths_against=len(against),
                examples=against[:2],
            )
        )
    return suspects
