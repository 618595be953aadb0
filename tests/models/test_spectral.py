import numpy as np
import pytest
from scipy import sparse

import lexspec
from lexspec.data import InputError, Lexicon, Vectors, unit_rows
from lexspec.data.loading import load_lexicon
from lexspec.models.base import limits
from lexspec.models.catalog import model_card
from lexspec.models.kernels.backend import NumpyBackend, TorchBackend
from lexspec.models.spectral import eigensolver, similarity, twisting
from lexspec.models.spectral.signed_clusters import SignedClusters, normalized_laplacian
from lexspec.models.spectral.twisted import TwistedMatrix

from support import cosines, needs_mirror, random_lexicon, random_vectors
from twins import spectral as twin

VARIANTS = ["hrswe1", "hrswe2", "hrswe3", "rswe2", "rswe3"]


def error(found, exact):
    return np.linalg.norm(cosines(found) - cosines(exact)) / np.linalg.norm(cosines(exact))


@pytest.fixture(scope="module")
def real(starter, wordnet):
    """Real words, enough of them for the iterative solver."""
    degrees = np.diff(wordnet.align(starter.words).synonyms.indptr)
    rows = np.argsort(-degrees, kind="stable")[:7000:10]
    vectors = Vectors(starter.take(rows).words, starter.matrix[rows, :40])
    return vectors, wordnet.align(vectors.words)


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("standardize", [True, False])
def test_cosines_are_those_of_the_dense_solve(name, standardize, real):
    model = model_card(name).build({"standardize": standardize})
    assert error(model.specialize(*real).matrix, twin.hrswe(model, *real)) < 0.01


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_holds_for_any_setting(seed, real):
    rng = np.random.default_rng(seed)
    settings = {
        "beta0": rng.choice([0, 0.01, rng.random()]),
        "beta1": 10 ** rng.uniform(-2, 1),
        "beta2": 10 ** rng.uniform(-2, 1),
        "a": rng.random(),
        "b": rng.random(),
        "standardize": seed % 2 == 0,
    }
    model = model_card(VARIANTS[seed % len(VARIANTS)]).build(settings)
    assert error(model.specialize(*real).matrix, twin.hrswe(model, *real)) < 0.01


@needs_mirror
def test_the_bound_holds_on_words_that_all_have_antonyms(starter):
    omega = load_lexicon("omega_partial").align(starter.words)
    vectors = starter.take(np.flatnonzero(np.diff(omega.antonyms.indptr))[:3000])
    model = model_card("hrswe2").build({"beta0": 0.45, "beta1": 0.8, "beta2": 1.3})
    assert error(model.specialize(vectors, omega).matrix, twin.hrswe(model, vectors, omega)) < 0.01


@pytest.mark.parametrize("case", ["a narrow gap at the cut", "70 copies of one value"])
@pytest.mark.parametrize("seed", range(3))
def test_spectra_that_small_residuals_say_little_about(case, seed):
    n = 700
    if case == "a narrow gap at the cut":
        count, values = 40, np.linspace(1, 0, n) ** 4
        values[count] = values[count - 1] - 1e-5
    else:
        count, values = 100, np.linspace(1, 0, n) ** 2
        values[20:90] = values[90] + 0.002
    axes = np.linalg.qr(np.random.default_rng(seed).standard_normal((n, n)))[0]
    features = (axes * np.sqrt(values)).astype(np.float32)
    matrix = TwistedMatrix(features, sparse.csr_array((n, n), dtype=np.float32))
    assert error(eigensolver.embedding(matrix, count, NumpyBackend()), features[:, :count]) < 0.01


@pytest.mark.parametrize("scans", [False, True])
def test_wmin_is_searched_for_and_scanned_for_when_the_searches_differ(scans, starter, monkeypatch):
    monkeypatch.setattr(similarity, "MOST_SCANNED", 100)
    monkeypatch.setattr(similarity, "_ROUND_WORDS", 4 if scans else 64)
    scan, scanned = similarity._scan, []
    monkeypatch.setattr(similarity, "_scan", lambda rows: scanned.append(1) or scan(rows))
    matrix = random_vectors(2000, 50).matrix if scans else starter.matrix[:2000]
    found = similarity.Similarity.of(matrix, standardize=True)
    assert found.smallest == pytest.approx((found.features @ found.features.T).min(), rel=1e-5)
    assert bool(scanned) == scans


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("case", ["beta0", "few words", "zero vectors", "no lexicon", "whitened"])
def test_edge_cases(case, standardize):
    vectors = random_vectors(10, 25) if case == "few words" else random_vectors(600, 48)
    if case == "zero vectors":
        vectors.matrix[::50] = 0
    if case == "whitened":  # one eigenvalue, repeated more often than a block is wide
        vectors = Vectors(vectors.words[:576], np.tile(np.r_[np.eye(48), -np.eye(48)], (6, 1)))
    pairs = {"synonym": 3 * len(vectors), "antonym": len(vectors)}
    lexicon = (
        Lexicon.from_pairs()
        if case in ("no lexicon", "whitened")
        else random_lexicon(vectors.words, **pairs)
    )
    model = model_card("hrswe3").build(
        {"standardize": standardize, "beta0": 0.7 * (case != "beta0")}
    )
    assert (
        error(model.specialize(vectors, lexicon).matrix, twin.hrswe(model, vectors, lexicon)) < 0.01
    )


