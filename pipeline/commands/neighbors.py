"""`lexspec neighbors`: nearest words side by side, or a table of them."""

from argparse import Namespace
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data import InputError, Ints, Lexicon, Vectors
from lexspec.data.base.errors import UsageError, warn
from lexspec.data.base.messages import say
from lexspec.data.formats.models.spacy_pipeline import pipeline_language
from lexspec.data.lexicons.forms import languages
from lexspec.data.loading import load_lexicon
from lexspec.data.neighbors.exact import exact_search
from lexspec.data.neighbors.index import SAMPLED_QUERIES, NeighborIndex
from lexspec.data.neighbors.suggestions import Candidates, Suggester, first_depth
from lexspec.data.neighbors.table import nearest_lists, write_neighbor_table
from lexspec.data.storage.distinct import check_distinct
from lexspec.data.storage.files import check_writable
from lexspec.pipeline.commands.arguments import plain_arguments, vectors_of
from lexspec.pipeline.commands.sense_neighbors import asks_for_senses, show_senses
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.checksums import checksum
from lexspec.pipeline.jobs.saved.record import write_record
from lexspec.pipeline.render.table import Cell, Table


def rows_of(vectors: Vectors, words: list[str], source: str) -> Ints:
    """The rows of `words` in `vectors`, read from `source`. An unknown word is an error."""
    rows = vectors.find(words)
    for word, row in zip(words, rows, strict=True):
        if row < 0:
            raise InputError(_unknown(vectors, word, source))
    return rows


def _unknown(vectors: Vectors, word: str, source: str) -> str:
    alike = [known for known in vectors.words[:200_000] if known[:1] == word[:1]]
    hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(word, alike, 1))
    return f"{source} has no vector for {word!r}.{hint}"


def _known_rows(vectors: Vectors, words: list[str], source: str) -> dict[str, int]:
    """Unknown words are skipped, unless all are."""
    rows = dict(zip(words, vectors.find(words).tolist(), strict=True))
    if max(rows.values()) < 0:
        raise InputError(_unknown(vectors, words[0], source))
    for word in (word for word, row in rows.items() if row < 0):
        warn(f"skipped a word: {_unknown(vectors, word, source)}")
    return {word: row for word, row in rows.items() if row >= 0}


def _lexicon_files(options: Namespace) -> dict[str, Any]:
    return {kind: getattr(options, kind) for kind in ("synonyms", "antonyms", "relations")}


def _listed_pairs(options: Namespace) -> Lexicon | None:
    files = _lexicon_files(options)
    reading = {"layout": options.layout, "columns": options.columns}
    if any(reading.values()) and not any(files.values()):
        raise UsageError("--layout and --columns describe a lexicon file, and none is given")
    if not options.lexicon and not any(files.values()):
        return None
    lexicon = load_lexicon(options.lexicon, **files, **reading, encoding=options.encoding)
    if lexicon.reading:
        say(lexicon.reading)
    return lexicon


def _suggester(
    options: Namespace, source: str, vectors: Vectors, lexicon: Lexicon | None
) -> Suggester | None:
    if lexicon is None and not options.solr and not options.suggest:
        return None
    language = pipeline_language(source)
    return Suggester.of(vectors, lexicon, language if language in languages() else None)


def main(options: Namespace) -> None:
    sources = plain_arguments(options, 1, None, "one VECTORS or more")
    count = options.top or 10
    if asks_for_senses(options, sources):
        show_senses(options, sources, count)
        return
    if options.output:
        if len(sources) > 1:
            raise UsageError("-o writes the table of one VECTORS")
        _write_table(options, sources[0], count)
        return
    if not options.word or options.solr:
        raise UsageError("give --word WORD to look one up, or -o FILE for a table")
    lexicon = _listed_pairs(options)
    columns = [_look_up(options, source, lexicon, count) for source in sources]
    found = {
        word: [column.get(word, []) for column in columns]
        for word in options.word
        if any(word in column for column in columns)
    }
    _show(found, sources, options.json)


def _look_up(
    options: Namespace, source: str, lexicon: Lexicon | None, count: int
) -> dict[str, Candidates]:
    vectors = vectors_of(options, source)
    known = _known_rows(vectors, options.word, source)
    search = exact_search(vectors.matrix, options.device)
    asked = (np.array(list(known.values())), count, options.min_cosine, search)
    suggester = _suggester(options, source, vectors, lexicon)
    lists = suggester.suggest(*asked) if suggester else nearest_lists(vectors, *asked)
    return {word: near for word, (_, near) in zip(known, lists, strict=True)}


def _show(found: dict[str, list[Candidates]], sources: list[str], as_json: bool) -> None:
    if as_json:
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


def _index(options: Namespace, vectors: Vectors, rows: Ints, count: int) -> NeighborIndex | None:
    if options.exact or options.device != "cpu":
        return None
    if index := NeighborIndex.of(vectors.matrix, rows, count):
        say(
            f"an approximate search: for {SAMPLED_QUERIES:,} sampled words it finds "
            f"{index.recall:.1%} of their {count} nearest. --exact finds all, more slowly"
        )
    return index


def _write_table(options: Namespace, source: str, count: int) -> None:
    path = Path(options.output)
    files = _lexicon_files(options)
    check_distinct({"-o": path}, {"VECTORS": source, **{f"--{k}": v for k, v in files.items()}})
    check_writable(path)
    lexicon = _listed_pairs(options)
    vectors = vectors_of(options, source)
    suggester = _suggester(options, source, vectors, lexicon)
    if options.word:
        known = _known_rows(vectors, options.word, source)
        rows = np.array(list(dict.fromkeys(known.values())))
    else:
        rows = suggester.heads if suggester else np.arange(len(vectors))
    settings = {"count": count, "least_cosine": options.min_cosine, "solr": options.solr}
    index = _index(options, vectors, rows, first_depth(count) if suggester else count)
    search = index or exact_search(vectors.matrix, options.device)
    written = write_neighbor_table(
        vectors, rows, path, **settings, suggester=suggester, search=search
    )
    settings |= {"exact": index is None, "sampled_recall": index.recall if index else None}
    inputs = {"vectors": checksum(source)}
    for kind, paths in files.items():
        inputs |= {f"{kind}{n or ''}": checksum(file) for n, file in enumerate(paths)}
    settings |= {"suggest": suggester is not None, "lexicon": options.lexicon}
    write_record(path, inputs, settings=settings)
    if options.json:
        print_json({"output": str(path), "words": written})
    else:
        kind = "suggestions for" if suggester else "the neighbors of"
        print(f"wrote {path}: {kind} {written:,} words")
