"""Queries and judgments made from a glossary and a user's documents, with no person's help."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import regex

from lexspec.data import InputError
from lexspec.data.glossary import Glossary
from lexspec.data.glossary.matching import Matcher
from lexspec.data.glossary.spellings import other_spellings

Kind: TypeAlias = Literal["synonym", "preferred", "as_written", "opposite", "no_term"]

MOST_DOCUMENTS = 5000  # that are searched
_MOST_CHARACTERS = 20_000_000  # that are read for terms
_MOST_QUERIES = 300  # of each kind
_PHRASES_PER_TERM = 3
_PLACES_TRIED = 30  # for each term
_CONTEXT_WORDS = 2  # on each side
_CONTEXT_CHARACTERS = 80
_COMMON_SHARE = 0.1  # of the documents; a word that more of them hold starts or ends no phrase
_COMMON_FROM = 4  # documents

# In a script without spaces, two characters stand in for a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTERS = rf"[\w--{_UNSPACED}]+"
_WORD = regex.compile(rf"{_UNSPACED}{{1,2}}|{_LETTERS}(?:[-'’./]{_LETTERS})*", regex.VERSION1)


class NoQueriesError(InputError):
    """The documents hold none of the lexicon's terms."""


@dataclass(frozen=True)
class Query:
    """`term` is the listed one that `text` tests, and `grades` has each relevant document's row."""

    kind: Kind
    text: str
    term: str
    grades: Mapping[int, int]


@dataclass(frozen=True)
class MadeQueries:
    """`queries` search `documents`, which are all or a sample of the user's `total`.

    The n-th `preferred` query is the n-th `synonym` query with the preferred term in its place.
    """

    queries: list[Query]
    documents: list[str]
    total: int


class _Phrase(NamedTuple):
    """A `term` with the words around it, in the document at `row`."""

    row: int
    left: str
    term: str
    right: str

    def text(self, term: str | None = None) -> str:
        return self.left + (term or self.term) + self.right


class _Draft(NamedTuple):
    """A query to be. `rows` are the documents that use its `term`, if those are relevant."""

    kind: Kind
    term: str
    phrase: _Phrase
    rows: Collection[int] = ()


class _Reader:
    """Knows where `documents` use the listed `spellings`, and cuts phrases out of them."""

    def __init__(self, documents: Sequence[str], spellings: Collection[str]) -> None:
        self.documents = documents
        self.matcher = Matcher(spellings)
        self.places: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for row, document in enumerate(documents):
            for start, spelling in self.matcher.find(document):
                self.places[spelling].append((row, start))
        sample = documents[:MOST_DOCUMENTS]
        uses = Counter(word for text in sample for word in set(_WORD.findall(text.lower())))
        fewest = max(_COMMON_SHARE * len(sample), _COMMON_FROM)
        self.common = {word for word, count in uses.items() if count >= fewest}

    def rows_with(self, spellings: Collection[str]) -> set[int]:
        return {row for spelling in spellings for row, _ in self.places.get(spelling, ())}

    def phrases(self, spellings: Collection[str]) -> list[_Phrase]:
        """A few phrases around one of the `spellings`, each from another document."""
        places = sorted((*place, term) for term in spellings for place in self.places.get(term, ()))
        found: dict[str, _Phrase] = {}
        for row, start, term in places[:_PLACES_TRIED]:
            phrase = self.phrase_at(row, start, term)
            if phrase and all(other.row != row for other in found.values()):
                found.setdefault(phrase.text().lower(), phrase)
        return list(found.values())[:_PHRASES_PER_TERM]

    def plain_phrases(self) -> Iterator[_Phrase]:
        """From each document, a phrase without a listed term, around a random word."""
        rng = np.random.default_rng(0)
        for row, document in enumerate(self.documents):
            words = [w for w in _WORD.finditer(document) if w[0].lower() not in self.common]
            if words:
                word = words[rng.integers(len(words))]
                phrase = self.phrase_at(row, word.start(), word[0])
                if phrase and not any(self.matcher.find(phrase.text())):
                    yield phrase

    def phrase_at(self, row: int, start: int, term: str) -> _Phrase | None:
        """The `term` at `start` with its neighbors, or None if it has none worth searching for."""
        document, end = self.documents[row], start + len(term)
        near = (max(start - _CONTEXT_CHARACTERS, 0), end + _CONTEXT_CHARACTERS)
        before = list(_WORD.finditer(document, near[0], start))[bool(near[0]) :]  # it may be cut
        after = list(_WORD.finditer(document, end, near[1]))
        first = self._reach(document, start, [(w.end(), w.start()) for w in reversed(before)])
        last = self._reach(document, end, [w.span() for w in after])
        if (first, last) == (start, end):
            return None
        return _Phrase(row, document[first:start], term, document[end:last])

    def _reach(self, document: str, edge: int, words: Sequence[tuple[int, int]]) -> int:
        """How far a phrase goes from `edge` over `words`, each given by its near and far end. It
        stops at punctuation and at another listed term, and does not end in a common word."""
        reached = edge
        for near, far in words[:_CONTEXT_WORDS]:
            gap, word = (document[min(span) : max(span)] for span in ((edge, near), (near, far)))
            if gap.strip() or any(self.matcher.find(word)):
                break
            edge = far
            if word.lower() not in self.common:
                reached = far
        return reached


