"""Nearest words or synonym suggestions, as a table or as Solr synonym rules."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexspec.data.base.arrays import Ints
from lexspec.data.base.progress import progress_bar
from lexspec.data.formats.solr_rules import solr_rule, solr_term
from lexspec.data.formats.tables import as_text
from lexspec.data.neighbors.exact import Search, exact_search
from lexspec.data.neighbors.suggestions import Candidates, Suggester, is_term
from lexspec.data.storage.files import atomic_path
from lexspec.data.vectors import Vectors


def nearest_lists(
    vectors: Vectors, rows: Ints, count: int, least_cosine: float, search: Search | None = None
) -> Iterator[tuple[str, Candidates]]:
    """Each word of `rows` in `vectors`, with its `count` nearest of at least `least_cosine`, by
    `search` or else exactly."""
    for asked, nearest, cosines in (search or exact_search(vectors.matrix))(rows, count):
        for row, others, values in zip(asked, nearest.tolist(), cosines.tolist(), strict=True):
            pairs = zip(others, values, strict=True) if vectors.matrix[row].any() else ()
            yield vectors.words[row], [(vectors.words[o], v) for o, v in pairs if v >= least_cosine]


def _scored_rule(word: str, found: Candidates) -> str:
    """A comment with the scores, and a rule that keeps its own word among the results."""
    term = word.replace("_", " ")
    phrases = [(other.replace("_", " "), cosine) for other, cosine in found]
    scores = ", ".join(f"{solr_term(phrase)} {cosine:.2f}" for phrase, cosine in phrases)
    return f"# {scores}\n{solr_rule(term, [term, *(phrase for phrase, _ in phrases)])}\n"


def write_neighbor_table(
    vectors: Vectors,
    rows: Ints,
    path: Path,
    *,
    count: int,
    least_cosine: float,
    solr: bool,
    suggester: Suggester | None = None,
    search: Search | None = None,
) -> int:
    """Write to `path` up to `count` words of at least `least_cosine` for each of the `rows` of
    `vectors`, as a table or as `solr` rules. Returns how many words have a list.

    They are the nearest words, or a `suggester`'s candidates, as they always are for Solr.
    `search` finds them; by default, exactly.
    """
    suggester = suggester or (Suggester.of(vectors) if solr else None)
    lists: Iterable[tuple[str, Candidates]]
    if suggester:
        lists = suggester.suggest(rows, count, least_cosine, search)
    else:
        lists = nearest_lists(vectors, rows, count, least_cosine, search)
    written = 0
    with (
        atomic_path(path) as temporary,
        temporary.open("w", encoding="utf-8", newline="") as file,
        progress_bar("neighbors", len(rows), plain=len(rows) > 100_000) as advance,
    ):
        delimiter = "," if path.suffix == ".csv" else "\t"
        table = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        if not solr:
            table.writerow(["word", "neighbor", "cosine"])
        for word, found in lists:
            advance()
            if not found or (solr and not is_term(word)):
                continue
            if solr:
                file.write(_scored_rule(word, found))
            else:
                table.writerows([as_text(word), as_text(w), f"{c:.4f}"] for w, c in found)
            written += 1
    return written
