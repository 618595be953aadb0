import json

import numpy as np
import pytest

from lexspec import InputError, Lexicon, Vectors
from lexspec.data import InputWarning
from lexspec.data.encoders.texts import held_out_part, swapped, trained_part
from lexspec.data.formats.texts.reading import read_documents
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.statistics import Outcomes, measure
from lexspec.evaluation.texts.beir import read_beir
from lexspec.evaluation.texts.drift import drift
from lexspec.evaluation.texts.pairs import Choices, TextPairs, swapped_words
from lexspec.evaluation.texts.search import Glossary
from lexspec.models.encoders.search_baselines import BM25, QueryExpander

from support import beside_mirror, cosines, needs_mirror, random_vectors


def write_beir(folder, grades):
    (folder / "qrels").mkdir(exist_ok=True)
    for name, numbers in (("corpus", range(40)), ("queries", range(40, 50))):
        lines = (json.dumps({"_id": f"w{n}", "title": "", "text": f"w{n}"}) for n in numbers)
        (folder / f"{name}.jsonl").write_text("\n".join(lines))
    rows = [f"{q}\t{d}\t{grade}" for q, judged in grades.items() for d, grade in judged.items()]
    (folder / "qrels" / "test.tsv").write_text("\r\n".join(["query-id\tcorpus-id\tscore", *rows]))
    return folder


def test_ndcg_agrees_with_ir_measures(tmp_path):
    ir_measures = pytest.importorskip("ir_measures")
    rng = np.random.default_rng(0)
    vectors = random_vectors()
    grades = {
        f"w{q}": {f"w{d}": int(rng.integers(4)) for d in rng.choice(40, 2 * q - 76, replace=False)}
        for q in range(40, 50)
    }
    table = cosines(vectors.matrix)
    run = {f"w{q}": {f"w{d}": float(table[q, d]) for d in range(40)} for q in range(40, 50)}
    metric = ir_measures.nDCG @ 10
    score = read_beir(write_beir(tmp_path, grades)).score(vectors, Options())
    assert score.value == pytest.approx(
        100 * ir_measures.calc_aggregate([metric], grades, run)[metric]
    )
    assert score.interval[0] < score.value < score.interval[1]


@pytest.mark.parametrize("seed", range(5))
def test_a_beir_folder_scores_as_in_trec_eval(tmp_path, seed):
    """With tied documents, queries that are documents, and queries with no relevant document."""
    pytrec_eval = pytest.importorskip("pytrec_eval")
    rng = np.random.default_rng(seed)
    # Cosines with an axis are exact, so documents with the same word tie exactly.
    matrix = np.vstack([np.eye(6), rng.normal(size=(9, 6))])
    vectors = Vectors([f"w{n}" for n in range(15)], matrix)
    words = {f"d{n}": n if n < 4 else int(rng.integers(6, 15)) for n in range(40)}
    grades = {
        f"d{q}": {f"d{d}": int(rng.integers(-1, 3)) * (q != 1) for d in range(0, 40, 2)}
        for q in range(6)
    }
    write_beir(tmp_path, grades)
    for name, texts in (("corpus", words), ("queries", {f"d{q}": q for q in range(6)})):
        lines = (json.dumps({"_id": key, "text": f"w{word}"}) for key, word in texts.items())
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines))
    table = cosines(vectors.matrix)
    # The queries d4 and d5 share only their id with a document, which they may retrieve.
    run = {
        f"d{q}": {key: float(table[q, word]) for key, word in words.items() if word != q}
        for q in range(6)
    }
    theirs = pytrec_eval.RelevanceEvaluator(grades, {"ndcg_cut.10"}).evaluate(run)
    ours = read_beir(tmp_path).score(vectors, Options()).outcomes.predicted
    assert ours == pytest.approx([theirs[query]["ndcg_cut_10"] for query in grades])


def test_a_query_does_not_retrieve_itself(starter):
    score = read_beir(beside_mirror("inputs/beir-self")).score(starter, Options())
    assert (score.value, score.covered) == (100, 3)


