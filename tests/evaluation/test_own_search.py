"""The search test that makes its queries from a glossary and the user's documents."""

import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec import InputError, Lexicon
from lexspec.data.glossary import Glossary
from lexspec.evaluation.texts import made_queries
from lexspec.evaluation.texts.made_queries import make_queries

from tiny_encoders import shrink_embedded_text, static_model

pytest.importorskip("bm25s")

LEXICON = Lexicon.from_pairs(
    synonym=[("heart attack", "MI"), ("container group", "pod"), ("unused term", "UT")],
    antonym=[("client", "server")],
)
DOCUMENTS = [
    "Sadly, a mild heart attack, the first",
    "Heart attack.",
    "the green pea pod",
    "the container group: restarts",
    "an irc client",
    *(f"the filler{n} note{n}" for n in range(30)),
]


class Words:
    """Counts the words of a text, after `rewrite`."""

    def __init__(self, rewrite=str):
        self.rewrite = rewrite

    def encode(self, texts):
        counts = np.zeros((len(texts), 4096), np.float32)
        for row, text in enumerate(texts):
            for word in re.findall(r"\w+", self.rewrite(text).lower()):
                counts[row, zlib.crc32(word.encode()) % 4096] += 1
        return counts


def queries_of(documents, lexicon=LEXICON):
    made = make_queries(Glossary.of(lexicon), ["client", "server"], documents)
    graded = (
        (q, {made.documents[at]: grade for at, grade in q.grades.items()}) for q in made.queries
    )
    return {(query.kind, query.text): grades for query, grades in graded}


def test_a_query_is_a_phrase_that_ends_at_punctuation_and_common_words():
    queries = queries_of(DOCUMENTS)
    about_attacks = {DOCUMENTS[0]: 2, DOCUMENTS[1]: 1}
    assert {key: grades for key, grades in queries.items() if key[0] != "no_term"} == {
        ("synonym", "a mild MI"): about_attacks,
        ("preferred", "a mild heart attack"): about_attacks,
        ("as_written", "green pea pod"): {DOCUMENTS[2]: 2},
        ("opposite", "an irc client"): {DOCUMENTS[4]: 2},
    }
    assert queries["no_term", "filler7 note7"] == {"the filler7 note7": 2}
    controls = " ".join(text for kind, text in queries if kind == "no_term")
    assert not re.search("heart attack|pod|client", controls)


def test_a_script_without_spaces_gives_phrases_too():
    lexicon = Lexicon.from_pairs(synonym=[("心肌梗死", "心梗")])
    assert ("synonym", "他因心梗住院") in queries_of(["昨天，他因心肌梗死住院。"], lexicon)


def test_a_sample_of_many_documents_holds_each_querys_source(monkeypatch):
    monkeypatch.setattr(made_queries, "MOST_DOCUMENTS", 20)
    monkeypatch.setattr(made_queries, "_MOST_QUERIES", 2)
    made = make_queries(Glossary.of(LEXICON), [], DOCUMENTS)
    assert (len(made.documents), made.total) == (20, 35)
    assert {DOCUMENTS[0], DOCUMENTS[2]} <= set(made.documents)


def test_it_shows_the_gain_and_the_harm():
    def rewrite(text):
        return Glossary.of(LEXICON).rewrite(text).replace("green pea ", "")

    scores = lexspec.evaluate(
        Words(rewrite), documents=DOCUMENTS, lexicon=LEXICON, reference=Words()
    )
    test = scores.search
    before = {score.benchmark: score.value for score in test.scores("input")}
    assert before["synonym"] < scores["synonym"].value == before["preferred"]
    assert scores["no_term"].value == before["no_term"]
    (worst,) = (query for query in test.worst() if query["kind"] != "no_term")
    assert (worst["query"], worst["input"]) == ("green pea pod", 100)
    assert worst["old_index"] < worst["new_index"]
    assert not test.unhelped()
    assert test.scores("bm25")[0].value < test.scores("bm25_rewritten")[0].value
    untaught = lexspec.evaluate(Words(), documents=DOCUMENTS, lexicon=LEXICON).search
    assert [query["term"] for query in untaught.unhelped()] == ["MI"]
    with pytest.raises(InputError, match="no query can be made"):
        lexspec.evaluate(Words(), documents=DOCUMENTS[5:], lexicon=LEXICON)


def test_the_command_and_the_report_run_it(cli, monkeypatch):
    shrink_embedded_text(monkeypatch)
    static_model(Path("model"), "wordpiece")
    Path("terms.csv").write_text("term,synonym\nheart attack,MI\nhot,H\nhigh,H\n")
    Path("docs.jsonl").write_text("".join(json.dumps({"text": d}) + "\n" for d in DOCUMENTS))
    glossary = ["--synonyms", "terms.csv"]
    cli("specialize", "model", "-o", "out", *glossary, "--keep", "docs.jsonl", "--report", "r.html")
    page = Path("r.html").read_text()
    assert "The queries test 1 of 1 synonyms" in page and "has several meanings" in page
    command = ["evaluate", "model", "out", "--documents", "docs.jsonl"]
    assert "in 35 of your 35 documents" in cli(*command, *glossary).out
    found = {one["system"]: one["scores"] for one in cli(*command, *glossary, "--json")}
    assert list(found) == ["input", "old_index", "new_index", "bm25", "bm25_rewritten"]
    assert found["old_index"][0]["value"] == found["input"][1]["value"]
    assert "give --synonyms" in cli(*command, status=2).err
    assert "--on is for benchmarks" in cli(*command, *glossary, "--on", "simlex", status=2).err
