"""The text benchmarks of the catalog, by name."""

import ast
import csv
import io
import json
import re
import zipfile
from collections.abc import Callable

import numpy as np

from lexspec.data.downloads.catalog import fetch
from lexspec.data.lexicons.diseases import diseases
from lexspec.data.storage.source import read_text
from lexspec.evaluation.protocols import Benchmark
from lexspec.evaluation.texts.beir import read_grades
from lexspec.evaluation.texts.development import contrast_dev, negation_dev
from lexspec.evaluation.texts.pairs import Choices, TextPairs, swapped_words
from lexspec.evaluation.texts.search import Glossary, Retrieval

# Breaking NLI's categories and labels that count, and whether each keeps the meaning.
_CONTRASTS = {
    ("synonyms", "entailment"): 1.0,
    ("antonyms", "contradiction"): 0.0,
    ("antonyms_wordnet", "contradiction"): 0.0,
}
# The remainder of a disease's number divided by 5, and the split.
_GLOSSARIES = {
    "glossary_unlisted": (0, "test"),
    "glossary_listed": (1, "test"),
    "glossary_unlisted_dev": (2, "dev"),
    "glossary_listed_dev": (3, "dev"),
}
_QUOTED = re.compile(r"'(?:[^'\\]|\\.)*'" r'|"(?:[^"\\]|\\.)*"')


def _member(file: str, name: str) -> str:
    with zipfile.ZipFile(fetch(file)) as archive:
        return archive.read(name).decode()


def _stsb(name: str) -> TextPairs:
    split = "dev" if name == "stsb_dev" else "test"
    rows = list(csv.reader(io.StringIO(fetch(f"stsb/stsb-en-{split}.csv").read_text("utf-8"))))
    ratings = np.array([float(row[2]) for row in rows])
    return TextPairs(name, [(row[0], row[1]) for row in rows], ratings, split)


def _bird(name: str) -> TextPairs:
    rows = [line.split("\t") for line in fetch("bird/BiRD.txt").read_text("utf-8").splitlines()[1:]]
    pairs = [(row[1], row[2]) for row in rows]
    return TextPairs(name, pairs, np.array([float(row[6]) for row in rows]), pairs=pairs)


def _contrast(name: str) -> TextPairs:
    lines = _member("breaking_nli/breaking_nli_dataset.zip", "data/dataset.jsonl").splitlines()
    texts = []
    ratings = []
    for row in map(json.loads, lines):
        if (rating := _CONTRASTS.get((row["category"], row["gold_label"]))) is not None:
            texts.append((row["sentence1"], row["sentence2"]))
            ratings.append(rating)
    pairs = [swapped_words(*pair) for pair in texts]
    return TextPairs(name, texts, np.array(ratings), metric="auc", pairs=pairs)


def _semantoneg(name: str) -> Choices:
    lines = fetch("semantoneg/SemAntoNeg_v1.0.json").read_text("utf-8").splitlines()
    return Choices(name, [(row["input"], *row["sentences"]) for row in map(json.loads, lines)])


def _elements(file: str, tag: str) -> list[str]:
    """Cranfield's files have no root element, so no XML parser takes them."""
    found = re.findall(f"<{tag}>(.*?)</{tag}>", fetch(file).read_text("utf-8"), re.DOTALL)
    return [" ".join(text.split()) for text in found]


def _cranfield(name: str) -> Retrieval:
    """The judgments number the queries by position, and their grades are not gains."""
    queries = _elements("cranfield/cran.qry.xml", "title")
    judged = read_grades(fetch("cranfield/cranqrel.trec.txt"))
    return Retrieval(
        name,
        [queries[int(query) - 1] for query in judged],
        [dict.fromkeys(grades, 1.0) for grades in judged.values()],
        _elements("cranfield/cran.all.1400.xml", "docno"),
        _elements("cranfield/cran.all.1400.xml", "text"),
        "dev",
    )


def _scifact(name: str) -> Retrieval:
    """An abstract is a printed array of quoted sentences."""
    rows = list(csv.DictReader(io.StringIO(_member("scifact/scifact.zip", "corpus_train.csv"))))
    documents = [
        " ".join([row["title"], *map(ast.literal_eval, _QUOTED.findall(row["abstract"]))])
        for row in rows
    ]
    topics = read_text(fetch("scifact/topics.tsv.gz"))[0].splitlines()
    queries = dict(line.split("\t") for line in topics)
    judged = read_grades(fetch("scifact/qrels.txt"))
    ids = [row["doc_id"] for row in rows]
    return Retrieval(name, [queries[q] for q in judged], list(judged.values()), ids, documents)


def _glossary(name: str) -> Glossary:
    remainder, split = _GLOSSARIES[name]
    pairs = [(term, d.name) for d in diseases() if d.remainder == remainder for term in d.synonyms]
    return Glossary(name, pairs, [disease.name for disease in diseases()], split)


LOADERS: dict[str, Callable[[str], Benchmark]] = {
    "stsb_dev": _stsb,
    "stsb": _stsb,
    "bird": _bird,
    "contrast_dev": contrast_dev,
    "contrast": _contrast,
    "negation_dev": negation_dev,
    "semantoneg": _semantoneg,
    "cranfield": _cranfield,
    "scifact": _scifact,
    **dict.fromkeys(_GLOSSARIES, _glossary),
}
