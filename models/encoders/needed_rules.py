"""Which synonyms of a long glossary still need an exact rule after training.

A rule is blunt: it rewrites its synonym wherever that stands. In a list of thousands, nobody has
checked that "teacher" always means "politics lecturer". So rules only back the training up.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexspec.data import Encoder
from lexspec.data.base.arrays import row_blocks
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.spread import distances, spread_of
from lexspec.data.encoders.texts import WORD, shorter_spans
from lexspec.data.glossary.entries import Pair
from lexspec.data.mining.common_words import is_common
from lexspec.data.words.abbreviations import is_abbreviation

_GENERAL_FROM = 3  # other entries whose names hold a synonym
_LONGEST_PART = 6  # words


def _broader(pairs: Sequence[Pair]) -> set[str]:
    """Return the synonyms that mean more than their term: everyday words, the names of other
    entries, and those that are part of the names of several other entries."""
    terms = {term.lower() for _, term in pairs}
    holders: dict[tuple[str, ...], set[str]] = {
        tuple(WORD.findall(synonym.lower())): set() for synonym, _ in pairs
    }
    for synonym, term in pairs:
        for name in (synonym, term):
            for span in shorter_spans(WORD.findall(name.lower()), _LONGEST_PART):
                holders.get(span, set()).add(term)

    def is_broader(synonym: str, term: str) -> bool:
        others = holders[tuple(WORD.findall(synonym.lower()))] - {term}
        is_everyday = synonym.islower() and is_common(synonym)
        return is_everyday or synonym.lower() in terms or len(others) >= _GENERAL_FROM

    return {synonym for synonym, term in pairs if is_broader(synonym, term)}


def _under_heads(pairs: Sequence[Pair]) -> list[Pair]:
    """Return `pairs` without those between two synonyms of one term."""
    heads = defaultdict(set)
    for synonym, term in pairs:
        heads[synonym].add(term)
    return [(s, term) for s, term in pairs if heads[s].isdisjoint(heads.get(term, ()))]


def _is_code_name(synonym: str) -> bool:
    """Say whether `synonym` is one word with a capital or a digit, or in a script without spaces.
    It stands inside other texts, where training does not hold it."""
    return " " not in synonym and (not synonym.islower() or any(map(str.isdigit, synonym)))


def needing_rules(trained: Encoder, pairs: Sequence[Pair], farthest: float) -> list[Pair]:
    """Return those of a glossary's `pairs` that should get a rule: abbreviations, code names, and
    synonyms for which `trained` finds another term first, or has their own beyond `farthest`."""
    pairs = _under_heads(pairs)
    terms_of: dict[str, list[str]] = defaultdict(list)
    for synonym, term in pairs:
        terms_of[synonym].append(term)
    short = {s for s, term in pairs if is_abbreviation(s) or is_abbreviation(term)}
    decided = short | _broader(pairs)
    # A synonym of several terms can have no rule.
    judged = [s for s, terms in terms_of.items() if len(terms) == 1 and s not in decided]
    rows = {term: row for row, term in enumerate(dict.fromkeys(term for _, term in pairs))}
    index = unit_vectors(trained, list(rows), "document")
    needed = short | set(filter(_is_code_name, judged))
    for block in row_blocks(len(judged), 2048):
        vectors = unit_vectors(trained, judged[block], "query")
        own = np.array([rows[terms_of[synonym][0]] for synonym in judged[block]])
        is_far = distances(vectors, index[own], spread_of(index)) > farthest
        missed = is_far | ((vectors @ index.T).argmax(axis=1) != own)
        needed.update(judged[block.start + at] for at in np.flatnonzero(missed))
    return [pair for pair in pairs if pair[0] in needed]
