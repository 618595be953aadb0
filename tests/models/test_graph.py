import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import lexspec
from lexspec.data import InputError, Lexicon, Vectors, unit_rows
from lexspec.data.lexicons.perturbation import Perturbation
from lexspec.models.catalog import load_model
from lexspec.models.graph import diffusion
from lexspec.models.graph.counter_fit import CounterFit
from lexspec.models.graph.doubt import doubts
from lexspec.models.graph.retrofit import Retrofit
from lexspec.models.kernels import backend
from lexspec.models.kernels.paths import count_paths
from lexspec.models.maps import word_map

from support import cosines, random_lexicon, random_vectors
from twins import spectral, training


@pytest.fixture
def connected():
    vectors = random_vectors(80, 20)
    return vectors, random_lexicon(vectors.words, synonym=400, antonym=100)


@given(st.integers(32, 100), st.integers(0, 99))
def test_the_sparse_kernels_match_numpy(width, seed):
    rng = np.random.default_rng(seed)
    matrix = sparse.random_array((30, 20), density=0.2, rng=rng, dtype=np.float32).tocsr()
    dense, (left, right) = (
        rng.standard_normal((20, width), np.float32),
        rng.integers(20, size=(2, 50)),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "_SMALL_WORK", 0)
        product, dots = backend.sparse_product(matrix, dense), backend.pair_dots(dense, left, right)
    np.testing.assert_allclose(product, matrix.toarray() @ dense, atol=1e-4)
    np.testing.assert_allclose(dots, (dense[left] * dense[right]).sum(axis=1), atol=1e-4)


def test_path_counts_match_matrix_products(connected):
    s, a = connected[1].synonyms.toarray(), connected[1].antonyms.toarray()
    graph = sparse.csr_array(s - a)
    left, right = graph.nonzero()
    found = np.empty((len(left), 2), np.float32)
    count_paths(graph.indptr, graph.indices, graph.data, left, right, found)
    np.testing.assert_array_equal(
        found.T, [(s @ s + a @ a)[left, right], (s @ a + a @ s)[left, right]]
    )


@pytest.mark.parametrize("name", ["diffusion", "diffusion_plus"])
@pytest.mark.parametrize("torch", [False, True])
def test_diffusion_follows_its_equations(name, torch, connected, monkeypatch):
    if torch:
        monkeypatch.setattr(diffusion, "backend_for", lambda device: backend.TorchBackend("cpu"))
    model = load_model(name)
    np.testing.assert_allclose(
        model.specialize(*connected).matrix, spectral.diffusion(model, *connected), atol=2e-3
    )


def test_the_explained_terms_add_up_to_the_new_cosine(connected):
    model = load_model("diffusion_plus")
    after = cosines(model.specialize(*connected).matrix)
    for other in range(1, 6):
        assert sum(t.value for t in model.explain(*connected, 0, other)) == pytest.approx(
            after[0, other], abs=1e-4
        )


def test_a_few_pairs_move_and_little_else_does(starter):
    lexicon = Lexicon.from_pairs(
        synonym=[("couch", "settee"), ("big", "grand")], antonym=[("cheap", "expensive")]
    )
    after, before = lexspec.specialize(starter, lexicon, "diffusion_plus"), starter
    assert after["big"] @ after["grand"] > before["big"] @ before["grand"] + 0.3
    assert after["cheap"] @ after["expensive"] < 0
    assert np.median((after.matrix * before.matrix).sum(axis=1)) > 0.99
    assert after["huge"] @ after["grand"] > before["huge"] @ before["grand"] + 0.2


def test_a_saved_map_does_to_new_words_what_it_did_to_unlisted_ones(tmp_path):
    vectors = random_vectors(200, 10)
    lexicon = random_lexicon(vectors.words[:100])
    result, learned = lexspec.specialize_with_map(vectors, lexicon, "diffusion_plus")
    learned.save(tmp_path / "words.map")
    again = lexspec.WordMap.load(tmp_path / "words.map")
    np.testing.assert_allclose(again(vectors).matrix[100:], result.matrix[100:], atol=1e-5)
    with pytest.raises(InputError, match="for 10 dimensions"):
        again(random_vectors(5, 3))


def test_the_map_matches_its_formula_when_it_consults_every_cell(monkeypatch):
    monkeypatch.setattr(word_map, "_CELL_WORDS", 4)
    before, after, new = (unit_rows(random_vectors(300, 12, seed).matrix) for seed in range(3))
    found = word_map.WordMap.fit(before, after, gain=2)
    monkeypatch.setattr(word_map, "PROBED_CELLS", 1000)
    kernel = np.exp(found.temperature * (new @ before.T - found.threshold))
    local = (
        kernel @ (after - before - before @ found.linear) / (1 + kernel.sum(axis=1, keepdims=True))
    )
    assert len(found.centroids) == 75
    np.testing.assert_allclose(
        found.apply(new), unit_rows(new + new @ found.linear + 2 * local), atol=1e-3
    )


