from dataclasses import replace

import numpy as np
import pytest

import lexspec
from lexspec.data import InputError, Lexicon, unit_rows
from lexspec.data.base.threads import limit_threads
from lexspec.models.catalog import load_model
from lexspec.models.joint import tiles
from lexspec.models.joint.glove import JointGlove, Trainer
from lexspec.models.kernels.rows import padded
from lexspec.models.protocols import Supervision
from lexspec.models.word2vec import hypervec, kernel, mlcm, rc_net

from support import cosines, random_lexicon, toy_corpus
from twins import training as twin

NONE = Lexicon.from_pairs()


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return lexspec.Corpus(
        [toy_corpus(tmp_path_factory.mktemp("corpus") / "toy.txt", words=24)], min_count=1
    )


@pytest.fixture
def lexicon(corpus):
    return random_lexicon(corpus.tokens.words, synonym=10, antonym=5, hypernym=10)


@pytest.fixture
def small_tiles(monkeypatch):
    monkeypatch.setattr(tiles, "_TILE_ROWS", 5)
    monkeypatch.setattr(tiles, "_FEWEST_ENTRIES", 1)


@pytest.fixture
def points():
    return padded(np.random.default_rng(0).normal(size=(9, 20)) / 3)


def trainer_for(model, corpus, lexicon):
    counts = corpus.cooccurrence()
    return Trainer(model, counts, model.pair_weights(counts, lexicon))


@pytest.mark.parametrize("accumulators", ["row", "coordinate"])
def test_a_glove_epoch_matches_plain_adagrad(accumulators, corpus, lexicon):
    model = JointGlove(dim=20, start="paper", accumulators=accumulators, lam=3)
    trainer = trainer_for(model, corpus, lexicon)
    w, c = (trainer.state[side][:, :20].astype(float) for side in ("target", "context"))
    stored = [
        (*ends, *values)
        for ends, values in zip(trainer.counts.ends, trainer.counts.values, strict=True)
    ]
    mirrored = [(j, i, *rest) for i, j, *rest in stored if i != j]
    twin.joint_epoch(
        stored + mirrored, [(*e, 3) for e in trainer.pairs.ends], w, c, 0.05, accumulators == "row"
    )
    trainer.epoch(1)
    np.testing.assert_allclose(trainer.state["target"][:, :20], w, atol=2e-4)
    np.testing.assert_allclose(trainer.state["context"][:, :20], c, atol=2e-4)


def test_glove_gradients_match_finite_differences(corpus, lexicon, small_tiles):
    model = JointGlove(
        dim=3, start="paper", learning_rate=1e-4, lam=2, relations={"synonym": 1, "hypernym": 0.5}
    )
    trainer, counts = trainer_for(model, corpus, lexicon), corpus.cooccurrence()
    for side in ("target", "context"):  # the biases' steps are not scaled by the rate
        trainer.state[f"{side}_scalars"][:, 1] = 1e8

    def parameters():
        rows = trainer.numbering
        return np.array(
            [
                np.c_[trainer.state[s][rows, :3], trainer.state[f"{s}_scalars"][rows, 0]]
                for s in ("target", "context")
            ],
            float,
        )

    aligned = lexicon.align(counts.words)
    x, pairs = (
        counts.matrix.toarray(),
        (2 * aligned.matrix("synonym") + aligned.matrix("hypernym")).toarray(),
    )

    def objective(p):
        return twin.joint_objective(x, pairs, p[0, :, :3], p[1, :, :3], p[0, :, 3], p[1, :, 3])

    before, loss = parameters(), trainer.epoch(1)
    np.testing.assert_allclose(
        (before - parameters()) / 1e-4,
        twin.numeric_gradient(objective, before),
        rtol=0.01,
        atol=0.02,
    )
    assert loss * counts.nonzeros == pytest.approx(objective(before), rel=0.005)


def test_threads_do_not_change_glove(corpus, lexicon, small_tiles):
    results = []
    for threads in (1, 3):
        with limit_threads(threads):
            results.append(JointGlove(dim=20, epochs=3).train(corpus, lexicon).matrix)
    np.testing.assert_array_equal(*results)


