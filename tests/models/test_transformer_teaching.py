from dataclasses import replace

import numpy as np
import pytest

from lexspec import InputError, Lexicon
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.spread import distances, spread_of
from lexspec.data.encoders.texts import drift_sample
from lexspec.models.encoders.denials import Frames
from lexspec.models.encoders.swap_finetune import SwapFinetune
from lexspec.models.encoders.teach_transformer import TeachTransformer
from lexspec.models.protocols import Supervision

from tiny_encoders import LEXICON, cosine, shrink_embedded_text, transformer_model

library = pytest.importorskip("sentence_transformers")

TEXTS = ["the sky is blue", "a car", "he had a heart attack in the car"]
# In float32, what a tiny model learns does not depend on the processor.
QUICK = TeachTransformer(
    short_list=0,
    steps=4,
    table_steps=2,
    negations=2,
    sentences=2,
    swaps=2,
    most_drift=9,
    precision="float32",
)


@pytest.fixture(autouse=True)
def little_text(monkeypatch):
    shrink_embedded_text(monkeypatch)
    monkeypatch.setattr("lexspec.models.encoders.negation_circuit._STEPS", 20)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    prompts = {"query": "who ", "document": "it "}
    return transformer_model(tmp_path_factory.mktemp("tiny"), "max", prompts=prompts)


def test_the_library_loads_what_was_learned_with_its_pooling_and_prompts(encoder, tmp_path):
    before = encoder.encode(TEXTS)
    method = replace(QUICK, steps=30, learning_rate=0.005, keep_weight=1, table_steps=20)
    taught = method.teach(encoder, LEXICON)
    taught.save(tmp_path / "out")

    loaded = library.SentenceTransformer(str(tmp_path / "out"), device="cpu")
    assert loaded[1].pooling_mode == "max"
    for role, prompt in (("query", "who "), ("document", "it ")):
        theirs = loaded.encode([prompt + text for text in TEXTS], normalize_embeddings=True)
        np.testing.assert_allclose(unit_vectors(taught, TEXTS, role), theirs, atol=1e-5)

    def margins(model):
        return np.array(
            [
                cosine(model, "MI", "heart attack") - cosine(model, "MI", "big"),
                cosine(model, "big", "large") - cosine(model, "big", "small"),
            ]
        )

    assert (margins(loaded) > np.maximum(margins(encoder), 0)).all()
    np.testing.assert_array_equal(encoder.encode(TEXTS), before)


def test_a_denial_ends_nearer_to_the_antonym(tmp_path, monkeypatch):
    monkeypatch.setattr("lexspec.models.encoders.negation_circuit._STEPS", 300)
    # The tiny vocabulary would spell most frames letter by letter.
    monkeypatch.setattr(
        "lexspec.models.encoders.training_texts.Frames", lambda sentences: Frames([])
    )
    encoder = transformer_model(tmp_path)
    method = replace(QUICK, steps=40, learning_rate=0.004, keep_weight=0, repeats=1, swaps=0)
    method = replace(method, antonyms=0, sentences=0, passages=0, negations=16, sign_size=1)
    taught = method.teach(encoder, Lexicon.from_pairs(antonym=[("hot", "cold")]))
    for word, antonym in (("hot", "cold"), ("cold", "hot")):
        before, after = (
            [cosine(model, f"It is not {word}.", f"It is {other}.") for other in (antonym, word)]
            for model in (encoder, taught)
        )
        assert before[0] < before[1] and after[0] > after[1] + 0.1
    stated = ("It is hot.", "It is cold.")
    assert cosine(taught, *stated) < cosine(encoder, *stated)


def test_frames_come_from_plain_statements_and_agree_with_their_adjective():
    sentences = ["the soup is a hot meal", "the soup is not hot", "John's big car", "dogs bark"]
    _, frame = Frames(sentences).found
    assert frame.filled("icy") == "the soup is an icy meal"
    assert frame.filled("cold", "n't") == "the soup isn't a cold meal"


def test_wired_neurons_flip_a_sign_before_any_training(tmp_path, monkeypatch):
    from lexspec.models.encoders.negation_circuit import wire_negation
    from lexspec.models.encoders.student import Student

    monkeypatch.setattr("lexspec.models.encoders.negation_circuit._STEPS", 300)
    encoder = transformer_model(tmp_path)
    signs = {"it is hot": 1.0, "it is cold": -1.0, "it is not hot": -1.0, "it is not cold": 1.0}
    student = Student(QUICK, encoder)
    axis = wire_negation(student, signs, 0.6, np.random.default_rng(0)).numpy()
    moves = unit_vectors(student.result(), list(signs)) - unit_vectors(encoder, list(signs))
    hot, cold, not_hot, not_cold = moves @ axis
    assert min(hot, not_cold) > max(cold, not_hot) + 0.2


