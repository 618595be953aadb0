"""What teaching did to the texts that it never saw, and to an index of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexspec.data import Encoder, Floats
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.roles import search_vectors, similarity_of
from lexspec.data.encoders.texts import held_out_part
from lexspec.data.starter import starter_text
from lexspec.evaluation.texts.reindexing import both_indexes, compared
from lexspec.evaluation.texts.search import DEPTH, nearest

_FEWEST_DOCUMENTS = 3 * DEPTH
_MOST_DOCUMENTS = 2000
_MOST_CHARACTERS = 300_000  # a transformer takes some seconds over these
_MOST_QUERIES = 300
_QUERY_WORDS = 8


@dataclass(frozen=True, kw_only=True)
class Drift:
    """Cosines are between a document's old and new vector; they and the shares are times 100.

    A query is the first words of a document, and searches the other documents.
    """

    source: str
    documents: int
    unchanged: float
    mean_cosine: float
    least_cosine: float
    top_ten_kept: float  # new queries in the old index
    top_ten_kept_after_reindexing: float

    def line(self) -> str:
        # These queries rarely turn on a listed term, so they understate what an old index costs.
        advice = (
            " A query with a listed term may miss the documents that moved, until you encode again "
            "those that `lexspec changed` lists."
        )
        return (
            f"On {self.documents:,} {self.source}, none of them trained on, {int(self.unchanged)}% "
            f"keep their vector; the mean cosine with the old one is {self.mean_cosine / 100:.3f}, "
            f"and the least {self.least_cosine / 100:.3f}. Of a search's top ten, "
            f"{self.top_ten_kept:.0f}% stay with the old index, and "
            f"{self.top_ten_kept_after_reindexing:.0f}% with a new one."
            f"{advice if self.unchanged < 100 else ''}"
        )


def _sample(texts: Sequence[str], characters: int) -> list[str]:
    order = np.random.default_rng(0).permutation(len(texts))[:_MOST_DOCUMENTS]
    fitting = np.searchsorted(np.cumsum([len(texts[at]) for at in order]), characters)
    return [texts[at] for at in order[: max(int(fitting), _FEWEST_DOCUMENTS)]]


def _top_ten(queries: Floats, index: Floats, similarity: str) -> list[set[int]]:
    found = nearest(queries, index, DEPTH + 1, similarity)[0].tolist()
    return [set([at for at in row if at != own][:DEPTH]) for own, row in enumerate(found)]


def drift(before: Encoder, after: Encoder, keep: Sequence[str] | None = None) -> Drift:
    """How far `after` is from `before` on the held-out tenth of the user's documents, `keep`, or of
    the embedded text where those are too few to search."""
    source = "of your documents"
    texts = [text for text in dict.fromkeys(held_out_part(keep or ())) if text.strip()]
    if len(texts) < _FEWEST_DOCUMENTS:
        source = "WordNet sentences"
        texts = [text for part in starter_text() for text in held_out_part(part)]
    # Exact rules take seconds, and so should their check.
    untrained = (
        isinstance(before, TransformerEncoder)
        and isinstance(after, TransformerEncoder)
        and before.has_network_of(after)
    )
    texts = _sample(texts, _MOST_CHARACTERS // (20 if untrained else 1))
    queries = [" ".join(text.split()[:_QUERY_WORDS]) for text in texts[:_MOST_QUERIES]]
    old_index, new_index = both_indexes(before, after, texts)
    old_queries, new_queries = (
        search_vectors(model, queries, "query") for model in (before, after)
    )
    cosines, differ = compared(old_index, new_index)
    old = _top_ten(old_queries, old_index, similarity_of(before))

    def kept(index: Floats) -> float:
        new = _top_ten(new_queries, index, similarity_of(after))
        return 100 * float(np.mean([len(a & b) / len(a) for a, b in zip(old, new, strict=True)]))

    return Drift(
        source=source,
        documents=len(texts),
        unchanged=100 * float(np.mean(~differ)),
        mean_cosine=100 * float(cosines.mean()),
        least_cosine=100 * float(cosines.min()),
        top_ten_kept=kept(old_index),
        top_ten_kept_after_reindexing=kept(new_index),
    )
