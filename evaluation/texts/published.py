"""Readers of the published text benchmarks, which `data/datasets` declares."""

import ast
import csv
import io
import json
import re
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from lexspec.data.downloads.catalog import fetch
from lexspec.data.lexicons.diseases import diseases
from lexspec.data.lexicons.esco import occupations
from lexspec.data.storage.source import read_text
from lexspec.evaluation.files import read_lines
from lexspec.evaluation.texts.beir import read_grades
from lexspec.evaluation.texts.linking import Linking
from lexspec.evaluation.texts.pairs import Choices, TextPairs, Twins, swapped_words
from lexspec.evaluation.texts.search import Glossary, Retrieval

# Breaking NLI's categories and labels that count, and whether each keeps the meaning.
_CONTRASTS = {
    ("synonyms", "entailment"): 1.0,
    ("antonyms", "contradiction"): 0.0,
    ("antonyms_wordnet", "contradiction"): 0.0,
}
_PARAPHRASE_RATING = 4.5
_QUOTED = re.compile(r"'(?:[^'\\]|\\.)*'" r'|"(?:[^"\\]|\\.)*"')


def read_stsb(name: str, file: str, **declared: Any) -> TextPairs:
    rows = list(csv.reader(read_lines(file)))
    ratings = np.array([float(row[2]) for row in rows])
    return TextPairs(name, [(row[0], row[1]) for row in rows], ratings, **declared)


def against_paraphrases(
    name: str, denials: Sequence[tuple[str, str]], paraphrases: str, **declared: Any
) -> TextPairs:
    """The pairs that STS-B's file of `paraphrases` rates highest must be nearer than `denials`."""
    rated = read_stsb(name, paraphrases)
    same = list(compress(rated.texts, rated.ratings >= _PARAPHRASE_RATING))
    ratings = np.repeat([1.0, 0.0], [len(same), len(denials)])
    return TextPairs(name, [*same, *denials], ratings, **declared)


def read_denials(name: str, file: str, **declared: Any) -> TextPairs:
    rows = csv.reader(read_lines(file)[1:], delimiter="\t")
    return against_paraphrases(name, [(stated, denied) for stated, denied in rows], **declared)


def read_nevir(name: str, file: str, **declared: Any) -> Twins:
    """This copy also has queries that a model rewrote, which are not read."""
    rows = json.loads(fetch(file).read_bytes())
    return Twins(
        name, [(row["q1"], row["q2"], row["doc1"], row["doc2"]) for row in rows], **declared
    )


def read_job_titles(name: str, file: str, without: str | None = None, **declared: Any) -> Linking:
    """A title that the file `without` has too, in any case, is left out. So is one test title,
    whose occupation this copy of ESCO lacks."""
    names = {uri: occupation.name for uri, occupation in occupations().items()}

    def titles(file: str) -> list[tuple[str, str]]:
        _, *rows = csv.reader(io.StringIO(fetch(file).read_text("utf-8")))
        return [(title, names[uri]) for _, title, uri in rows if uri in names]

    shared = {title.casefold() for title, _ in titles(without)} if without else set()
    pairs = [pair for pair in titles(file) if pair[0].casefold() not in shared]
    return Linking(name, pairs, list(names.values()), **declared)


def read_bird(name: str, file: str, **declared: Any) -> TextPairs:
    rows = [line.split("\t") for line in read_lines(file)[1:]]
    pairs = [(row[1], row[2]) for row in rows]
    return TextPairs(name, pairs, np.array([float(row[6]) for row in rows]), pairs, **declared)


def read_breaking_nli(name: str, file: str, **declared: Any) -> TextPairs:
    lines = read_text(f"{fetch(file)}:data/dataset.jsonl")[0].splitlines()
    texts = []
    ratings = []
    for row in map(json.loads, lines):
        if (rating := _CONTRASTS.get((row["category"], row["gold_label"]))) is not None:
            texts.append((row["sentence1"], row["sentence2"]))
            ratings.append(rating)
    pairs = [swapped_words(*pair) for pair in texts]
    return TextPairs(name, texts, np.array(ratings), pairs, **declared)


def read_semantoneg(name: str, file: str, **declared: Any) -> Choices:
    rows = map(json.loads, read_lines(file))
    return Choices(name, [(row["input"], *row["sentences"]) for row in rows], **declared)


def elements(file: str, tag: str) -> list[str]:
    """Return the text of each `tag`. Cranfield's files have no root, so XML parsers refuse them."""
    found = re.findall(f"<{tag}>(.*?)</{tag}>", fetch(file).read_text("utf-8"), re.DOTALL)
    return [" ".join(text.split()) for text in found]


def read_cranfield(
    name: str, documents: str, queries: str, judgments: str, **declared: Any
) -> Retrieval:
    """The judgments number the queries by position. Their grades are not gains, so each is 1."""
    titles = elements(queries, "title")
    judged = read_grades(fetch(judgments))
    return Retrieval(
        name,
        [titles[int(query) - 1] for query in judged],
        [dict.fromkeys(grades, 1.0) for grades in judged.values()],
        elements(documents, "docno"),
        elements(documents, "text"),
        **declared,
    )


def read_scifact(
    name: str, documents: str, queries: str, judgments: str, **declared: Any
) -> Retrieval:
    """In this copy, an abstract is a printed array of quoted sentences."""
    rows = list(csv.DictReader(io.StringIO(read_text(f"{fetch(documents)}:corpus_train.csv")[0])))
    texts = [
        " ".join([row["title"], *map(ast.literal_eval, _QUOTED.findall(row["abstract"]))])
        for row in rows
    ]
    claims = dict(line.split("\t") for line in read_text(fetch(queries))[0].splitlines())
    judged = read_grades(fetch(judgments))
    ids = [row["doc_id"] for row in rows]
    asked = [claims[query] for query in judged]
    return Retrieval(name, asked, list(judged.values()), ids, texts, **declared)


def read_diseases(name: str, remainder: int, **declared: Any) -> Glossary:
    pairs = [(term, d.name) for d in diseases() if d.remainder == remainder for term in d.synonyms]
    return Glossary(name, pairs, [disease.name for disease in diseases()], **declared)
