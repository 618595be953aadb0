"""Lexical simplification with LIGHT-LS (Glavaš and Štajner, ACL 2015) on LexMTurk."""

import string
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexspec.data import Floats, Ints, Vectors, unit_rows
from lexspec.evaluation.protocols import BenchmarkBase, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words import lexmturk

_MOST_CANDIDATES = 50
_WIDEST_WINDOW = 10
_INNER_TRIALS = 40


@dataclass(frozen=True)
class LightLS:
    candidates: int = 10
    window: int = 5
    least_drop: float = 0.03  # in complexity


def _inner_trials() -> list[LightLS]:
    """Draw settings from the paper's ranges, after its starting point. All models get the same."""
    rng = np.random.default_rng(0)
    return [LightLS()] + [
        LightLS(
            int(rng.integers(2, _MOST_CANDIDATES + 1)),
            int(rng.integers(2, _WIDEST_WINDOW + 1)),
            float(10 ** rng.uniform(-6, -1)),
        )
        for _ in range(_INNER_TRIALS - 1)
    ]


def _trimmed(token: str) -> str:
    """Remove one punctuation mark from each end."""
    token = token[1:] if len(token) > 1 and token[0] in string.punctuation else token
    return token[:-1] if len(token) > 1 and token[-1] in string.punctuation else token


@cache
def _vocabulary() -> list[str]:
    found = lexmturk.sentences()
    return sorted({w for s in found for w in (*map(_trimmed, s.tokens), *s.answers) if w})


def halves(fold: int) -> tuple[Ints, Ints]:
    """Return the validation and the test sentences of one seeded split."""
    order = np.random.default_rng(fold).permutation(len(lexmturk.sentences()))
    return np.sort(order[: len(order) // 2]), np.sort(order[len(order) // 2 :])


def _window_rows(vectors: Vectors, sentence: lexmturk.Sentence) -> Ints:
    """Return the rows of the target and the tokens around it, with -1 where there is none."""
    rows = vectors.find(list(map(_trimmed, sentence.tokens)), any_case=False)
    padded = np.pad(rows, _WIDEST_WINDOW, constant_values=-1)
    return padded[sentence.position : sentence.position + 2 * _WIDEST_WINDOW + 1]


class Candidates:
    """The features of each sentence's nearest words, computed once for all inner trials.

    With `as_authors`, the window is one token short on the right and a tie goes to the less similar
    word, as in the HRSWE authors' code.
    """

    def __init__(self, vectors: Vectors, items: Ints, as_authors: bool = False) -> None:
        self._as_authors = as_authors
        known = np.unique(vectors.find(_vocabulary(), any_case=False))
        vectors = vectors.take(known[known >= 0])
        # The extra zero row is what a missing word (-1) finds.
        unit = np.vstack([unit_rows(vectors.matrix), np.zeros((1, vectors.dim), np.float32)])
        words = [*vectors.words, ""]
        complexity = np.array([lexmturk.complexities().get(word, 1.0) for word in words])
        sentences = [lexmturk.sentences()[item] for item in items]

        around = np.array([_window_rows(vectors, sentence) for sentence in sentences])
        targets = around[:, _WIDEST_WINDOW]
        cosines = unit[targets] @ unit.T
        cosines[np.arange(len(targets)), targets] = cosines[:, -1] = -np.inf
        count = min(_MOST_CANDIDATES, len(unit))
        nearest = np.argpartition(-cosines, count - 1, axis=1)[:, :count]
        order = np.argsort(-np.take_along_axis(cosines, nearest, 1), axis=1, kind="stable")
        nearest = np.take_along_axis(nearest, order, 1)

        self.covered = targets >= 0
        stopped = np.array([words[target].lower() in lexmturk.stop_words() for target in targets])
        self._attempted = self.covered & ~stopped & (complexity[targets] > 0)
        self._cosines = np.take_along_axis(cosines, nearest, 1)
        self._drops = complexity[targets][:, None] - complexity[nearest]
        self._fits = unit[nearest] @ unit[around].transpose(0, 2, 1)
        self._fits[:, :, _WIDEST_WINDOW] = 0
        self._in_context = around >= 0
        self._in_context[:, _WIDEST_WINDOW] = False
        self._right = np.array(
            [
                [words[c] in s.answers for c in row]
                for s, row in zip(sentences, nearest, strict=True)
            ]
        )

    def outcomes(self, settings: LightLS) -> Floats:
        """Return 1 for each sentence whose replacement is a right answer. Abstaining is wrong."""
        taken = np.s_[:, : settings.candidates]
        right = settings.window - 1 if self._as_authors else settings.window
        window = slice(_WIDEST_WINDOW - settings.window, _WIDEST_WINDOW + right + 1)
        simpler = self._drops[taken] >= settings.least_drop
        features = (self._cosines[taken], self._drops[taken], self._fits[taken][..., window].sum(2))
        by_cosine, by_drop, by_context = (
            np.argsort(
                np.argsort(np.where(simpler, feature, -np.inf), axis=1, kind="stable"), axis=1
            )
            for feature in features
        )
        has_context = self._in_context[:, window].any(axis=1, keepdims=True)
        positions = by_cosine + by_drop + by_context * has_context
        # Candidates come nearest first, so the first of a tie is the more similar word.
        merits = np.where(simpler, positions, -1)
        last_best = merits.shape[1] - 1 - merits[:, ::-1].argmax(axis=1)
        winner = (np.arange(len(simpler)), last_best if self._as_authors else merits.argmax(axis=1))
        accepted = self._attempted & simpler[winner] & (self._cosines[winner] >= 0)
        return np.asarray(accepted & self._right[winner], float)


class Simplification(BenchmarkBase):
    """LIGHT-LS's own settings are chosen on the validation half of split `options.fold`."""

    pairs = ()

    @property
    def words(self) -> list[str]:
        return _vocabulary()

    def score(self, vectors: Vectors, options: Options) -> Score:
        items, test_items = halves(options.fold)
        as_authors = options.protocol == "authors"
        candidates = Candidates(vectors, items, as_authors)
        best = max(_inner_trials(), key=lambda settings: candidates.outcomes(settings).sum())
        if self.split == "test":
            items, candidates = test_items, Candidates(vectors, test_items, as_authors)
        outcomes = Outcomes(items, candidates.outcomes(best), np.ones(len(items)))
        if not candidates.covered.any():
            outcomes = outcomes.where(candidates.covered)
        covered = int(candidates.covered.sum())
        return self.score_of(outcomes, len(items), covered=covered, details=vars(best).copy())
