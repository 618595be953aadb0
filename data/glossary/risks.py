"""A glossary's risky entries, judged by how the user's documents use them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lexspec.data.glossary import Glossary
from lexspec.data.glossary.entries import listed_pairs
from lexspec.data.glossary.matching import Matcher
from lexspec.data.glossary.spellings import other_spellings, plural
from lexspec.data.lexicon import Lexicon
from lexspec.data.mining.common_words import is_common
from lexspec.data.mining.definitions import find_definitions
from lexspec.data.mining.draft import are_one_meaning, excerpt

# The kinds of risk, the gravest first.
LEFT_OUT = "left out"
DEFINED_OTHERWISE = "defined otherwise"
ORDINARY_WORD = "ordinary word"
RARE_TERM = "rare term"
_KINDS = (LEFT_OUT, DEFINED_OTHERWISE, ORDINARY_WORD, RARE_TERM)

# A term is rare if its synonym is in at least so many documents, and in so many times as many.
_FEWEST_USES = 5
_TIMES_AS_MANY = 5
_MEANINGS_NAMED = 3


@dataclass(frozen=True)
class Risk:
    """The entry that reads `synonym` as `term` may harm a search.

    `risk` is `left out`, `defined otherwise`, `ordinary word` or `rare term`, and `reason` explains
    it. `documents` counts those that hold the synonym, and `example` quotes one.
    """

    term: str
    synonym: str
    risk: str
    documents: int
    reason: str
    example: str


@dataclass
class _Usage:
    """The documents that hold a term, how they define it, and a quotation of each kind of use."""

    documents: set[int] = field(default_factory=set)
    example: str = ""
    definitions: Counter[str] = field(default_factory=Counter)
    definition_examples: dict[str, str] = field(default_factory=dict)


def audit_glossary(lexicon: Lexicon, documents: Sequence[str]) -> list[Risk]:
    """The entries of `lexicon` that may harm a search of `documents`, which is a list of texts.

    The gravest kind of risk comes first, and within a kind the synonym that is used most.
    """
    pairs = listed_pairs(lexicon)
    glossary = Glossary.from_pairs(pairs, documents)
    usage = _usage(glossary, documents)
    with_term = _count_terms(glossary, documents)
    partners = defaultdict(list)
    for synonym, term in pairs:
        partners[synonym.lower()].append(term)
        partners[term.lower()].append(synonym)

    risks = []
    for synonym, reason in glossary.left_out:
        used = usage[synonym]
        terms = "; ".join(partners[synonym.lower()][:_MEANINGS_NAMED])
        risks.append(Risk(terms, synonym, LEFT_OUT, len(used.documents), reason, used.example))
    for term, synonyms in glossary.entries.items():
        for synonym in synonyms:
            used = usage[synonym]
            if doubt := next(
                _doubts(synonym, used, [term, *synonyms], with_term[term.lower()]), None
            ):
                kind, reason, example = doubt
                risks.append(Risk(term, synonym, kind, len(used.documents), reason, example))
    return sorted(risks, key=lambda risk: (_KINDS.index(risk.risk), -risk.documents))


def _doubts(
    synonym: str, used: _Usage, names: list[str], with_term: int
) -> Iterator[tuple[str, str, str]]:
    """Each risk of `synonym`, with a reason and an example.

    `names` are its entry's terms, and `with_term` documents hold the preferred one.
    """
    others = [
        (meaning, count)
        for meaning, count in used.definitions.most_common()
        if not any(are_one_meaning(meaning, name) for name in names if name != synonym)
    ]
    if others:
        named = "; ".join(f"{meaning} ({count:,})" for meaning, count in others[:_MEANINGS_NAMED])
        yield DEFINED_OTHERWISE, f"is defined as {named}", used.definition_examples[others[0][0]]
    if synonym[1:].islower() and is_common(synonym):
        yield ORDINARY_WORD, "is a common word, and is rewritten in every sense", used.example
    if len(used.documents) >= max(_FEWEST_USES, _TIMES_AS_MANY * with_term):
        reason = f"is the usual name; its term is in {with_term:,} of the documents"
        yield RARE_TERM, reason, used.example


def _count_terms(glossary: Glossary, documents: Sequence[str]) -> Counter[str]:
    """How many `documents` hold each preferred term, by its lower case, or hold its plural."""
    terms = [term.lower() for term in glossary.entries]
    term_of = {plural(term): term for term in terms} | {term: term for term in terms}
    matcher = Matcher(term_of)
    counts: Counter[str] = Counter()
    for text in documents:
        counts.update({term_of[spelling] for _, spelling in matcher.find(text.lower())})
    return counts


def _usage(glossary: Glossary, documents: Sequence[str]) -> dict[str, _Usage]:
    """How `documents` use each synonym of `glossary`, in any spelling that its rules know."""
    listed = [
        *(synonym for synonyms in glossary.entries.values() for synonym in synonyms),
        *(term for term, _ in glossary.left_out),
    ]
    term_of = {spelling: term for term in listed for spelling in other_spellings(term)}
    term_of |= {term: term for term in listed}
    matcher = Matcher([*term_of, *glossary.protected])
    usage: dict[str, _Usage] = defaultdict(_Usage)
    for number, text in enumerate(documents):
        found = [(start, term) for start, term in matcher.find(text) if term in term_of]
        for start, spelling in found:
            used = usage[term_of[spelling]]
            used.documents.add(number)
            used.example = used.example or excerpt(text, start, len(spelling))
        for short, long, position in find_definitions(text) if found else ():
            if short in term_of:
                used = usage[term_of[short]]
                used.definitions[long] += 1
                used.definition_examples.setdefault(long, excerpt(text, position, len(long)))
    return usage
