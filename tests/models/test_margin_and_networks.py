from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.stats import ortho_group

import lexspec
from lexspec.data import InputError, Lexicon, unit_rows
from lexspec.models.margin.attract_repel import AttractRepel
from lexspec.models.margin.compiled_steps import CompiledSteps
from lexspec.models.margin.lear import Lear
from lexspec.models.margin.paragram import Paragram
from lexspec.models.margin.torch_steps import TorchSteps, gradients, mine_negatives
from lexspec.models.margin.trainer import train
from lexspec.models.networks.explicit_retrofit import group_loss
from lexspec.models.networks.post_specialize import PostSpecialize

from support import cosines, random_lexicon, random_vectors
from twins.training import margin_loss, margin_step, numeric_gradient

RAW, START = np.random.default_rng(0).normal(size=(2, 8, 5))
NEGATIVES = np.array([1, 2, 0, 0, 6, 2, 7, 1])
EMPTY = Lexicon.from_pairs()


def analytic(loss):
    return gradients(loss, *map(torch.tensor, (RAW, START, NEGATIVES))).numpy()


@pytest.mark.parametrize("method", [AttractRepel, Paragram, Lear])
def test_gradients_match_finite_differences(method):
    for loss in method(lam=0.01).losses(EMPTY):
        expected = numeric_gradient(
            lambda raw, loss=loss: margin_loss(loss, raw, START, NEGATIVES), RAW
        )
        np.testing.assert_allclose(analytic(loss), expected, atol=1e-6)


def test_paragram_is_the_attract_loss_over_the_batch_size():
    paragram, attract = (
        method(lam=0, batch_size=4).losses(EMPTY)[0] for method in (Paragram, AttractRepel)
    )
    np.testing.assert_allclose(4 * analytic(paragram), analytic(attract))


@pytest.mark.parametrize("sign", [1, -1])
def test_negatives_come_from_the_other_pairs(sign):
    unit, own = torch.tensor(unit_rows(RAW)), np.arange(8)
    others = own[:, None] % 4 != own % 4
    hardest = np.where(others, sign * cosines(RAW), -np.inf).argmax(axis=1)
    assert mine_negatives(unit, sign, torch.rand(2, 8), 0).tolist() == hardest.tolist()
    drawn = np.zeros((8, 8), bool)
    for share in np.linspace(0, 0.99, 30):
        drawn[own, mine_negatives(unit, sign, torch.full((2, 8), share), 1)] = True
    np.testing.assert_array_equal(drawn, others)


@pytest.mark.parametrize("steps_type", [CompiledSteps, TorchSteps])
@pytest.mark.parametrize("method", [AttractRepel, Paragram, Lear])
def test_steps_match_the_twin_when_words_repeat(method, steps_type):
    model, rng = method(lam=0.05, batch_size=5, clip=0.4), np.random.default_rng(1)
    start, losses = rng.normal(size=(9, 5)).astype(np.float32), model.losses(EMPTY)
    steps = steps_type(model, start, losses)
    expected, squares = start.astype(float), np.full((len(losses), *start.shape), 0.1)
    for kind in list(range(len(losses))) * 3:
        left = rng.integers(9, size=rng.integers(2, 6))
        words = np.r_[left, (left + rng.integers(1, 9, len(left))) % 9]
        draws = rng.random((2, len(words)))
        steps.step(kind, words, draws)
        margin_step(model, losses[kind], expected, squares[kind], start, words, draws)
    np.testing.assert_allclose(steps.fitted(), expected, atol=1e-5)


@pytest.mark.parametrize("batch_size", [1, 7, 1000])
def test_both_devices_train_alike(batch_size):
    vectors = random_vectors(dim=40)
    lexicon = random_lexicon(vectors.words, synonym=50, antonym=15, hypernym=20)
    model, start = Lear(batch_size=batch_size, epochs=2, lam=1e-4), unit_rows(vectors.matrix)
    start[3] = 0
    losses = model.losses(lexicon.align(vectors.words))
    found, expected = (train(model, start, losses, kind) for kind in (CompiledSteps, TorchSteps))
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_divergence_is_reported():
    vectors = random_vectors()
    with pytest.raises(InputError, match="diverged"):
        AttractRepel(learning_rate=1e39).specialize(vectors, random_lexicon(vectors.words))


def test_one_pair_trains_and_other_words_keep_their_direction():
    vectors = random_vectors()
    found = AttractRepel().specialize(vectors, Lexicon.from_pairs(synonym=[("w0", "w1")])).matrix
    assert found[0] @ found[1] > cosines(vectors.matrix)[0, 1] + 0.1
    np.testing.assert_allclose(found[2:], unit_rows(vectors.matrix)[2:], atol=1e-6)


def test_contagion_makes_an_antonyms_antonym_a_synonym():
    lexicon = Lexicon.from_pairs(antonym=[("a", "b"), ("b", "c")])
    assert AttractRepel(contagion=True).losses(lexicon)[0].pairs.tolist() == [[0, 2]]


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a CUDA device")
def test_a_missing_gpu_is_named():
    vectors = random_vectors()
    with pytest.raises(InputError, match="no CUDA device"):
        lexspec.specialize(vectors, random_lexicon(vectors.words), device="cuda", scope="all")


def test_the_contrastive_loss_ignores_a_shift_of_all_distances():
    assert group_loss(RAW + 0.3, START, True) == pytest.approx(group_loss(RAW, START, True))
    assert group_loss(RAW + 0.3, START, False) != pytest.approx(group_loss(RAW, START, False))


@pytest.mark.parametrize("residual", [True, False])
def test_explicit_retrofitting_moves_unlisted_words(residual):
    vectors = random_vectors()
    lexicon = random_lexicon(vectors.words[:30])
    found = lexspec.specialize(
        vectors, lexicon, "explicit_retrofit", most_steps=20, width=16, residual=residual
    )
    assert np.abs(found.matrix - unit_rows(vectors.matrix))[30:].max(axis=1).min() > 1e-3


def test_post_specialization_keeps_the_base_result_for_listed_words():
    vectors = random_vectors()
    lexicon = random_lexicon(vectors.words[:30], synonym=200)
    model = PostSpecialize(base="retrofit", most_steps=10, width=16)
    base = unit_rows(lexspec.specialize(vectors, lexicon, "retrofit").matrix)
    np.testing.assert_allclose(model.specialize(vectors, lexicon).matrix[:30], base[:30], atol=1e-6)
    assert not np.allclose(
        replace(model, mode="all").specialize(vectors, lexicon).matrix[:30], base[:30]
    )


def test_a_linear_network_recovers_a_planted_rotation():
    unit = unit_rows(random_vectors(400, 6).matrix)
    rotated = (unit @ ortho_group.rvs(6, random_state=0)).astype(np.float32)
    model = PostSpecialize(hidden_layers=0, loss="squared", learning_rate=0.03, most_steps=400)
    np.testing.assert_allclose(
        model.imitate(unit[:300], rotated[:300], unit[300:]), rotated[300:], atol=0.01
    )
