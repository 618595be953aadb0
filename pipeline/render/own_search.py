"""The search test on a user's own documents, as tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexspec.evaluation.texts.own_search import SearchTest
from lexspec.pipeline.render.scores import difference_text, value_text
from lexspec.pipeline.render.table import Cell, Table

_SYSTEMS = {
    "input": "input",
    "old_index": "old index",
    "new_index": "new index",
    "bm25": "BM25",
    "bm25_rewritten": "BM25, rewritten",
}
_KINDS = {
    "synonym": ("synonym", "the document has the preferred term, and the query its synonym"),
    "preferred": ("preferred term", "the same phrases unchanged, as if rewritten by hand"),
    "as_written": ("as written", "the document and the query both have the synonym"),
    "opposite": ("opposite", "both have a word that is listed with an antonym"),
    "no_term": ("no term", "the query has no listed term"),
}


def method_lines(test: SearchTest) -> list[str]:
    """How the queries were made, and how much of the glossary and the documents they cover."""
    made = test.made
    tested = {query.term for query in made.queries if query.kind == "synonym"}
    kinds = dict.fromkeys(query.kind for query in made.queries)
    lines = [
        f"nDCG@10 in {len(made.documents):,} of your {made.total:,} documents. A query is a term "
        "from one of them, with up to two words on each side.",
        *(f"{name}: {meaning}." for name, meaning in map(_KINDS.__getitem__, kinds)),
        "A document with the whole phrase is highly relevant, and one with the glossary's term is "
        "relevant. Such queries favor BM25.",
        f"The queries test {len(tested):,} of {test.synonyms:,} synonyms; one is tested only if "
        "the documents use its preferred term.",
    ]
    if "old_index" in test.values:
        lines += [
            "old index, new index: the taught model's queries, in the input's index and its own.",
            "To get the new index, encode again the documents that `lexspec changed` lists.",
        ]
    return [*lines, "rewritten: queries and documents both pass through `lexspec rewrite`."]


def search_tables(test: SearchTest) -> dict[str, Table]:
    """The scores, and the worst queries if there are any, each table under its title."""
    scores = {system: test.scores(system) for system in test.values}
    taught = [system for system in ("old_index", "new_index") if system in scores]
    rows: list[list[Cell]] = [
        [
            _KINDS[first.benchmark][0],
            first.total,
            *(value_text(found[at]) for found in scores.values()),
            *(difference_text(scores[system][at].minus(first)) for system in taught),
        ]
        for at, first in enumerate(scores["input"])
    ]
    gains = (f"gain, {_SYSTEMS[system].split()[0]} [95%]" for system in taught)
    headers = ["query", "count", *map(_SYSTEMS.__getitem__, scores), *gains]
    tables = {
        "A search of your documents": Table(headers, rows, "\n".join(method_lines(test))),
        "The queries that lose most": _queries(test.worst(), ["input", *taught]),
        "The synonyms that stay furthest below their preferred term": _queries(
            test.unhelped(), ["input", *taught, "preferred"]
        ),
    }
    return {title: table for title, table in tables.items() if table.rows}


def _queries(listed: Sequence[Mapping[str, Any]], systems: Sequence[str]) -> Table:
    rows: list[list[Cell]] = [
        [_KINDS[one["kind"]][0], one["term"], one["query"], *(round(one[s]) for s in systems)]
        for one in listed
    ]
    headers = ["kind", "term", "query", *(_SYSTEMS.get(s, "preferred term") for s in systems)]
    return Table(headers, rows, text_columns=(1, 2))
