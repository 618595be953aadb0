import numpy as np
import pytest

from lexspec.models.kernels.rows import padded
from lexspec.models.word2vec.bands import Bands, Cbow, SkipGram

from twins import training as twin

WORDS = 62  # three bands, and a last run that is short


@pytest.fixture(autouse=True)
def small_bands(monkeypatch):
    monkeypatch.setattr("lexspec.models.word2vec.bands._FEWEST_WORDS", 20)


def drawn_span(rng, negatives):
    targets = rng.integers(WORDS, size=(80, 1 + negatives), dtype=np.int32)
    targets[rng.choice(80, 6), 0] = -1
    return targets, rng.integers(1, 4, 80, np.int32)


@pytest.mark.parametrize("seed", range(3))
def test_a_negative_moves_to_its_targets_band_and_keeps_its_frequency(seed):
    rng = np.random.default_rng(seed)
    by_frequency = rng.permutation(WORDS)
    bands, (targets, reaches) = Bands.deal(by_frequency, rng), drawn_span(rng, 5)
    real, before = targets[:, 0] >= 0, targets.copy()
    SkipGram(None, None).prepare(bands, targets, reaches)

    assert sorted(np.bincount(bands.of_word[:WORDS])) == [20, 21, 21]
    np.testing.assert_array_equal(targets[:, 0], before[:, 0])
    targets, before, rank = targets[real], before[real], np.argsort(by_frequency)
    assert (bands.of_word[targets] == bands.of_word[targets[:, :1]]).all()
    skipped = targets == targets[:, :1]
    assert (skipped | (abs(rank[targets] - rank[before]) < bands.count)).all()
    assert skipped[:, 1:].mean() < 0.15


@pytest.mark.parametrize("negatives", [3, 5])
@pytest.mark.parametrize("kind", [SkipGram, Cbow])
def test_banded_training_matches_numpy(kind, negatives):
    rng = np.random.default_rng(0)
    start = rng.normal(size=(2, WORDS, 20)) / 3
    found = [padded(matrix) for matrix in start]
    expected = np.array(found, float)
    bands, learner = Bands.deal(rng.permutation(WORDS), rng), kind(*found)
    spans = [drawn_span(rng, negatives) for _ in range(2)]
    prepared = [learner.prepare(bands, *span) for span in spans]  # which moves the negatives

    _, predictions = learner.train(bands, prepared, 0.03, np.random.default_rng(1))
    windows = [window for span in spans for _, window in twin.contexts(*span)]
    if kind is Cbow:
        twin.banded_cbow(*expected, spans, 0.03)
        assert predictions == len(windows)
    else:
        shifts = np.random.default_rng(1).permutation(bands.count)
        twin.banded_skip_gram(*expected, spans, bands.of_word, shifts, 0.03)
        assert predictions == sum(map(len, windows))
    assert abs(expected[:, :, :20] - start).max() > 0.1
    np.testing.assert_allclose(found, expected, atol=1e-3)