def test_the_change_is_scaled_back_to_the_bound(encoder):
    texts = drift_sample([], 10**6)[1]
    old = unit_vectors(encoder, texts, "document")

    def drift(bound):
        taught = replace(QUICK, learning_rate=0.01, most_drift=bound).teach(encoder, LEXICON)
        return distances(old, unit_vectors(taught, texts, "document"), spread_of(old)).mean()

    assert drift(9) > 0.05 and 0.002 < drift(0.01) <= 0.01


def test_bfloat16_is_close_to_float32_and_can_be_declined(encoder, monkeypatch):
    from lexspec.models.encoders.student import Student

    monkeypatch.setattr("lexspec.models.encoders.student.has_bfloat16", lambda device: True)
    texts = ["it is hot", "the sky is not blue"]
    exact, quick = (
        Student(replace(QUICK, precision=precision), encoder).new(texts, "")(texts).detach().numpy()
        for precision in ("float32", "auto")
    )
    np.testing.assert_allclose(exact, unit_vectors(encoder, texts), atol=1e-5)
    assert quick.dtype == np.float32 and 1e-5 < np.abs(quick - exact).max() < 0.02


def test_training_fetches_no_weights_from_the_device(encoder, monkeypatch):
    import torch

    def forbid_fetching(epoch):
        monkeypatch.setattr(torch.Tensor, "cpu", fetch if epoch.number == epoch.total else None)
        rounds.append(epoch.number)

    rounds, fetch = [], torch.Tensor.cpu
    monkeypatch.setattr("lexspec.models.encoders.student._STEPS_PER_ROUND", 2)
    QUICK.teach(encoder, LEXICON, None, Supervision(on_epoch=forbid_fetching))
    assert rounds == [1, 2]


def test_a_resumed_run_equals_an_unbroken_one(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("lexspec.models.encoders.student._STEPS_PER_ROUND", 2)

    def stop(epoch):
        raise KeyboardInterrupt

    saving = Supervision(checkpoint=tmp_path / "checkpoint.npz", checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        QUICK.teach(encoder, LEXICON, None, replace(saving, on_epoch=stop))
    with pytest.raises(InputError, match="other data or settings"):
        QUICK.teach(encoder, LEXICON, ["a car"], saving)
    rounds = []
    resumed = QUICK.teach(encoder, LEXICON, None, replace(saving, on_epoch=rounds.append))
    unbroken = QUICK.teach(encoder, LEXICON).encode(TEXTS)
    assert [epoch.number for epoch in rounds] == [2]
    np.testing.assert_allclose(resumed.encode(TEXTS), unbroken, atol=1e-4)
    other = replace(QUICK, seed=1).teach(encoder, LEXICON).encode(TEXTS)
    assert np.abs(other - unbroken).max() > 1e-2


def test_replaying_the_frozen_layers_changes_nothing(encoder):
    import torch

    from lexspec.models.encoders.forward import Forward, length_groups

    forward = Forward(encoder.model, 2)
    assert len(forward.frozen) == 2
    with torch.no_grad():
        forward(TEXTS[1:], "who ")
        vectors, _ = forward(TEXTS, "who ")
    np.testing.assert_allclose(vectors, unit_vectors(encoder, TEXTS, "query"), atol=1e-5)
    assert length_groups([3, 3, 4, 90], 10) == [slice(0, 3), slice(3, 4)]


@pytest.mark.parametrize(
    ("method", "lexicon", "changes"),
    [
        (QUICK, Lexicon.from_pairs(), False),
        (replace(QUICK, strength=0), LEXICON, False),
        (QUICK, Lexicon.from_pairs(antonym=[("car", "sky")]), True),
        (QUICK, Lexicon.from_pairs(synonym=[("MI", "heart attack")]), True),
        (SwapFinetune(steps=2, learning_rate=0.01), LEXICON, True),
    ],
)
def test_lexicons_of_one_relation_or_none(method, lexicon, changes, encoder):
    after = method.teach(encoder, lexicon, TEXTS).encode(TEXTS)
    assert np.isfinite(after).all()
    assert np.array_equal(after, encoder.encode(TEXTS)) != changes


def test_a_model_with_truncated_vectors_is_trained(tmp_path):
    encoder = transformer_model(tmp_path, truncate_dim=8)
    taught = QUICK.teach(encoder, Lexicon.from_pairs(antonym=[("hot", "cold"), ("big", "small")]))
    assert taught.encode(TEXTS).shape == (3, 8)
    assert not np.array_equal(taught.encode(TEXTS), encoder.encode(TEXTS))
