"""Vectors for a lexicon's phrases and unknown words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data import Floats, Ints, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import pair_matrix, row_lengths, without
from lexspec.data.derived.lazy import derived
from lexspec.data.words.relations import SYNONYM_LIKE
from lexspec.data.words.vocabulary import match_words
from lexspec.models.gentle.settle import FIXED_GOALS, Pulls

# A phrase may lack vectors for words this short: Google News has none for `of` and `and`.
_SHORT_WORD = 3


@dataclass(frozen=True, eq=False)
class Terms:
    """The lexicon's terms that are not in the vocabulary but can be given a vector.

    `words` are those terms and `matrix` has their vectors. The first `phrases` of them are the mean
    of their words, and the rest are the mean of their synonyms. `lexicon` is aligned to the
    vocabulary followed by `words`.
    """

    vectors: Vectors
    lexicon: Lexicon
    words: list[str]
    matrix: Floats
    phrases: int

    @classmethod
    def of(cls, vectors: Vectors, lexicon: Lexicon, *, least_partners: int | None) -> "Terms":
        """Find the terms. An unknown word needs `least_partners` synonyms that have a vector; with
        None, only phrases are taken."""
        if lexicon.words[: len(vectors)] == vectors.words:  # aligned, with the outside words last
            rows: Ints = np.arange(len(lexicon.words))
            rows[len(vectors) :] = -1
        else:
            rows = match_words(lexicon.words, vectors.words)
        missing = np.flatnonzero(rows < 0)
        placed, matrix = _composed(vectors, lexicon.words, missing)
        phrases = len(placed)
        rows[placed] = len(vectors) + np.arange(phrases)
        if least_partners is not None:
            unknown = np.flatnonzero(rows < 0)
            known = np.flatnonzero((rows >= 0) & (np.diff(lexicon.synonyms.indptr) > 0))
            strengths = sum(
                (lexicon.strengths(name) for name in SYNONYM_LIKE), lexicon.synonyms * 0
            )
            links = without(sparse.csr_array(strengths + strengths.T), lexicon.antonyms)
            links = sparse.csr_array(links[unknown][:, known])
            enough = np.diff(links.indptr) >= least_partners
            means = links[enough] @ _unit_joined_rows(vectors.matrix, matrix, rows[known])
            placed = np.r_[placed, unknown[enough]]
            matrix = np.vstack([matrix, unit_rows(means)])
            rows[placed] = len(vectors) + np.arange(len(placed))
        words = [lexicon.words[position] for position in placed.tolist()]
        return cls(vectors, lexicon.reindex(rows, vectors.words + words), words, matrix, phrases)

    def points(self, rows: Ints) -> Floats:
        """Return the unit vectors of words and terms, by their rows in `lexicon`."""
        return _unit_joined_rows(self.vectors.matrix, self.matrix, rows)


def _joined_rows(matrix: Floats, more: Floats, rows: Ints) -> Floats:
    inside = rows < len(matrix)
    found = np.empty((len(rows), matrix.shape[1]), np.float32)
    found[inside] = matrix[rows[inside]]
    found[~inside] = more[rows[~inside] - len(matrix)]
    return found


def _unit_joined_rows(matrix: Floats, more: Floats, rows: Ints) -> Floats:
    found = _joined_rows(matrix, more, rows)
    return unit_rows(found, out=found)


def _composed(vectors: Vectors, terms: list[str], missing: Ints) -> tuple[Ints, Floats]:
    """Return the `missing` terms that are phrases of known words, and their unit mean vectors."""
    split = ((position, terms[position].replace("_", " ").split()) for position in missing.tolist())
    phrases = {position: words for position, words in split if len(words) > 1}
    if not phrases:
        return missing[:0], np.empty((0, vectors.dim), np.float32)
    words = [word for parts in phrases.values() for word in parts]
    owners = np.repeat(np.arange(len(phrases)), list(map(len, phrases.values())))
    rows = vectors.find(words)
    lacking = (rows < 0) & (np.array(list(map(len, words))) > _SHORT_WORD)
    used, columns = np.unique(rows[rows >= 0], return_inverse=True)
    counts = pair_matrix(owners[rows >= 0], columns, (len(phrases), len(used)))
    sums = counts @ vectors.matrix[used]
    whole = (np.bincount(owners, lacking) == 0) & sums.any(axis=1)
    return np.array(list(phrases))[whole], unit_rows(sums[whole])


def missing_terms(vectors: Vectors, lexicon: Lexicon) -> list[str]:
    """Return the terms of `lexicon` that `add_missing` would append to `vectors`."""
    return Terms.of(vectors, lexicon, least_partners=1).words


def add_missing(vectors: Vectors, lexicon: Lexicon) -> Vectors:
    """Return `vectors` followed by vectors for the terms of `lexicon` that have none.

    A phrase starts as the mean of its words, and an unknown word as the mean of its synonyms. Each
    then turns toward its synonyms and away from its antonyms, and gets the median length. A word
    with only antonyms, or only unknown synonyms, is left out.
    """
    terms = Terms.of(vectors, lexicon, least_partners=1)
    aligned = terms.lexicon
    graph = sparse.csr_array(aligned.synonyms - aligned.antonyms)
    pulls = Pulls.of(graph)
    pulls = pulls.where(pulls.movers >= len(vectors))
    added = np.arange(len(vectors), len(aligned.words))
    rows = np.union1d(pulls.partners, added)
    points = terms.points(rows)
    movers, partners = (np.searchsorted(rows, ends) for ends in (pulls.movers, pulls.partners))
    FIXED_GOALS.settle(points, Pulls(movers, partners, pulls.signs))
    sample = vectors.matrix[:: len(vectors) // 10_000 + 1]
    length = np.median(row_lengths(sample)) or np.float32(1)
    appended = (length * points[rows >= len(vectors)]).astype(np.float32)

    def extended(asked: Ints) -> Floats:
        return _joined_rows(vectors.matrix, appended, asked)

    return derived(vectors, extended, aligned.words)