def test_hrswe_plus_follows_its_equations_through_outside_words():
    vectors = random_vectors(500, 16)
    lexicon = random_lexicon(
        vectors.words + [f"x{i}" for i in range(200)], synonym=1500, antonym=400
    )
    model = model_card("hrswe_plus").build({})
    found = model.specialize(vectors, lexicon).matrix
    assert error(found, twin.hrswe_plus(model, vectors, lexicon)) < 0.01
    assert error(found, twin.hrswe_plus(model, vectors, lexicon.align(vectors.words))) > 0.02


def test_the_result_lies_in_the_input_basis():
    vectors = random_vectors(500, 16)
    result = lexspec.specialize(vectors, Lexicon.from_pairs(), "hrswe3", standardize=False)
    np.testing.assert_allclose(unit_rows(result.matrix), unit_rows(vectors.matrix), atol=1e-3)


def test_a_trial_equals_a_fresh_fit(real):
    memo = {}
    for settings in ({"a": 0.1}, {"a": 0.9, "standardize": False}, {"contagion": False}):
        model = model_card("hrswe3").build(settings)
        trial = twisting.rotated_onto(model.refit(*real, memo).matrix, real[0].matrix)
        np.testing.assert_array_equal(trial, model.specialize(*real).matrix)


def test_pytorch_runs_the_same_solver(real, monkeypatch):
    model = model_card("hrswe3").build({})
    expected = model.specialize(*real).matrix
    monkeypatch.setattr(twisting, "backend_for", lambda device: TorchBackend("cpu"))
    assert error(model.specialize(*real).matrix, expected) < 0.01


def test_a_large_vocabulary_is_solved_on_the_lexicon_and_mapped(monkeypatch):
    monkeypatch.setattr(similarity, "MOST_WORDS", 200)
    vectors = random_vectors(400, 8)
    vectors.matrix[399] = vectors.matrix[0] + 0.01
    lexicon = random_lexicon(vectors.words[:100], synonym=400, antonym=100)
    model = model_card("hrswe3").build({})
    found = model.specialize(vectors, lexicon).matrix
    assert error(found[:100], twin.hrswe(model, vectors.take(np.arange(100)), lexicon)) < 0.01
    unit = unit_rows(vectors.matrix)
    assert found[399] @ found[0] > 0.97
    assert (found[100:] * unit[100:]).sum(axis=1).mean() == pytest.approx(
        (found[:100] * unit[:100]).sum(axis=1).mean(), abs=0.1
    )


def test_the_explained_terms_add_up_to_equation_1():
    vectors = random_vectors()
    lexicon, model = (
        random_lexicon(vectors.words, synonym=300, antonym=100),
        model_card("hrswe3").build({}),
    )
    exact = twin.hrswe_twisted(model, vectors, lexicon)
    for other in range(1, 20):
        found = sum(term.value for term in model.explain(vectors, lexicon, 0, other))
        assert found == pytest.approx(exact[0, other], abs=1e-3)


def test_a_hub_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(limits, "MOST_NEIGHBORS", 20)
    vectors = random_vectors()
    lexicon = Lexicon.from_pairs(synonym=[("w9", word) for word in vectors.words])
    with pytest.raises(InputError, match="'w9' has 59 neighbors"):
        lexspec.specialize(vectors, lexicon, "hrswe3")


def test_signed_clusters_keep_antonyms_apart():
    vectors = random_vectors(13, 6)
    first, second = vectors.words[:6], vectors.words[6:12]
    synonyms = [(a, b) for group in (first, second) for a in group for b in group]
    lexicon = Lexicon.from_pairs(synonym=synonyms, antonym=list(zip(first, second, strict=True)))
    graph = sparse.csr_array(SignedClusters(b0=0).graph(vectors, lexicon, {})[:12, :12])
    values, axes = np.linalg.eigh(normalized_laplacian(graph).toarray())
    assert values[0] == pytest.approx(0, abs=1e-5) and values[-1] <= 2 + 1e-5
    assert list(np.sign(axes[:, 0] * axes[0, 0])) == [1] * 6 + [-1] * 6
    assert lexspec.cluster(vectors, lexicon, clusters=2, b0=0, b_ant=1) == [first, second, ["w12"]]
