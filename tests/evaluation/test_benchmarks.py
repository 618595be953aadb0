import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import lexspec
from lexspec import InputError, Lexicon, Score, Vectors
from lexspec.data.downloads.catalog import fetch
from lexspec.data.starter import gensim_file
from lexspec.evaluation import statistics
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import mean_over_folds
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.task import Task
from lexspec.evaluation.words import analogy, antonymy, lexmturk, semeval, simplification
from lexspec.evaluation.words.rated import RatedPairs, pair_scores

from support import needs_mirror, random_vectors


def outcomes(predicted, gold):
    return Outcomes(np.arange(len(gold)), np.array(predicted, float), np.array(gold, float))


@pytest.mark.filterwarnings("ignore:An input array is constant")
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 3)), min_size=2, max_size=20
    )
)
def test_spearman_of_a_resample_matches_scipy(rows):
    predicted, gold, _ = np.array(rows).T
    counts = np.bincount(np.array(rows)[:, 2] % len(rows), minlength=len(rows))
    for weights in (np.ones(len(rows), int), counts):
        expected = 100 * stats.spearmanr(predicted.repeat(weights), gold.repeat(weights))[0]
        found = statistics._weighted("spearman", outcomes(predicted, gold), weights[None] * 1.0)
        np.testing.assert_allclose(found, expected, atol=1e-9)


def test_the_interval_covers_the_true_correlation():
    rng, hits = np.random.default_rng(0), []
    truth = 100 * 6 / np.pi * np.arcsin(0.35)
    for x, y in rng.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], (400, 100)).transpose(
        0, 2, 1
    ):
        low, high = Score.of("b", "spearman", "test", outcomes(x, y), 100).interval
        hits.append(low <= truth <= high)
    assert 0.92 < np.mean(hits) < 0.98


def test_pairing_finds_a_gain_that_fishers_test_cannot():
    rng = np.random.default_rng(0)
    gold, noise = rng.normal(size=(2, 300))
    better, worse = (
        Score.of("b", "spearman", "test", outcomes(gold + k * noise, gold), 300) for k in (1, 1.1)
    )
    assert better.minus(worse).interval[0] > 0 and not better.differs_from(worse)
    assert better.minus(better).p_value == 1
    assert statistics.clopper_pearson(50, 10) == pytest.approx((18.71, 81.29), abs=0.01)


def test_spearman_and_analogies_match_gensim(starter):
    lowered = starter.take(
        np.array([row for row, word in enumerate(starter.words) if word.islower()])
    )
    words = {
        *named_benchmark("simlex").words,
        *named_benchmark("google_syntactic").words,
        *named_benchmark("google_semantic").words,
    }
    vectors = lowered.restrict(sorted(words))
    keyed = lexspec.to_gensim(vectors)
    scores = lexspec.evaluate(vectors, ["simlex", "google_semantic", "google_syntactic"])
    assert scores[0].value == pytest.approx(
        100 * keyed.evaluate_word_pairs(gensim_file("simlex999.txt"))[1][0], abs=1e-3
    )
    total = keyed.evaluate_word_analogies(str(gensim_file("questions-words.txt")))[1][-1]
    assert sum(score.outcomes.predicted.sum() for score in scores[1:]) == len(total["correct"])
    assert sum(score.covered for score in scores[1:]) == len(total["correct"] + total["incorrect"])


def test_analogy_blocks_change_no_answer(monkeypatch):
    matrix, questions = random_vectors().matrix, np.random.default_rng(0).integers(60, size=(25, 3))
    whole = analogy.nearest_answers(matrix, questions)
    monkeypatch.setattr(analogy, "_WORD_BLOCK", 7)
    monkeypatch.setattr(analogy, "_QUESTION_BLOCK", 4)
    np.testing.assert_array_equal(analogy.nearest_answers(matrix, questions), whole)


def test_nothing_covered_is_no_score():
    for score in lexspec.evaluate(random_vectors(), ["simlex", "google_semantic"]):
        assert (score.value, score.interval, score.covered) == (None, None, 0)


