"""A user's retrieval benchmark, in BEIR's layout."""

from collections import Counter, defaultdict
from pathlib import Path

from lexspec.data import InputError
from lexspec.data.base.errors import warn
from lexspec.data.formats.texts.reading import Documents, read_documents
from lexspec.data.storage.source import read_text
from lexspec.evaluation.texts.search import Retrieval

_JUDGMENTS = {"qrels/test.tsv": "test", "qrels.tsv": "test", "qrels/dev.tsv": "dev"}


def read_grades(path: Path, encoding: str = "utf-8") -> dict[str, dict[str, float]]:
    """Return each judged query's relevant documents and their grades. It may have none.

    A line is a query, a document and a grade, with TREC's unused second column or without.
    """
    grades: dict[str, dict[str, float]] = defaultdict(dict)
    for number, line in enumerate(read_text(path, encoding)[0].split("\n"), 1):
        cells = [cell.strip() for cell in line.strip().split("\t" if "\t" in line else None)]
        if not line.strip() or (number == 1 and cells[-1].isalpha()):
            continue
        if (
            len(cells) not in (3, 4)
            or not cells[-1].removeprefix("-").replace(".", "", 1).isdecimal()
        ):
            raise InputError(f"{path}, line {number}: expected a query, a document and a grade")
        grades[cells[0]][cells[-2]] = float(cells[-1])
    return {
        query: {document: grade for document, grade in judged.items() if grade > 0}
        for query, judged in grades.items()
    }


def _distinct(path: Path, encoding: str) -> Documents:
    documents = read_documents(path, encoding)
    name, count = Counter(documents.ids).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path}: the id {name!r} occurs {count} times")
    return documents


def _is_same_text(query: str, document: str) -> bool:
    """The document may have a title before the text, and other white space."""
    words = query.split()
    return document.split()[-len(words) :] == words


def read_beir(location: str | Path, encoding: str = "utf-8") -> Retrieval:
    """Read `corpus.jsonl`, `queries.jsonl` and the judgments from the folder at `location`.

    The judgments are in `qrels/test.tsv`, or else in `qrels.tsv` or `qrels/dev.tsv`.
    """
    folder = Path(location)
    judged = next((name for name in _JUDGMENTS if (folder / name).is_file()), "qrels/test.tsv")
    for name in ("corpus.jsonl", "queries.jsonl", judged):
        if not (folder / name).is_file():
            raise InputError(f"{folder} is not a BEIR folder: it has no {name}")
    corpus = _distinct(folder / "corpus.jsonl", encoding)
    queries = _distinct(folder / "queries.jsonl", encoding)
    texts = dict(zip(queries.ids, queries.texts, strict=True))
    grades = read_grades(folder / judged, encoding)
    if unknown := grades.keys() - texts.keys():
        raise InputError(
            f"{folder / judged} judges the query {min(unknown)!r}, not in queries.jsonl"
        )
    relevant = {document for found in grades.values() for document in found}
    missing = relevant - set(corpus.ids)
    if missing == relevant:
        raise InputError(f"{folder / judged} calls no document of corpus.jsonl relevant")
    if missing:
        warn(
            f"{folder / judged}: {len(missing):,} relevant documents, such as {min(missing)!r}, "
            "are not in corpus.jsonl, and count as not found"
        )
    documents = dict(zip(corpus.ids, corpus.texts, strict=True))
    own_ids = {
        position: query
        for position, query in enumerate(grades)
        if query in documents and _is_same_text(texts[query], documents[query])
    }
    return Retrieval(
        folder.resolve().name,
        [texts[query] for query in grades],
        list(grades.values()),
        corpus.ids,
        corpus.texts,
        own_ids,
        split=_JUDGMENTS[judged],
    )
