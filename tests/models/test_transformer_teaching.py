from dataclasses import replace

import numpy as np
import pytest

from lexspec import InputError, Lexicon
from lexspec.data.encoders import load_encoder
from lexspec.data.encoders.roles import unit_vectors
from lexspec.data.encoders.spread import distances, spread_of
from lexspec.data.encoders.texts import drift_sample
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.swap_finetune import SwapFinetune
from lexspec.models.encoders.teach_transformer import TeachTransformer
from lexspec.models.encoders.training.denials import Denials
from lexspec.models.encoders.training.texts import TrainingTexts
from lexspec.models.protocols import Supervision

from tiny_encoders import LEXICON, cosine, shrink_embedded_text, transformer_model

library = pytest.importorskip("sentence_transformers")

HOT = Lexicon.from_pairs(antonym=[("hot", "cold")])
TEXTS = ["the sky is blue", "a car", "he had a heart attack in the car"]
# In float32, what a tiny model learns does not depend on the processor.
QUICK = TeachTransformer(
    short_list=0,
    steps=4,
    table_steps=2,
    negations=2,
    sentences=2,
    swaps=2,
    passages=0,
    denied_adjectives=1,
    name_tokens=60,
    most_drift=9,
    precision="float32",
)


@pytest.fixture(autouse=True)
def little_text(monkeypatch):
    shrink_embedded_text(monkeypatch)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    prompts = {"query": "who ", "document": "it "}
    return transformer_model(tmp_path_factory.mktemp("tiny"), "max", prompts=prompts)


def test_the_library_loads_what_was_learned_with_its_pooling_and_prompts(encoder, tmp_path):
    before = encoder.encode(TEXTS)
    method = replace(
        QUICK,
        steps=30,
        learning_rate=0.003,
        token_rate=0.03,
        keep_weight=1,
        table_steps=20,
        negations=0,
    )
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


def test_a_denial_moves_away_from_its_statement(tmp_path, monkeypatch):
    # The tiny vocabulary would spell most sentences letter by letter.
    stated = [f"the {noun} is {word}" for noun in ("car", "sky") for word in ("blue", "high")]
    monkeypatch.setattr(
        Denials, "draw", lambda _, rng: (s := rng.choice(stated), s.replace("is", "is not"))
    )
    encoder = transformer_model(tmp_path)
    method = replace(QUICK, steps=30, learning_rate=0.004, sentences=0, words=0, swaps=0)
    taught = replace(method, negation_distance=0.9).teach(encoder, LEXICON.merge(HOT))
    unseen = ("the heart is big", "the heart is not big")
    assert 1 - cosine(taught, *unseen) > 2 * (1 - cosine(encoder, *unseen))


@pytest.fixture(scope="module")
def denials():
    opposites = [("happy", "unhappy"), ("good", "awful")]
    texts = TrainingTexts([])
    texts.examples = ["the drug reduces the risk", "she has a car", "we can swim", "tea with milk"]
    texts.definitions = [f"{word} lacking salt" for word in "abcde"]
    return Denials(PairSampler.of(Lexicon.from_pairs(antonym=opposites)), texts)


@pytest.mark.parametrize(
    ("text", "count", "polarity"),
    [
        ("It is good, and not only at No. 5.", 0, 1),
        ("It doesn’t work without power", 2, 0),
        ("They failed to come", 1, 0),
        ("an unhappy child", 1, 0),
        ("It is unhappy", 1, -1),
        ("It is not happy", 1, -1),
        ("It is awful", 0, -1),
        ("It isn't good", 1, -1),
        ("It is not so awful", 1, 1),
        ("He is never unhappy", 0, 1),
    ],
)
def test_negations_and_polarity_are_read(denials, text, count, polarity):
    assert denials.read(text) == (count, polarity)