@pytest.mark.parametrize("name", ["skip_gram", "cbow", "rcm", "rc_net"])
def test_threads_do_not_change_word2vec(name, corpus, lexicon, monkeypatch):
    monkeypatch.setattr("lexspec.models.word2vec.bands._FEWEST_WORDS", 7)
    monkeypatch.setattr("lexspec.models.word2vec.trainer._SPAN", 200)
    monkeypatch.setattr("lexspec.models.word2vec.trainer._FEWEST_SPANS", 0)
    monkeypatch.setattr("lexspec.models.word2vec.trainer._BATCH_SPANS", 3)
    results = []
    for threads in (1, 3):
        with limit_threads(threads):
            model = load_model(name, {"dim": 20, "epochs": 2, "subsample": 0})
            results.append(model.train(corpus, lexicon).matrix)
    np.testing.assert_array_equal(*results)


def test_the_authors_rule_drops_pairs_that_never_meet(corpus):
    lexicon, counts = (
        Lexicon.from_pairs(synonym=[("w0", "w4"), ("w0", "w1")]),
        corpus.cooccurrence(),
    )
    assert [
        JointGlove(pairs=rule).pair_weights(counts, lexicon).nnz for rule in ("all", "cooccurring")
    ] == [4, 2]


@pytest.mark.parametrize(("power", "pull"), [(0, 3), (0.5, 1.5), (1, 0.75)])
def test_a_weak_pair_pulls_less(power, pull, corpus):
    listed = Lexicon.from_pairs(synonym=[("w0", "w1")])
    weak = Lexicon(listed.words, {"synonym": listed.strengths("synonym") / 4})
    weights = JointGlove(lam=3, strength_power=power).pair_weights(corpus.cooccurrence(), weak)
    assert weights.data.tolist() == [pull, pull]


@pytest.mark.parametrize("name", ["joint_glove", "rc_net"])
def test_a_resumed_run_equals_an_unbroken_one(name, corpus, lexicon, tmp_path):
    model, seen = load_model(name, {"dim": 8, "epochs": 4}), []

    def stop(epoch):
        if epoch.number == 2:
            raise KeyboardInterrupt

    saving = Supervision(on_epoch=stop, checkpoint=tmp_path / "saved", checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        model.train(corpus, lexicon, saving)
    with pytest.raises(InputError, match="other data or settings"):
        replace(model, seed=1).train(corpus, lexicon, saving)
    resumed = model.train(
        corpus, lexicon, replace(saving, on_epoch=lambda epoch: seen.append(epoch.number))
    )
    assert seen == [3, 4]
    np.testing.assert_array_equal(resumed.matrix, model.train(corpus, lexicon).matrix)


@pytest.mark.parametrize("name", ["joint_glove", "skip_gram"])
def test_divergence_stops_with_advice(name, corpus):
    with pytest.raises(InputError, match=r"diverged.*learning_rate"):
        lexspec.train(corpus, NONE, name, learning_rate=1e6, dim=100)


@pytest.mark.parametrize("name", ["joint_glove", "skip_gram", "cbow"])
def test_topics_are_learned(name, tmp_path):
    # GloVe ignores pairs that never meet, so the topics must meet at times.
    text = toy_corpus(tmp_path / "toy.txt", words=24).read_text()
    mixed = " ".join(np.random.default_rng(0).permutation(text.split())[:500])
    (tmp_path / "toy.txt").write_text(text + mixed)
    corpus = lexspec.Corpus([tmp_path / "toy.txt"])
    settings = {} if name == "joint_glove" else {"subsample": 0}
    vectors = lexspec.train(corpus, NONE, name, dim=8, epochs=30, **settings)
    topics = np.array([int(word[1:]) % 4 for word in vectors.words])
    found, same = cosines(vectors.matrix), topics[:, None] == topics
    assert found[same].mean() > found[~same].mean() + 0.3


@pytest.mark.parametrize("cbow", [False, True])
@pytest.mark.parametrize("negatives", [3, 5])
def test_the_word2vec_kernel_matches_numpy(cbow, negatives, points):
    rng, outputs = np.random.default_rng(1), points[::-1].copy()
    targets = rng.permuted(np.tile(np.arange(9, dtype=np.int32), (30, 1)), axis=1)
    targets = targets[:, : 1 + negatives].copy()
    targets[[5, 7, 20], 0] = -1
    reaches, expected = (
        rng.integers(1, 4, 30, np.int32),
        (points.astype(float), outputs.astype(float)),
    )
    twin.word2vec_span(*expected, targets, reaches, 0.05, cbow)
    kernel.train_span(points, outputs, targets, reaches, np.float32(0.05), cbow)
    np.testing.assert_allclose([points, outputs], expected, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "plain"), [("rcm", "cbow"), ("rc_net", "skip_gram"), ("mlcm", "skip_gram")]
)
def test_without_its_term_a_method_is_the_plain_trainer(name, plain, corpus, lexicon):
    used, settings = (lexicon, {"alpha": 0, "beta": 0}) if name == "rc_net" else (NONE, {})
    found, expected = (
        lexspec.train(corpus, used, name, dim=8, **settings),
        lexspec.train(corpus, NONE, plain, dim=8),
    )
    np.testing.assert_array_equal(found.matrix, expected.matrix)