def test_unknown_words_and_listed_pairs():
    vectors = random_vectors()
    pairs = [(f"w{i}", f"w{i + 1}") for i in range(10)] + [("w0", "missing")]
    benchmark = RatedPairs("own", pairs, np.arange(11.0))
    skipped, filled = (
        benchmark.score(vectors, Options(unknown=policy)) for policy in ("skip", "mean")
    )
    assert (skipped.covered, filled.covered, len(filled.outcomes.items)) == (10, 10, 11)
    listed = skipped.split_by(
        Lexicon.from_pairs(synonym=pairs[:3], antonym=[pairs[3][::-1]]), pairs
    ).listed
    assert listed.share == 40
    assert (
        listed.unlisted_value
        == RatedPairs("rest", pairs[4:], np.arange(7.0)).score(vectors, Options()).value
    )


def test_the_asymmetric_scores():
    x, y = np.array([[1.0, 0]]), np.array([[3.0, 4]])
    assert pair_scores(x, y, "lear") - pair_scores(y, x, "lear") == pytest.approx(
        -2 * (1 - 5) / (1 + 5)
    )
    assert pair_scores(x, y, "hypervec") / pair_scores(y, x, "hypervec") == pytest.approx(25)


def test_tuning_never_sees_reported_pairs(starter):
    tuning, held_out = (
        set(named_benchmark(name).pairs) for name in ("simlex_tuning", "simlex_held_out")
    )
    assert (len(tuning), len(held_out), tuning & held_out) == (333, 666, set())
    with pytest.raises(InputError, match="test set"):
        Task(name="t", development=("simlex",), reported=("simlex",)).objective(starter)


@needs_mirror
def test_the_downloaded_benchmarks(starter):
    scores = lexspec.evaluate(starter, ["similarity", "relatedness", "hyperlex", "semeval2012"])
    totals = {
        "simverb_dev": 500,
        "simverb_test": 3000,
        "rg": 65,
        "mc": 30,
        "rw": 2034,
        "scws": 2003,
        "men": 3000,
        "semeval2012": 6997,
    }
    assert {name: scores[name].total for name in totals} == totals
    assert [round(scores[name].value, 1) for name in ("simverb_test", "men", "ws353")] == [
        34.9,
        77.6,
        69.4,
    ]
    assert scores["semeval2012"].value > 36
    assert not set(named_benchmark("hyperlex").pairs) & set(named_benchmark("hyperlex_dev").pairs)


@needs_mirror
def test_max_diff_on_the_pmi_baseline():
    def pmi(relation):
        lines = fetch(f"semeval2012/pmi/PMI-Ratings-{relation.name}.txt").read_text().splitlines()
        rows = (line.split(maxsplit=1) for line in lines if line.strip() and line[0] != "#")
        return {pair.strip('" '): float(value) for value, pair in rows}

    score = named_benchmark("semeval2012").max_diff(list(map(pmi, semeval.test_relations())))
    assert (round(score.value, 2), round(score.details["spearman"], 1), score.covered) == (
        33.87,
        11.2,
        6997,
    )


def test_the_antonymy_threshold_comes_from_val(monkeypatch):
    vectors = Vectors("abcd", [[1, 0], [-1, 0], [0, 1], [1, 1]])  # cosines with a: -1, 0, 0.7
    labels = {"dev": [1.0, 0, 0], "test": [1.0, 1, 0]}
    monkeypatch.setattr(
        antonymy, "_labeled", lambda _, split: ([("a", w) for w in "bcd"], np.array(labels[split]))
    )
    score = named_benchmark("antonymy_noun").score(vectors, Options())
    assert score.value == pytest.approx(200 / 3) and score.details["with_test_threshold"] == 100
    theirs = named_benchmark("antonymy_noun").score(vectors, Options(protocol="authors"))
    assert theirs.value == 100 and theirs.details["threshold_from_test"]