def test_every_drawn_denial_adds_one_negation(denials):
    rng = np.random.default_rng(0)
    pairs = [denials.draw(rng) for _ in range(400)]
    assert {denials.read(denied)[0] - denials.read(stated)[0] for stated, denied in pairs} == {1}
    drawn = "\n".join(denied for _, denied in pairs)
    forms = ("does not reduce", "never reduces", "has no car", "can't swim", "without milk")
    assert all(form in drawn for form in (*forms, "lacking salt"))


def test_a_denied_adjective_changes_sides(denials):
    rng = np.random.default_rng(0)
    for stated, denied in (denials.of_adjective(rng) for _ in range(100)):
        assert denials.read(stated)[1] == -denials.read(denied)[1] != 0


def test_a_mention_keeps_every_word_of_its_name():
    from lexspec.models.encoders.training.glossary_loss import mention

    rng = np.random.default_rng(0)
    for name in ("{nurse}", "head nurse", "head night nurse"):
        for _ in range(100):
            words = mention(rng, name, ["x"]).replace(",", "").split()
            assert set(words) > set(name.split())


def test_synonyms_and_terms_pick_each_other_as_in_numpy(encoder):
    from lexspec.models.encoders.training.glossary_loss import GlossaryLoss
    from lexspec.models.encoders.training.student import Student

    synonyms, terms = ["hot", "car", "a sky"], ["big", "heart attack", "it is blue"]
    student = Student(QUICK, encoder, TrainingTexts([]))

    def loss(weight):
        settings = replace(QUICK, contrast_weight=weight, mention_share=0, temperature=0.5)
        naming = GlossaryLoss(settings, student, list(zip(synonyms, terms, strict=True)))
        return naming(np.random.default_rng(0), "").item()

    logits = unit_vectors(encoder, synonyms) @ unit_vectors(encoder, terms).T / student.spread / 0.5
    expected = np.mean([np.log(np.exp(logits).sum(axis)) - logits.diagonal() for axis in (0, 1)])
    assert loss(2) - loss(0) == pytest.approx(2 * expected, abs=1e-3)


