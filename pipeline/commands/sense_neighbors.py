"""`lexspec neighbors` on sense vectors: a word's senses side by side."""

from argparse import Namespace
from dataclasses import asdict
from itertools import zip_longest
from textwrap import shorten
from typing import Any

from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.errors import UsageError
from lexspec.data.senses.files import holds_senses, load_senses
from lexspec.data.senses.vectors import Sense
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.table import Cell, Table

_COLUMNS = 5
_MEANING_WIDTH = 70
_FOR_SENSES = ("context", "synset", "senses")
_FOR_WORDS = (
    *("solr", "suggest", "lexicon", "synonyms", "antonyms", "relations"),
    *("layout", "columns", "limit"),
)


def asks_for_senses(options: Namespace, sources: list[str]) -> bool:
    """With -o, a file of senses is a table like any other."""
    if not options.output and any(map(holds_senses, sources)):
        return True
    for flag in (flag for flag in _FOR_SENSES if getattr(options, flag) not in (None, [])):
        raise UsageError(f"--{flag} looks up a --word in the file that `lexspec senses` writes")
    return False


def show_senses(options: Namespace, sources: list[str], count: int) -> None:
    if len(sources) > 1 or not options.word:
        raise UsageError("give one file of sense vectors, and --word WORD")
    for flag in (flag for flag in _FOR_WORDS if getattr(options, flag)):
        raise UsageError(f"--{flag} is for word vectors, and {sources[0]} holds senses")
    if options.device != "cpu":
        raise UsageError(f"--device is for word vectors, and {sources[0]} holds senses")
    if options.synset and options.senses:
        raise UsageError("give --synset or --senses, not both")
    vectors = load_senses(sources[0])
    documents, tables = [], []
    for word in dict.fromkeys(options.word):
        senses = vectors.of(word, options.context)[: options.senses]
        if options.synset:
            asked = {vectors.sense(word, synset).synset for synset in options.synset}
            senses = [sense for sense in senses if sense.synset in asked]
        near = {
            sense: [p for p in vectors.neighbors(sense, count) if p[1] >= options.min_cosine]
            for sense in senses
        }
        listed = [_document(sense, near[sense]) for sense in senses]
        documents.append({"vectors": sources[0], "word": word, "senses": listed})
        tables.append(_meanings(word, senses, options.context is not None))
        for block in row_blocks(len(senses), _COLUMNS):
            tables.append(_columns(word, {sense: near[sense] for sense in senses[block]}))
    if options.json:
        print_json(documents if len(documents) > 1 else documents[0])
    else:
        print("\n\n".join(table.terminal() for table in tables))


def _document(sense: Sense, near: list[tuple[str, float]]) -> dict[str, Any]:
    document = asdict(sense)
    vector = document.pop("vector").tolist()
    neighbors = [{"word": word, "cosine": cosine} for word, cosine in near]
    return {**document, "neighbors": neighbors, "vector": vector}


def _meanings(word: str, senses: list[Sense], in_context: bool) -> Table:
    rows: list[list[Cell]] = [
        [
            sense.synset or "-",
            f"{sense.share:.2f}",
            *([f"{sense.chance:.2f}"] if in_context else []),
            shorten(sense.meaning, _MEANING_WIDTH, placeholder=" ..."),
        ]
        for sense in senses
    ]
    headers = [word, "share", *(["in context"] if in_context else []), "meaning"]
    return Table(headers, rows, text_columns=(0, len(headers) - 1))


def _columns(word: str, near: dict[Sense, list[tuple[str, float]]]) -> Table:
    columns = ([f"{cosine:.2f} {other}" for other, cosine in listed] for listed in near.values())
    rows: list[list[Cell]] = [
        [rank, *row] for rank, row in enumerate(zip_longest(*columns, fillvalue=""), 1)
    ]
    headers = [word, *(sense.synset or "-" for sense in near)]
    return Table(headers, rows, text_columns=range(1, len(headers)))