@needs_mirror
@pytest.mark.parametrize("as_authors", [False, True])
def test_light_ls_matches_a_plain_loop(starter, as_authors):
    vectors = starter.restrict(named_benchmark("lexmturk").words)
    exact = set(named_benchmark("lexmturk").words)
    vectors = vectors.take(np.flatnonzero([word in exact for word in vectors.words[:4000]]))
    settings, items, expected = simplification.LightLS(12, 3, 0.01), np.arange(120), []
    for sentence in lexmturk.sentences()[:120]:
        tokens = [simplification._trimmed(token) for token in sentence.tokens]
        tokens = [token if token in vectors else token.lower() for token in tokens]
        target, at, hardness = (
            tokens[sentence.position],
            sentence.position,
            lambda w: lexmturk.complexities().get(w, 1),
        )
        near = (
            []
            if target not in vectors or target in lexmturk.stop_words()
            else lexspec.neighbors(vectors, target, 12)
        )
        near = [
            (word, cosine) for word, cosine in near if hardness(target) - hardness(word) >= 0.01
        ]
        context = [
            vectors[t]
            for t in tokens[max(at - 3, 0) : at] + tokens[at + 1 : at + 4 - as_authors]
            if t in vectors
        ]
        features = [
            (cosine, -hardness(word), sum(vectors[word] @ c for c in context))
            for word, cosine in near
        ]
        ranks = stats.rankdata(features, "ordinal", axis=0).sum(axis=1) if near else []
        if as_authors:  # a tie goes to the less similar word
            near, ranks = near[::-1], ranks[::-1]
        expected.append(bool(near) and near[np.argmax(ranks)][0] in sentence.answers)
    assert sum(expected) > 20
    np.testing.assert_array_equal(
        simplification.Candidates(vectors, items, as_authors).outcomes(settings), expected
    )


@pytest.mark.parametrize("as_authors", [False, True])
def test_an_unknown_context_ranks_no_candidate(monkeypatch, as_authors):
    # By cosine the order is a, b, c, d, and by simplicity d, a, c, b. So a has the best sum.
    vectors = Vectors(["hard", *"abcd"], [[1, slope] for slope in range(5)])
    hardness = {"hard": 0.9, "a": 0.2, "b": 0.4, "c": 0.3, "d": 0.1}
    sentence = lexmturk.Sentence(["unknown", "hard"], 1, frozenset("a"))
    monkeypatch.setattr(lexmturk, "sentences", lambda: [sentence])
    monkeypatch.setattr(lexmturk, "complexities", lambda: hardness)
    monkeypatch.setattr(lexmturk, "stop_words", frozenset)
    monkeypatch.setattr(simplification, "_vocabulary", lambda: vectors.words)
    candidates = simplification.Candidates(vectors, np.arange(1), as_authors)
    assert candidates.outcomes(simplification.LightLS()).tolist() == [1]


def test_lemmas_come_from_the_embedded_wordnet():
    lemmatizer = lexmturk.Lemmatizer()
    words = ["purchased", "geese", "happier", "zzz"]
    assert [lemmatizer.lemma(w, lemmatizer.likely_class(w)) for w in words] == [
        "purchase",
        "goose",
        "happy",
        "zzz",
    ]


def test_folds_give_a_mean_and_a_spread():
    runs = [
        Outcomes(np.array(items), np.array(right), np.ones(2))
        for items, right in (([0, 1], [1.0, 1]), ([1, 2], [0.0, 1]))
    ]
    score = mean_over_folds([Score.of("b", "accuracy", "test", run, 2) for run in runs])
    assert (score.value, score.details["spread"], score.total) == (
        75,
        pytest.approx(35.36, abs=0.01),
        4,
    )
    assert Score.from_dict(score.to_dict(outcomes=True)) == score


@needs_mirror
def test_multisimlex_keeps_each_pairs_own_spelling(starter):
    whole, new, french = (
        named_benchmark(f"multisimlex_{name}") for name in ("english", "english_new", "french")
    )
    assert len(whole.pairs) == len(french.pairs) == 1888
    assert {"disease", "illness", "sickness"} <= set(
        whole.words
    ) and "petit déjeuner" in french.words
    older = (named_benchmark(name).pairs for name in ("simlex", "simverb_dev", "simverb_test"))
    unseen = set(map(frozenset, whole.pairs)).difference(*(map(frozenset, each) for each in older))
    assert set(map(frozenset, new.pairs)) == unseen
