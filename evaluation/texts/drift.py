"""What teaching did to the texts that it never saw, and to an index of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexspec.data import Encoder, Floats, unit_rows
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.roles import search_vectors, similarity_of
from lexspec.data.encoders.spread import distances, spread_of
from lexspec.data.encoders.texts import drift_sample
from lexspec.evaluation.texts.reindexing import both_indexes, compared
from lexspec.evaluation.texts.search import DEPTH, nearest

_MOST_CHARACTERS = 300_000  # a transformer takes some seconds over these
_MOST_QUERIES = 300
_QUERY_WORDS = 8


@dataclass(frozen=True, kw_only=True)
class Drift:
    """Cosines are between a document's old and new vector; `distance` is their mean 1 - cosine,
    divided by that of unrelated documents. All figures are times 100.

    A query is the first words of a document, and searches the other documents.
    """

    source: str
    documents: int
    unchanged: float
    distance: float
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
            f"keep their vector. The drift is {self.distance / 100:.3f}, where 1 is the distance "
            f"to an unrelated text; the mean cosine with the old vector is "
            f"{self.mean_cosine / 100:.3f}, and the least {self.least_cosine / 100:.3f}. Of a "
            "search's top ten, "
            f"{self.top_ten_kept:.0f}% stay with the old index, and "
            f"{self.top_ten_kept_after_reindexing:.0f}% with a new one."
            f"{advice if self.unchanged < 100 else ''}"
        )


def _top_ten(queries: Floats, index: Floats, similarity: str) -> list[set[int]]:
    found = nearest(queries, index, DEPTH + 1, similarity)[0].tolist()
    return [set([at for at in row if at != own][:DEPTH]) for own, row in enumerate(found)]


def drift(before: Encoder, after: Encoder, keep: Sequence[str] | None = None) -> Drift:
    """How far `after` is from `before` on the held-out tenth of the user's documents, `keep`, or of
    the embedded text where those are too few to search."""
    # Exact rules take seconds, and so should their check.
    untrained = (
        isinstance(before, TransformerEncoder)
        and isinstance(after, TransformerEncoder)
        and before.has_network_of(after)
    )
    are_own, texts = drift_sample(keep or (), _MOST_CHARACTERS // (20 if untrained else 1))
    queries = [" ".join(text.split()[:_QUERY_WORDS]) for text in texts[:_MOST_QUERIES]]
    old_index, new_index = both_indexes(before, after, texts)
    old_queries, new_queries = (
        search_vectors(model, queries, "query") for model in (before, after)
    )
    cosines, differ = compared(old_index, new_index)
    old_unit = unit_rows(old_index)
    old = _top_ten(old_queries, old_index, similarity_of(before))

    def kept(index: Floats) -> float:
        new = _top_ten(new_queries, index, similarity_of(after))
        return 100 * float(np.mean([len(a & b) / len(a) for a, b in zip(old, new, strict=True)]))

    return Drift(
        source="of your documents" if are_own else "WordNet sentences",
        documents=len(texts),
        unchanged=100 * float(np.mean(~differ)),
        distance=100 * float(distances(old_unit, unit_rows(new_index), spread_of(old_unit)).mean()),
        mean_cosine=100 * float(cosines.mean()),
        least_cosine=100 * float(cosines.min()),
        top_ten_kept=kept(old_index),
        top_ten_kept_after_reindexing=kept(new_index),
    )
