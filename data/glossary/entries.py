"""From listed pairs to entries: which term is preferred, and which synonyms have two meanings."""

import re
from collections import defaultdict
from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse.csgraph import connected_components

from lexspec.data.base.arrays import pair_matrix
from lexspec.data.lexicon import Lexicon
from lexspec.data.words.abbreviations import abbreviates, is_abbreviation

Pair: TypeAlias = tuple[str, str]  # a synonym, and the term that it is listed under

_MEANINGS_NAMED = 3
_FEWEST_HEADS = 10  # of a web
_LARGEST_CIRCLE = 20  # terms
LARGEST_ENTRY = 60  # terms; a larger group may be a thesaurus's web


class LeftOut(NamedTuple):
    """A `term` that no rule rewrites, and the `reason`, which reads as the rest of a sentence."""

    term: str
    reason: str


def is_thesaurus(lexicon: Lexicon) -> bool:
    """Whether single words with several meanings link much of `lexicon` into large webs.

    Rules would do harm there, by making one rare sense of "are" or "patient" its only one.
    """
    heads = lexicon.preferred.sum(axis=0) > 0
    listed = np.flatnonzero(heads | (lexicon.preferred.sum(axis=1) > 0))
    rows = [row for row in listed.tolist() if not is_abbreviation(lexicon.words[row])]
    if len(rows) <= LARGEST_ENTRY:
        return False
    _, groups = connected_components(lexicon.synonyms[rows][:, rows], directed=False)
    sizes = np.bincount(groups)
    single_words = np.bincount(groups, [" " not in lexicon.words[row] for row in rows])
    several_entries = np.bincount(groups, heads[rows]) >= _FEWEST_HEADS
    webs = (sizes > LARGEST_ENTRY) & several_entries & (single_words > sizes / 3)
    return bool(sizes[webs].sum() > len(rows) / 4)


def listed_pairs(lexicon: Lexicon) -> list[Pair]:
    """Each synonym of `lexicon` with the term that it is listed under. A wordnet has none, and
    neither has a thesaurus."""
    if is_thesaurus(lexicon):
        return []
    synonyms, terms = (lexicon.preferred * lexicon.synonyms).nonzero()
    found = sorted(zip(terms.tolist(), synonyms.tolist(), strict=True))
    return [(lexicon.words[synonym], lexicon.words[term]) for term, synonym in found]


def preferred_terms(pairs: Iterable[Pair]) -> tuple[dict[str, str], list[LeftOut]]:
    """The preferred term of each synonym in `pairs`, and the synonyms that have no single one.

    A term that is itself listed under another passes its synonyms on, so that all read alike.
    """
    heads = _without_circles(_heads(pairs))
    meanings: dict[str, dict[str, str]] = {}  # for each term, one spelling of each meaning
    for term in TopologicalSorter(heads).static_order():
        found: dict[str, str] = {} if heads.get(term) else {_meaning_key(term): term}
        above = heads.get(term, [])
        # A head with several meanings adds none if another head already says which one is meant.
        clear = {key for head in above if len(meanings[head]) == 1 for key in meanings[head]}
        for head in above:
            if len(meanings[head]) > 1 and not clear.isdisjoint(meanings[head]):
                continue
            for key, meaning in meanings[head].items():
                if len(found) <= _MEANINGS_NAMED:
                    found.setdefault(key, meaning)
        meanings[term] = found
    preferred = {}
    left_out = []
    for synonym in filter(heads.get, heads):
        first, *others = meanings[synonym].values()
        if not others:
            preferred[synonym] = first
        elif len(heads[synonym]) == 1:
            reason = f"is listed under {heads[synonym][0]}, which has several meanings"
            left_out.append(LeftOut(synonym, reason))
        else:
            named = [first, *others][:_MEANINGS_NAMED]
            more = "; ..." if len(others) >= _MEANINGS_NAMED else ""
            left_out.append(LeftOut(synonym, f"has several meanings: {'; '.join(named)}{more}"))
    return preferred, left_out


def _circles(heads: dict[str, list[str]]) -> list[list[str]]:
    """The strongly connected components of the graph from each synonym to its `heads`."""
    terms = dict.fromkeys([*(term for listed in heads.values() for term in listed), *heads])
    rank = {term: position for position, term in enumerate(terms)}
    links = [(rank[synonym], rank[term]) for synonym in heads for term in heads[synonym]]
    below, above = np.array(links, np.int64).reshape(-1, 2).T
    graph = pair_matrix(below, above, (len(rank), len(rank)))
    _, labels = connected_components(graph, connection="strong")
    groups = defaultdict(list)
    for term, label in zip(rank, labels.tolist(), strict=True):
        groups[label].append(term)
    return list(groups.values())


def _meaning_key(term: str) -> str:
    """Spellings that differ only in case, spaces, hyphens or a plural have the same key."""
    return re.sub(r"[\s_-]+", "", term.casefold()).removesuffix("s")


def _heads(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    """The terms that each synonym is listed under, with abbreviations under their expansions."""
    # A term pasted from a page may hold no-break or doubled spaces, which no query has.
    tidy = dict.fromkeys(tuple(" ".join(term.split()) for term in pair) for pair in pairs)
    listed = [(synonym, term) for synonym, term in tidy if synonym and term and synonym != term]
    expansions = {(synonym, term) for synonym, term in listed if abbreviates(term, synonym)}
    short_forms = {term for _, term in expansions}
    heads = defaultdict(list)
    for synonym, term in listed:
        # Under a short form, a phrase with its first letter is another expansion, however loose.
        loose = term in short_forms and " " in synonym and synonym[0].lower() == term[0].lower()
        if loose or (synonym, term) in expansions:
            heads[term].append(synonym)
        else:
            heads[synonym].append(term)
    return {synonym: list(dict.fromkeys(terms)) for synonym, terms in heads.items()}


def _without_circles(heads: dict[str, list[str]]) -> dict[str, list[str]]:
    """Where terms are listed under each other in a circle, the first spelled-out head is on top."""
    result = dict(heads)
    for members in _circles(heads):
        rank = {term: position for position, term in enumerate(members)}
        if len(members) > _LARGEST_CIRCLE:  # too many to have one meaning
            for term in members:
                result[term] = [h for h in heads[term] if h not in rank or rank[h] < rank[term]]
        elif len(members) > 1:
            top, *others = sorted(
                members, key=lambda term: any(abbreviates(term, m) for m in members)
            )
            outside = (head for term in members for head in heads[term] if head not in rank)
            result |= {top: list(dict.fromkeys(outside))} | {term: [top] for term in others}
    return result