def test_an_entry_is_drawn_with_some_of_its_nearest(encoder):
    import torch

    from lexspec.models.encoders.training.glossary_loss import GlossaryLoss
    from lexspec.models.encoders.training.student import Student

    pairs = [(f"synonym {number}", f"term {number}") for number in range(80)]
    student = Student(QUICK, encoder, TrainingTexts([]))
    naming = GlossaryLoss(replace(QUICK, name_tokens=1), student, pairs)
    rng = np.random.default_rng(0)
    clusters = np.repeat(np.eye(10), 8, axis=0) + rng.normal(0, 0.05, (80, 10))
    centroids = torch.nn.functional.normalize(torch.tensor(clusters))
    for _ in range(20):
        drawn = naming._draw(rng, centroids)
        assert len(drawn) == 3 and len({entry // 8 for entry in drawn}) == 1


def test_a_setting_of_negation_is_named_while_that_is_off(cli, tmp_path):
    transformer_model(tmp_path).save(tmp_path / "input")
    command = ["run", "--vectors", tmp_path / "input", "model=teach_transformer", "task=negation"]
    command += ["--cfg", "job", "model.negation_distance=0.3"]
    assert "has no effect: model.negations is 0" in cli(*command).err
    assert "has no effect" not in cli(*command, "model.negations=2").err


def test_a_whitened_step_equals_its_numpy_twin():
    import torch

    from lexspec.models.encoders.training.optimizer import WhitenedAdam

    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(50, 4)) * [9, 3, 1, 0.1] + 2
    slopes = rng.normal(size=(50, 3))
    model = torch.nn.Sequential(torch.nn.Embedding(2, 4), torch.nn.Linear(4, 3, bias=False))
    before = model[1].weight.detach().numpy().copy()
    rows = torch.tensor(inputs, dtype=torch.float32)
    optimizer = WhitenedAdam(model, model[0].weight, lambda: model[1](rows))
    (model[1](rows) * torch.tensor(slopes)).sum().backward()
    optimizer.step(0.01, 0.01)

    variances, axes = np.linalg.eigh(inputs.T @ inputs)
    whitener = axes / np.sqrt(variances / variances.mean() + 0.1)
    expected = before - 0.01 * np.sign(slopes.T @ inputs @ whitener) @ whitener.T
    np.testing.assert_allclose(model[1].weight.detach(), expected, atol=1e-4)


@pytest.mark.parametrize("architecture", ["ModernBert", "T5", "Qwen3"])
def test_other_architectures_learn_too(architecture, tmp_path):
    import transformers
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    tokenizer = transformer_model(tmp_path).model.tokenizer
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    sizes |= {
        "ModernBert": {"intermediate_size": 16, "pad_token_id": 1},
        "T5": {"d_ff": 16, "d_kv": 8},
        "Qwen3": {"intermediate_size": 16, "num_key_value_heads": 2, "head_dim": 8},
    }[architecture]
    config = getattr(transformers, f"{architecture}Config")(vocab_size=len(tokenizer), **sizes)
    network = getattr(transformers, f"{architecture.replace('T5', 'T5Encoder')}Model")(config)
    for part in (network, tokenizer):
        part.save_pretrained(tmp_path / "other")
    modules = [Transformer(str(tmp_path / "other"), max_seq_length=32), Pooling(16)]
    library.SentenceTransformer(modules=modules).save(
        str(tmp_path / "saved"), create_model_card=False
    )
    encoder = load_encoder(tmp_path / "saved")
    taught = QUICK.teach(encoder, LEXICON.merge(HOT))
    before, after = (dict(model.model.named_parameters()) for model in (encoder, taught))
    assert all(not weight.equal(before[name]) for name, weight in after.items())


def test_the_change_is_scaled_back_to_the_bound(encoder):
    texts = drift_sample([], 10**6)[1]
    old = unit_vectors(encoder, texts, "document")

    def drift(bound):
        taught = replace(QUICK, learning_rate=0.01, most_drift=bound).teach(encoder, LEXICON)
        return distances(old, unit_vectors(taught, texts, "document"), spread_of(old)).mean()

    assert drift(9) > 0.05 and 0.002 < drift(0.01) <= 0.01


def test_bfloat16_is_close_to_float32_and_can_be_declined(encoder, monkeypatch):
    from lexspec.models.encoders.training.student import Student

    monkeypatch.setattr(
        "lexspec.models.encoders.training.student.has_bfloat16", lambda device: True
    )
    texts = ["it is hot", "the sky is not blue"]
    students = (
        Student(replace(QUICK, precision=precision), encoder, TrainingTexts([]))
        for precision in ("float32", "auto")
    )
    exact, quick = (student.old(texts, "").numpy() for student in students)
    np.testing.assert_allclose(exact, unit_vectors(encoder, texts), atol=1e-5)
    assert quick.dtype == np.float32 and 1e-5 < np.abs(quick - exact).max() < 0.02


def test_training_fetches_no_weights_from_the_device(encoder, monkeypatch):
    import torch

    def forbid_fetching(epoch):
        is_over = epoch.number == epoch.total
        monkeypatch.setattr(torch.Tensor, "cpu", fetch if is_over else None)
        rounds.append(epoch.number)

    rounds, fetch = [], torch.Tensor.cpu
    monkeypatch.setattr("lexspec.models.encoders.training.student._STEPS_PER_ROUND", 2)
    QUICK.teach(encoder, LEXICON, None, Supervision(on_epoch=forbid_fetching))
    assert rounds == [1, 2]


def test_a_resumed_run_equals_an_unbroken_one(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("lexspec.models.encoders.training.student._STEPS_PER_ROUND", 2)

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


def test_grouping_texts_by_length_changes_nothing(encoder):
    from lexspec.models.encoders.training.student import Student, length_groups

    texts = [*TEXTS * 20, "a " * 25]
    vectors = Student(QUICK, encoder, TrainingTexts([])).old(texts, "who ")
    np.testing.assert_allclose(vectors, unit_vectors(encoder, texts, "query"), atol=1e-5)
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
