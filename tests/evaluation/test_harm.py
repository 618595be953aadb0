"""Measures of harm, analogies' parts and case, and composed phrases."""

import numpy as np
import pytest

from lexspec.data import InputError, Vectors
from lexspec.data.starter import gensim_file
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.words import harm
from lexspec.evaluation.words.rated import RatedPairs

from support import cosines, needs_mirror, random_vectors


def measured(name, after, before, **options):
    return named_benchmark(name).score(after, Options(reference=before, **options))


def nearest(vectors, count):
    return np.argsort(-(cosines(vectors.matrix) - 9 * np.eye(len(vectors))), axis=1)[:, :count]


def test_the_measures_match_their_definitions():
    before = random_vectors(80, 20)
    after = Vectors(before.words, before.matrix + random_vectors(80, 20, seed=1).matrix)
    strange = np.take_along_axis(cosines(before.matrix), nearest(after, 5), 1) < 0.2
    dev = np.arange(80) % 5 == 4
    assert measured("strangers", after, before).value == pytest.approx(100 * strange[~dev].mean())
    familiar = measured("familiar_dev", after, before)
    assert familiar.value == pytest.approx(100 - 100 * strange[dev].mean())

    lists = zip(nearest(before, 10), nearest(after, 10), strict=True)
    kept = [len(set(old) & set(new)) for old, new in lists]
    added = Vectors(["new", *after.words[::-1]], np.vstack([after.matrix[0], after.matrix[::-1]]))
    score = measured("kept_neighbors", added, before, listed_words=frozenset(["w0", "W1"]))
    assert (score.value, score.covered) == (pytest.approx(10 * np.mean(kept[2:])), 78)
    with pytest.raises(InputError, match="input"):
        measured("strangers", after, None)


def test_english_vectors_are_measured_on_the_common_words(starter):
    vectors = starter.restrict(harm.common_words()[:1500])
    score = measured("strangers", vectors, vectors)
    assert score.total == 2000 and 1300 < score.covered < 1500 and score.value < 1


def test_the_analogies_parts_divide_the_questions():
    whole = named_benchmark("google_semantic").words
    dev, held_out = (
        named_benchmark(f"google_semantic_{part}").words for part in ("dev", "held_out")
    )
    assert sorted(dev + held_out) == sorted(whole) and len(dev) == pytest.approx(
        len(whole) / 5, 0.01
    )


def test_ignoring_case_agrees_with_gensim(starter):
    from gensim.models import KeyedVectors

    family = {"boy", "girl", "brother", "sister", "dad", "mom", "father", "mother", "king", "queen"}
    vectors = starter.take(np.flatnonzero([w.lower().rstrip("s") in family for w in starter.words]))
    theirs = KeyedVectors(vectors.dim)
    theirs.add_vectors(vectors.words, vectors.matrix)
    expected, _ = theirs.evaluate_word_analogies(str(gensim_file("questions-words.txt")))
    benchmark = named_benchmark("google_semantic")
    exact, loose = (benchmark.score(vectors, Options(analogy_case=c)) for c in ("exact", "ignore"))
    assert loose.value == pytest.approx(100 * expected) and loose.value != exact.value
    assert (exact.details["ignores_case"], loose.details["ignores_case"]) == (0, 1)


def test_phrases_are_composed_on_request():
    vectors = random_vectors()
    pairs = [("w1 w2", "w1"), ("w1 w2", "w3"), ("w4", "w5"), ("w6", "none of it")]
    benchmark = RatedPairs("own", pairs, np.arange(4.0))
    assert benchmark.score(vectors, Options()).covered == 1
    score = benchmark.score(vectors, Options(compose=True))
    both = np.array([vectors["w1"] + vectors["w2"], vectors["w3"]])
    assert score.covered == 3 and score.outcomes.predicted[1] == pytest.approx(cosines(both)[0, 1])


@needs_mirror
def test_the_phrase_and_german_sets_are_read_whole():
    sizes = {"bird": 3345, "simlex_german": 999, "ws353_german": 350}
    assert {name: len(named_benchmark(name).pairs) for name in sizes} == sizes


def test_kept_order_falls_with_noise(starter):
    words = starter.restrict(harm.common_words())
    noise = np.random.default_rng(0).normal(size=words.matrix.shape)
    blurred = (Vectors(words.words, words.matrix + scale * noise) for scale in (0, 0.03, 1))
    same, near, far = (measured("kept_order_dev", each, words).value for each in blurred)
    assert same == pytest.approx(100) and same > near > 50 > 10 > abs(far)