def test_an_rcm_step_raises_the_pairs_product(points):
    before = points.copy()
    kernel.train_pairs(
        points, np.array([0], np.int32), points, np.array([[1]], np.int32), np.float32(0.01)
    )
    assert points[0] @ points[1] > before[0] @ before[1]
    np.testing.assert_array_equal(points[2:], before[2:])


def test_translation_follows_its_gradient_and_aligns_offsets(points):
    triples, corrupted = np.array([[0, 0, 1]]), np.array([[2, 0, 1]])
    logits, before = np.zeros((1, 32), np.float32), points.copy()
    expected = twin.numeric_gradient(
        lambda x: np.linalg.norm(x[0] - x[1]) - np.linalg.norm(x[2] - x[1]), before
    )
    rc_net.translate(points, logits, triples, corrupted, 10.0, 0.01)
    np.testing.assert_allclose((before - points) / 0.01, expected, atol=1e-3)

    rng, triples = np.random.default_rng(0), np.array([[head, 0, head + 4] for head in range(4)])
    for _ in range(300):
        corrupted = np.c_[rng.integers(9, size=4), triples[:, 1:]]
        rc_net.translate(points, logits, triples, corrupted, 3.0, 0.05)
    assert cosines(points[4:8] - points[:4]).mean() > cosines(before[4:8] - before[:4]).mean() + 0.3


def test_a_category_step_follows_the_distances_gradient(points):
    before = points.copy()
    rc_net.gather(points, np.array([0]), np.array([1]), 0.01)
    expected = twin.numeric_gradient(lambda x: np.linalg.norm(x[0] - x[1]), before)
    np.testing.assert_allclose((before - points) / 0.01, expected, atol=1e-3)


def test_the_mlcm_step_is_the_gradient_until_the_margin_is_met(points):
    before, drawn = points.astype(float), (np.array([0]), np.array([[1, -1, 2]]), np.array([3]))
    mlcm.contrast(points, *drawn, -2.0, 0.1)
    np.testing.assert_array_equal(points, before)
    mlcm.contrast(points, *drawn, 2.0, 0.1)
    step = points[0] - before[0]
    gain = twin.numeric_gradient(
        lambda w: sum(twin.cosine(w, before[s]) - twin.cosine(w, before[3]) for s in (1, 2)),
        before[0],
    )
    np.testing.assert_allclose(step, 0.1 * gain, atol=1e-5)
    assert step @ before[0] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(("theta", "moved"), [(-2.0, 0), (2.0, 1)])
def test_a_hypervec_step_never_shortens(theta, moved, points):
    before = points.astype(float)
    hypervec.order(points, np.array([0]), np.array([1]), np.array([2]), theta, 1.0)
    expected = twin.numeric_gradient(lambda x: twin.cosine(x, before[1 - moved]), before[moved])
    np.testing.assert_allclose(points[moved] - before[moved], expected, atol=1e-5)
    assert np.linalg.norm(points[moved]) > np.linalg.norm(before[moved])
    np.testing.assert_array_equal(
        unit_rows(points)[1 - moved], unit_rows(before.astype("f"))[1 - moved]
    )
