"""Ways to use a lexicon in a search that train nothing: query expansion, and BM25."""

from collections.abc import Callable, Sequence

import numpy as np

from lexspec.data import Encoder, Floats, Ints, Lexicon
from lexspec.data.base.errors import import_extra
from lexspec.data.encoders.roles import Role, unit_vectors
from lexspec.data.encoders.texts import WORD, word_counts
from lexspec.data.words.abbreviations import is_abbreviation
from lexspec.models.encoders.pair_sampler import PairSampler

_STOP_WORD_USES = 1000  # in the embedded text


class QueryExpander:
    """Appends to a query up to `most` synonyms of each term of `lexicon` that it holds, the
    strongest first. The longest term wins, and only an abbreviation's case counts."""

    def __init__(self, lexicon: Lexicon, most: int) -> None:
        self.sampler = PairSampler.of(lexicon)
        self.most = most
        self.terms: dict[tuple[str, ...], int] = {}
        for position, term in enumerate(self.sampler.terms):
            words = tuple(WORD.findall(term if is_abbreviation(term) else term.lower()))
            if word_counts()[" ".join(words)] < _STOP_WORD_USES:
                self.terms.setdefault(words, position)
        self.longest = max(map(len, self.terms), default=0)

    def _synonyms(self, term: int) -> list[str]:
        weights = self.sampler.synonyms.weights
        row = slice(*weights.indptr[term : term + 2])
        strongest = np.argsort(-weights.data[row], kind="stable")[: self.most]
        return [self.sampler.terms[other] for other in weights.indices[row][strongest]]

    def __call__(self, query: str) -> str:
        words = WORD.findall(query)
        added = []
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + self.longest), start, -1):
                span = tuple(words[start:end])
                term = self.terms.get(span, self.terms.get(tuple(map(str.lower, span))))
                if term is not None:
                    added += self._synonyms(term)
                    break
            start = max(end if self.longest else 0, start + 1)
        return ", ".join([query, *added])


class ExpandedQueries:
    """`encoder`, with each query passed through `expand`. Documents keep their vectors."""

    def __init__(self, encoder: Encoder, expand: Callable[[str], str]) -> None:
        self.encoder = encoder
        self.expand = expand

    def encode(self, texts: Sequence[str]) -> Floats:
        return self.encoder.encode(texts)

    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats:
        expanded = list(map(self.expand, texts)) if role == "query" else texts
        return unit_vectors(self.encoder, expanded, role)


class BM25:
    """bm25s with its defaults: English stop words and no stemming. Queries pass through `expand`,
    if it is given."""

    def __init__(self, expand: QueryExpander | None = None) -> None:
        self.expand = expand

    def search(
        self, queries: Sequence[str], documents: Sequence[str], depth: int
    ) -> tuple[Ints, Floats]:
        """For each of the `queries`, its `depth` best `documents` and their scores, best first."""
        bm25s = import_extra("bm25s", "static")
        index = bm25s.BM25()
        index.index(bm25s.tokenize(list(documents), show_progress=False), show_progress=False)
        asked = list(map(self.expand, queries) if self.expand else queries)
        words = bm25s.tokenize(asked, return_ids=False, show_progress=False)
        found, scores = index.retrieve(words, k=min(depth, len(documents)), show_progress=False)
        return found, scores
