"""Reading a million pairs, beside Python's csv module doing the least that any reader must."""

import csv
from functools import partial
from pathlib import Path

import numpy as np

from lexspec.data.loading import load_lexicon
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds

# Each file's name, its heading, how a word is spelled, and how a row is.
_FILES = (
    ("pairs.csv", "", "w{}", "{},{}"),
    ("relations.csv", "Word 1,Word 2,Relation\n", "w{}", "{},{},synonym"),
    ("phrases.csv", "Word,Synonym\n", "the w{}", "{},{}"),
)


def _list_and_index(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    index: dict[str, int] = {}
    for row in rows:
        index.setdefault(row[0], len(index))
        index.setdefault(row[1], len(index))


def run(options: BenchOptions) -> list[Measurement]:
    count = 1000 if options.quick else 1_000_000
    pairs = np.random.default_rng(0).integers(count // 5, size=(count, 2)).tolist()
    found = []
    for name, heading, word, row in _FILES:
        path = options.scratch / name
        lines = (row.format(word.format(a), word.format(b)) + "\n" for a, b in pairs)
        path.write_text(heading + "".join(lines), "utf-8")
        found.append(
            Measurement(
                what=f"reading {count:,} pairs of {count // 5:,} terms from {name}",
                unit="s",
                ours=best_seconds(partial(load_lexicon, synonyms=path)),
                peer="csv, into a list and a word index",
                theirs=best_seconds(partial(_list_and_index, path)),
            )
        )
    return found