def make_queries(
    glossary: Glossary, opposites: Collection[str], documents: Sequence[str]
) -> MadeQueries:
    """Queries that test `glossary` and the listed `opposites` on `documents`, and controls.

    A query is a phrase of a document. Those that hold the whole phrase have grade 2, and for a
    glossary's term, the others that use it have grade 1. The same input gives the same queries.
    """
    synonyms = [synonym for listed in glossary.entries.values() for synonym in listed]
    written = [*synonyms, *(term for term, _ in glossary.left_out)]
    spellings = {t: [t, *other_spellings(t)] for t in (*glossary.entries, *written, *opposites)}
    reader = _Reader(_shuffled(documents), set(chain(*spellings.values())))

    swapped = []
    for term, listed in glossary.entries.items():
        singular = [term, *(s for s, is_plural in other_spellings(term).items() if not is_plural)]
        phrases = reader.phrases(singular)
        rows = reader.rows_with([s for name in (term, *listed) for s in spellings[name]])
        swapped += [
            [_Draft("synonym", name, phrase, rows) for phrase in phrases] for name in listed
        ]
    as_written = [
        [
            _Draft("as_written", name, p, reader.rows_with([p.term]))
            for p in reader.phrases(spellings[name])
        ]
        for name in written
    ]
    opposed = [
        [_Draft("opposite", name, phrase) for phrase in reader.phrases(spellings[name])]
        for name in opposites
    ]
    drafts = _evenly(swapped)
    drafts += [draft._replace(kind="preferred", term=draft.phrase.term) for draft in drafts]
    drafts += _evenly(as_written) + _evenly(opposed)
    if not drafts:
        examples = ", ".join(islice(spellings, 3)) or "it lists none"
        raise NoQueriesError(
            f"no query can be made: no document has a listed term ({examples}) beside another word"
        )
    drafts += [_Draft("no_term", "", p) for p in islice(reader.plain_phrases(), _MOST_QUERIES)]

    sources = (draft.phrase.row for draft in drafts)
    searched = list(dict.fromkeys(chain(sources, range(len(reader.documents)))))[:MOST_DOCUMENTS]
    texts = [reader.documents[row] for row in searched]
    lowered = [text.lower() for text in texts]
    wholes = {draft.phrase.text().lower() for draft in drafts}
    holding = {whole: [at for at, text in enumerate(lowered) if whole in text] for whole in wholes}
    queries = []
    for kind, name, phrase, relevant in drafts:
        grades = {at: 1 for at, row in enumerate(searched) if row in relevant}
        grades |= dict.fromkeys(holding[phrase.text().lower()], 2)
        grades[searched.index(phrase.row)] = 2  # lowering a part and the whole can differ
        text = phrase.text(name if kind == "synonym" else None)
        queries.append(Query(kind, " ".join(text.split()), name, grades))
    return MadeQueries(queries, texts, len(documents))


def _shuffled(documents: Sequence[str]) -> list[str]:
    """The distinct `documents` in a fixed random order, as far as they can be read quickly."""
    distinct = list(dict.fromkeys(documents))
    shuffled = [distinct[at] for at in np.random.default_rng(0).permutation(len(distinct))]
    return shuffled[: np.searchsorted(np.cumsum(list(map(len, shuffled))), _MOST_CHARACTERS) + 1]


def _evenly(groups: Sequence[Sequence[_Draft]]) -> list[_Draft]:
    """The first of each of the `groups`, in a fixed random order, then the second, and so on."""
    shuffled = (groups[at] for at in np.random.default_rng(0).permutation(len(groups)))
    return list(islice(filter(None, chain(*zip_longest(*shuffled))), _MOST_QUERIES))