def test_the_ridge_map_solves_its_equations(monkeypatch):
    monkeypatch.setattr(word_map, "_SOLVER_STEPS", 40)
    before, after, new = (unit_rows(random_vectors(150, 30, seed).matrix) for seed in range(3))
    found = word_map.WordMap.fit(before, after, gain=2).as_ridge(2)

    def kernel(points):
        return np.maximum((points @ before.T - found.threshold) / (1 - found.threshold), 0) ** 2

    residuals = after - before - before @ found.linear
    new = unit_rows(before + new / 2)
    local = kernel(new) @ np.linalg.solve(kernel(before) + 0.8 * np.eye(150), residuals)
    assert np.abs(local).max() > 0.05
    expected = unit_rows(new + new @ found.linear + 2 * local)
    np.testing.assert_allclose(found.apply(new), expected, atol=1e-3)


def test_the_audit_finds_flipped_pairs_and_discounting_undoes_them():
    vectors = random_vectors(120, 16)
    pairs = [(a, b) for a in range(120) for b in range(a) if a // 12 == b // 12]
    lists = {
        name: [(f"w{a}", f"w{b}") for a, b in pairs if (a + b) % 2 == odd]
        for name, odd in (("synonym", 0), ("antonym", 1))
    }
    clean = Lexicon.from_pairs(**lists).align(vectors.words)
    lexicon, flips = Perturbation(name="syn_ant_adv", ratio=0.1).apply(clean, np.array(pairs), 0)
    flipped = {
        frozenset(f"w{row}" for row in pair) for pair in [*flips.to_antonyms, *flips.to_synonyms]
    }
    suspects = lexspec.audit(vectors, lexicon, len(flipped))
    assert np.mean([frozenset((s.left, s.right)) in flipped for s in suspects]) > 0.9
    assert suspects[0].paths_against > suspects[0].paths_for and suspects[0].examples
    trusting, doubting = (
        cosines(lexspec.specialize(vectors, lexicon, "hrswe_plus", discount=discount).matrix)[
            *flips.to_antonyms.T
        ].mean()
        for discount in (0, 2)
    )
    assert doubting > trusting + 0.02
    assert not len(doubts(vectors, Lexicon.from_pairs()).doubt)


@pytest.mark.parametrize("name", ["lear", "diffusion_entail"])
def test_the_root_of_a_tree_is_longer_than_its_leaves(name):
    tree = [(f"w{child}", f"w{(child - 1) // 3}") for child in range(1, 13)]
    lexicon = Lexicon.from_pairs(
        hypernym=tree, transitive_hypernym=[(f"w{leaf}", "w0") for leaf in range(4, 13)]
    )
    lengths = np.linalg.norm(lexspec.specialize(random_vectors(13), lexicon, name).matrix, axis=1)
    assert lengths[0] > lengths[4:].max()


@pytest.mark.parametrize("dim", [5, 70])
def test_retrofit_matches_a_plain_loop(dim):
    vectors = random_vectors(50, dim)
    lexicon = random_lexicon(vectors.words).align(vectors.words)
    expected = training.retrofit(unit_rows(vectors.matrix), lexicon.synonyms.toarray(), 3, 0.5)
    found = Retrofit(sweeps=3, anchor_weight=0.5).specialize(vectors, lexicon)
    np.testing.assert_allclose(found.matrix, expected, atol=1e-5)


def test_two_retrofitted_words_meet_at_the_thirds():
    found = Retrofit().specialize(
        Vectors("ab", np.eye(2)), Lexicon.from_pairs(synonym=[("a", "b")])
    )
    np.testing.assert_allclose(found.matrix, np.array([[2, 1], [1, 2]]) / 3, atol=1e-5)


def test_counter_fitting_spares_distant_antonyms_and_draws_synonyms_in():
    vectors = Vectors("abcd", [[1, 0, 0, 0], [-0.2, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0.1, 1]])
    lexicon = Lexicon.from_pairs(antonym=[("a", "b")], synonym=[("c", "d")])
    steps = [CounterFit(steps=count).specialize(vectors, lexicon).matrix for count in range(1, 8)]
    np.testing.assert_allclose(steps[-1][:2], unit_rows(vectors.matrix)[:2], atol=1e-6)
    assert (np.diff([matrix[2] @ matrix[3] for matrix in steps]) > 0).all()
