"""Finds the synonyms that a user's documents use in another sense than the glossary's.

No model is needed: a synonym has its term's sense where the other words of its documents resemble
those of the term's documents. Where the documents never use the term, only a definition can tell.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
import regex

from lexspec.data.base.arrays import Sparse, pair_matrix
from lexspec.data.glossary.entries import LeftOut
from lexspec.data.glossary.matching import Matcher
from lexspec.data.glossary.spellings import other_spellings, plural
from lexspec.data.mining.definitions import Definition, find_definitions
from lexspec.data.mining.draft import are_one_meaning, excerpt
from lexspec.data.words.abbreviations import abbreviates, words_of

_MOST_CHARACTERS = 5_000_000  # beyond this, an even sample of the documents is read
_UNRELATED = 0.5  # resemblance is a percentile among all documents
_UNMISTAKABLE = 5  # so many letters, as in STDOUT, seldom abbreviate two things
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
    defined_in = cache(lambda row: list(find_definitions(documents[row])))
    names_of = {term: {term} for term in preferred.values()}
    for synonym, term in preferred.items():
        names_of[term].add(synonym)

    def reason(synonym: str, used: list[str]) -> str | None:
        term = preferred[synonym]
        with_term = {row for spelling in spellings[term] for row, _ in places[spelling]}
        found = [place for spelling in used for place in places[spelling]]
        rows = sorted({row for row, _ in found})
        names = names_of[term] - {synonym}
        own, others = _definitions([each for row in rows for each in defined_in(row)], used, names)
        if others.total() > max(own, len(with_term.intersection(rows))):
            return f'stands for "{others.most_common(1)[0][0]}" in the documents, not for {term}'
        fewest, limit = _evidence_needed(synonym, term, defined=own > 0)
        if not with_term or len(rows) < fewest or _resemblance(bags, rows, with_term) >= limit:
            return None
        row, start = found[0]
        example = excerpt(documents[row], start, len(synonym))
        return f'seems not to mean {term} in {len(rows):,} documents, as in "{example}"'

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


def _definitions(
    definitions: Sequence[Definition], spellings: Sequence[str], names: set[str]
) -> tuple[int, Counter[str]]:
    """How often `definitions` define the `spellings` as one of the `names`, and as what else."""
    found = [each.long for each in definitions if each.short in spellings]
    others = Counter(long for long in found if not any(_are_alike(long, name) for name in names))
    return len(found) - others.total(), others


def _are_alike(definition: str, term: str) -> bool:
    """Whether they are spellings of one thing, or share most words, as "mail transfer agent" and
    "mail transport agent" do."""
    words = [word[:5] for word in words_of(definition)]
    shared = set(words) & {word[:5] for word in words_of(term)}
    return 2 * len(shared) > len(words) or are_one_meaning(definition, term)


def _evidence_needed(synonym: str, term: str, *, defined: bool) -> tuple[int, float]:
    """The fewest documents with `synonym`, and the resemblance that they must stay below, to show
    another sense than `term`. One document cannot tell: a fifth of sound uses look unrelated."""
    if not abbreviates(synonym, term):
        return 2, 0.7
    if len(synonym) >= _UNMISTAKABLE:
        return 3, 0.0
    return 3, _UNRELATED if defined else 0.6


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
