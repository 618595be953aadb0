"""A nearest-neighbor table, as TSV or as Solr synonym rules."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from lexspec.data.base.arrays import Ints
from lexspec.data.base.files import atomic_path
from lexspec.data.base.progress import progress_bar
from lexspec.data.formats.tables import as_text
from lexspec.data.neighbors import nearest_blocks
from lexspec.data.vectors import Vectors


def _lists(
    vectors: Vectors, rows: Ints, count: int, least: float
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    with progress_bar("neighbors", len(rows), plain=len(rows) > 100_000) as advance:
        for asked, nearest, cosines in nearest_blocks(vectors.matrix, rows, count):
            for row, others, values in zip(asked, nearest.tolist(), cosines.tolist(), strict=True):
                found = [
                    (vectors.words[o], v) for o, v in zip(others, values, strict=True) if v >= least
                ]
                if found and vectors.matrix[row].any():
                    yield vectors.words[row], found
            advance(len(asked))


def solr_term(word: str) -> str:
    """Phrases get their spaces back, and what the rule syntax would read is escaped."""
    return re.sub(r"[\\,=#]", r"\\\g<0>", " ".join(word.replace("_", " ").split()))


def write_neighbor_table(
    vectors: Vectors, rows: Ints, path: Path, *, count: int, least_cosine: float, solr: bool
) -> int:
    """Returns how many words have a list. A Solr rule keeps its own word among the results."""
    written = 0
    with atomic_path(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(
            file, delimiter="," if path.suffix == ".csv" else "\t", lineterminator="\n"
        )
        if not solr:
            table.writerow(["word", "neighbor", "cosine"])
        for word, found in _lists(vectors, rows, count, least_cosine):
            if not solr:
                table.writerows(
                    [as_text(word), as_text(other), f"{cosine:.4f}"] for other, cosine in found
                )
            elif head := solr_term(word):
                terms = dict.fromkeys(
                    filter(None, [head, *(solr_term(other) for other, _ in found)])
                )
                file.write(f"{head} => {', '.join(terms)}\n")
            written += 1
    return written
