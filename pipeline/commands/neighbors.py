"""`lexspec neighbors`: nearest words side by side, or a table of them."""

from argparse import Namespace
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

import numpy as np

from lexspec.data import InputError, Ints, Vectors
from lexspec.data.base.files import check_writable
from lexspec.data.distinct import check_distinct
from lexspec.data.formats.neighbor_table import write_neighbor_table
from lexspec.data.neighbors import neighbors
from lexspec.pipeline.commands.arguments import plain_arguments, vectors_of
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.runs.provenance import checksum, write_record
from lexspec.pipeline.terminal import UsageError, print_json


def rows_of(vectors: Vectors, words: list[str], source: str) -> Ints:
    rows = vectors.find(words)
    for word, row in zip(words, rows, strict=True):
        if row < 0:
            alike = [known for known in vectors.words[:200_000] if known[:1] == word[:1]]
            hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(word, alike, 1))
            raise InputError(f"{source} has no vector for {word!r}.{hint}")
    return rows


def main(options: Namespace) -> None:
    sources, count = plain_arguments(options, 1, None, "one VECTORS or more"), options.top or 10
    if options.output:
        if len(sources) > 1:
            raise UsageError("-o writes the table of one VECTORS")
        _write_table(options, sources[0], count)
        return
    if not options.word or options.solr:
        raise UsageError("give --word WORD to look one up, or -o FILE for a table")
    found: dict[str, list[list[tuple[str, float]]]] = {word: [] for word in options.word}
    for source in sources:
        vectors = vectors_of(options, source)
        rows_of(vectors, options.word, source)
        for word, lists in found.items():
            lists.append(
                [pair for pair in neighbors(vectors, word, count) if pair[1] >= options.min_cosine]
            )
    if options.json:
        documents = [
            {
                "vectors": source,
                "word": word,
                "neighbors": [{"word": w, "cosine": c} for w, c in near],
            }
            for word, lists in found.items()
            for source, near in zip(sources, lists, strict=True)
        ]
        print_json(documents if len(documents) > 1 else documents[0])
        return
    tables = []
    for word, lists in found.items():
        columns = ([f"{cosine:.2f} {near}" for near, cosine in listed] for listed in lists)
        rows: list[list[Cell]] = [
            [rank, *row] for rank, row in enumerate(zip_longest(*columns, fillvalue=""), 1)
        ]
        tables.append(
            Table([word, *sources], rows, text_columns=range(1, len(sources) + 1)).terminal()
        )
    print("\n\n".join(tables))


def _write_table(options: Namespace, source: str, count: int) -> None:
    path = Path(options.output)
    check_distinct({"-o": path}, {"VECTORS": source})
    check_writable(path)
    vectors, inputs = vectors_of(options, source), {"vectors": checksum(source)}
    rows = rows_of(vectors, options.word, source) if options.word else np.arange(len(vectors))
    settings = {"count": count, "least_cosine": options.min_cosine, "solr": options.solr}
    written = write_neighbor_table(vectors, rows, path, **settings)
    write_record(path, inputs, settings=settings)
    if options.json:
        print_json({"output": str(path), "words": written})
    else:
        print(f"wrote {path}: the neighbors of {written:,} words")
