"""Finds the synonyms that a user's documents use in another sense than the glossary's.

No model is needed: a synonym has its term's sense where the other words of its documents resemble
those of the term's documents. Where the documents never use the term, only a definition can tell.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import regex

from lexspec.data.base.arrays import Sparse, pair_matrix
from lexspec.data.glossary.entries import LeftOut
from lexspec.data.glossary.matching import Matcher
from lexspec.data.glossary.spellings import other_spellings, plural
from lexspec.data.words.abbreviations import abbreviates, words_of

_MOST_CHARACTERS = 5_000_000  # beyond this, an even sample of the documents is read
# Resemblance is a percentile among all documents, so unrelated ones average 0.5. An abbreviation's
# letters are evidence for it, so it takes more to leave it out.
_WORD_EVIDENCE = (2, 0.7)  # at least so many documents, with a mean resemblance below this
_ABBREVIATION_EVIDENCE = (3, 0.6)
_WORD = regex.compile(r"\p{Han}|[^\W\p{Han}]+")


def other_senses(preferred: Mapping[str, str], documents: Sequence[str]) -> list[LeftOut]:
    """The synonyms that `documents` use in another sense than their `preferred` term's.

    The other cases of a synonym with capitals are judged apart from it, so `MIT` may stay where
    `mit` is left out. A phrase is taken to have one sense.
    """
    if not documents or not preferred:
        return []
    documents = documents[:: math.ceil(sum(map(len, documents)) / _MOST_CHARACTERS) or 1]
    spellings = {term: [term, *other_spellings(term)] for term in {*preferred, *preferred.values()}}
    matcher = Matcher(spelling for listed in spellings.values() for spelling in listed)
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for row, document in enumerate(documents):
        for start, spelling in matcher.find(document):
            places[spelling].append((row, start))
    bags = _tf_idf(documents)

    def reason(synonym: str, used: list[str]) -> str | None:
        term = preferred[synonym]
        with_term = {row for spelling in spellings[term] for row, _ in places[spelling]}
        found = [place for spelling in used for place in places[spelling]]
        rows = sorted({row for row, _ in found})
        if with_term.isdisjoint(rows):
            for row, start in found:
                if meaning := _other_definition(documents[row], start, synonym, term):
                    return f'stands for "{meaning}" in the documents, not for {term}'
        fewest, limit = _ABBREVIATION_EVIDENCE if abbreviates(synonym, term) else _WORD_EVIDENCE
        if not with_term or len(rows) < fewest or _resemblance(bags, rows, with_term) >= limit:
            return None
        row, start = found[0]
        example = " ".join(documents[row][max(start - 30, 0) : start + 40].split())
        return f'has another sense than {term} in {len(rows):,} documents, as in "{example}"'

    left_out = []
    for synonym in preferred:
        for names, used in _cases_apart(synonym, spellings[synonym]):
            used = [s for s in used if places[s] and (s == synonym or s not in preferred)]
            if used and (why := reason(synonym, used)):
                left_out += [LeftOut(name, why) for name in names or used]
                break
    return left_out


def _cases_apart(synonym: str, spellings: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The groups of `spellings` to judge, each after the term to name, if it is the `synonym`."""
    if " " in synonym:
        return
    listed = spellings if synonym.islower() else [synonym, plural(synonym)]
    yield [synonym], listed
    yield [], [spelling for spelling in spellings if spelling not in listed]


def _other_definition(document: str, start: int, synonym: str, term: str) -> str | None:
    """The words before `(SYNONYM)` at `start`, if their initials spell it and `term` lacks one."""
    if not document.endswith("(", 0, start) or not synonym.isupper():
        return None
    words = words_of(document[max(start - 200, 0) : start])[-len(synonym) :]
    if "".join(word[0] for word in words) != synonym.lower():
        return None
    # Most words are the term's in a variant such as "mail transfer agent".
    shared = {word[:5] for word in words} & {word[:5] for word in words_of(term)}
    return None if 2 * len(shared) > len(words) else " ".join(words)


def _tf_idf(documents: Sequence[str]) -> Sparse:
    """A row of length 1 for each of the `documents`, in which rare words weigh most."""
    columns: dict[str, int] = {}
    bags = [
        [columns.setdefault(word, len(columns)) for word in dict.fromkeys(_WORD.findall(lowered))]
        for lowered in map(str.lower, documents)
    ]
    rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    words = np.array([word for bag in bags for word in bag], np.int64)
    weights = 1 + np.log(len(bags) / np.bincount(words))[words]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return pair_matrix(rows, words, (len(bags), len(columns)), weights.astype(np.float32))


def _resemblance(bags: Sparse, rows: list[int], with_term: set[int]) -> float:
    """The mean percentile of `rows`, by their cosine with the documents `with_term`."""
    cosines = bags @ bags[sorted(with_term)].sum(axis=0)
    others = np.sort(np.delete(cosines, sorted(with_term)))
    if len(others) < 2 * len(rows):  # too little else to compare with
        return 1.0
    return float(np.mean(np.searchsorted(others, cosines[rows]) / len(others)))