def test_a_bad_beir_folder_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"no corpus\.jsonl"):
        read_beir(tmp_path)
    with pytest.raises(InputError, match="line 2: expected a query"):
        read_beir(write_beir(tmp_path, {"w40": {"w1": "high"}}))
    with pytest.raises(InputError, match="'q7'"):
        read_beir(write_beir(tmp_path, {"q7": {"w1": 1}}))
    with pytest.warns(InputWarning, match="'gone'"):
        read_beir(write_beir(tmp_path, {"w40": {"w1": 1, "gone": 1}}))
    (tmp_path / "corpus.jsonl").write_text('{"text": "a"}\n{"body": "b"}\n')
    with pytest.raises(InputError, match=r"corpus\.jsonl, line 2"):
        read_documents(tmp_path)


def test_auc_counts_pairs_and_halves_ties():
    rng = np.random.default_rng(0)
    values = rng.integers(6, size=50).astype(float)
    high = rng.random(50) < 0.4
    wins = np.sign(values[high][:, None] - values[~high]) / 2 + 0.5
    outcomes = Outcomes(np.arange(50), values, high.astype(float))
    assert measure("auc", outcomes) == pytest.approx(100 * wins.mean())


def test_ties_are_wrong_and_unknown_texts_are_not_covered():
    vectors = Vectors(["a", "twin", "b", "c"], [[1, 0], [1, 0], [0, 1], [1, 1]])
    choices = Choices("choices", [("a", "b", "c"), ("a b", "b a", "c"), ("a", "b", "unknown")])
    score = choices.score(vectors, Options())
    assert (score.value, score.covered, score.total) == (50, 2, 3)
    glossary = Glossary(
        "glossary", [("a", "a"), ("b b", "b"), ("unknown", "a")], ["a", "twin", "b"]
    )
    score = glossary.score(vectors, Options())
    assert (score.outcomes.predicted.tolist(), score.covered) == ([0, 1, 0], 2)
    texts = [("a", "a twin"), ("a", "a b"), ("a", "b b"), ("a", "unknown")]
    score = TextPairs("rated", texts, np.array([3.0, 2, 1, 9])).score(vectors, Options())
    assert (score.value, score.covered) == (pytest.approx(100), 3)


def test_drift_tells_an_old_index_from_a_new_one():
    before = random_vectors(400)
    turned = Vectors(before.words, np.roll(before.matrix, 1, axis=1))
    found = drift(before, turned, before.words)
    assert (found.documents, found.unchanged, found.top_ten_kept_after_reindexing) == (40, 0, 100)
    assert found.top_ten_kept < 50
    assert set(held_out_part(before.words)).isdisjoint(trained_part(before.words * 2))


def test_swaps():
    assert swapped("An old golden a old", "old", "new") == "A new golden a old"
    assert swapped_words("He is a big man.", "He is an enormous man.") == ("big", "enormous")


def test_query_expansion_takes_the_longest_term():
    pairs = [("heart attack", "MI"), ("heart", "ticker"), ("WHO", "health agency")]
    expand = QueryExpander(Lexicon.from_pairs(synonym=pairs), 3)
    assert expand("who had a Heart attack") == "who had a Heart attack, MI"
    assert QueryExpander(Lexicon.from_pairs(), 3)("a heart") == "a heart"
    pytest.importorskip("bm25s")
    found, scores = BM25(expand).search(["MI", "nothing"], ["blue sky", "heart attack"], 10)
    assert found[0, 0] == 1 and not scores[1].any()


@needs_mirror
def test_the_published_sets_are_read_whole():
    contrast = named_benchmark("contrast")
    assert (contrast.ratings.sum(), len(contrast.texts)) == (894, 894 + 1829)
    scifact = named_benchmark("scifact")
    assert (len(scifact.queries), len(scifact.documents)) == (300, 5183)
    assert "disabilities. A line scan" in scifact.documents[0]
    cranfield = named_benchmark("cranfield")
    assert (len(cranfield.queries), len(cranfield.documents)) == (225, 1400)
