"""Linking mentions to terms, and the benchmarks of negation."""

from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec import InputError, Lexicon, Vectors
from lexspec.data.formats.mentions import read_mentions
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.texts.linking import EveryName, Linking
from lexspec.evaluation.texts.pairs import Twins

from support import cosines, needs_mirror, random_vectors

PAIRS = [("chef, head", "cook"), ("Nurse", "nurse")]


@pytest.mark.parametrize("seed", range(3))
def test_the_score_is_the_mean_reciprocal_rank(seed):
    rng, vectors = np.random.default_rng(seed), random_vectors()
    terms, owners = rng.integers(10, size=20), np.r_[np.arange(10), rng.integers(10, size=20)]
    benchmark = Linking(
        "b", [(f"w{30 + n}", f"w{t}") for n, t in enumerate(terms)], vectors.words[:10]
    )
    table = cosines(vectors.matrix)[30:50, :30]
    best = np.column_stack([table[:, owners == term].max(axis=1) for term in range(10)])
    every_name = EveryName(vectors, [(f"w{n}", f"w{owners[n]}") for n in range(10, 30)])
    for system, scores in ((vectors, table[:, :10]), (every_name, best + table[:, :10] / 1000)):
        ranks = (scores >= scores[np.arange(20), terms, None]).sum(axis=1)
        assert benchmark.score(system, Options()).value == pytest.approx(100 * np.mean(1 / ranks))


def test_tied_names_share_their_ranks_and_an_unknown_mention_scores_nothing():
    vectors = Vectors(["a", "twin", "b"], [[1, 0], [1, 0], [0, 1]])
    score = Linking("b", [("a", "twin"), ("what", "b")], vectors.words).score(vectors, Options())
    assert (score.outcomes.predicted.tolist(), score.covered) == ([1 / 1.5, 0], 1)


def test_own_mentions_are_linked_to_the_names_of_an_own_glossary(cli):
    matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.1, 0.5, 1], [0, 1, 0.1]]
    lexspec.save_vectors(Vectors(["cook", "nurse", "chef", "baker", "carer"], matrix), "v.npz")
    Path("mentions.csv").write_text("mention,term\nbaker,Cook\n")
    Path("terms.csv").write_text("term,synonym\ncook,chef\nnurse,carer\n")
    command = ["evaluate", "v.npz", "--on", "mentions.csv", "--synonyms", "terms.csv"]
    (score,) = cli(*command, "--json")["scores"]
    assert (score["value"], score["details"]) == (50, {"every_name": 100})
    assert "mentions, every name" in cli(*command).out
    lexicon = Lexicon.from_pairs(synonym=[("cook", "chef"), ("nurse", "carer")])
    assert (
        lexspec.evaluate(lexspec.load_vectors("v.npz"), "mentions.csv", lexicon=lexicon)[
            "mentions"
        ].value
        == 50
    )


@pytest.mark.parametrize(
    "text",
    [
        'mention,term\n"chef, head",cook\nNurse,nurse\n',
        "\ufeffid;Terms;Mentions\r\n1;cook;chef, head\r\n\r\n2; nurse ;Nurse;;",
        "Our mentions, 2026\n\nmention\tterm\nchef,  head\tcook\nmention\tterm\nNurse\tnurse",
    ],
)
def test_mentions_are_read_as_people_save_them(text, tmp_path):
    (tmp_path / "m.csv").write_bytes(text.encode())
    assert read_mentions(tmp_path / "m.csv") == PAIRS


@pytest.mark.parametrize(
    ("rows", "message"), [("chef, head,cook\n", "line 2: more cells"), ("", "expected a mention")]
)
def test_a_bad_file_of_mentions_is_explained(rows, message, tmp_path):
    (tmp_path / "m.csv").write_text(f"mention,term\n{rows}")
    with pytest.raises(InputError, match=message):
        read_mentions(tmp_path / "m.csv")


def test_both_queries_must_prefer_their_own_twin():
    vectors = Vectors(["a", "b", "c"], [[1, 0], [0, 1], [1, 0.1]])
    items = [("a", "b", "a", "b"), ("a", "c", "a", "b"), ("a", "b", "c", "c"), ("a", "b", "a", "x")]
    score = Twins("twins", items).score(vectors, Options())
    assert (score.outcomes.predicted.tolist(), score.covered) == ([1, 0, 0, 0], 3)


@needs_mirror
def test_development_and_test_sets_share_no_text():
    def texts(name):
        found = named_benchmark(name)
        items = getattr(found, "texts", None) or getattr(found, "items", None)
        return {
            text.lower() for item in items or [pair[:1] for pair in found.pairs] for text in item
        }

    for test, dev in (("job_titles",) * 2, ("denial",) * 2, ("nevir", "denied_passages")):
        assert len(texts(f"{dev}_dev")) > 400 and texts(test).isdisjoint(texts(f"{dev}_dev"))
    assert len(named_benchmark("job_titles").names) == 3008
