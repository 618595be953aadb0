import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspec import Lexicon
from lexspec.data import unit_rows
from lexspec.data.encoders.own_tokens import with_own_tokens
from lexspec.models.encoders.concepts import settled
from lexspec.models.encoders.hard_negatives import HardNegatives
from lexspec.models.encoders.needed_rules import needing_rules
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.table_fit import loss_and_gradient
from lexspec.models.encoders.teach_static import TeachStatic
from lexspec.models.kernels.backend import TorchBackend
from lexspec.models.protocols import Supervision

from tiny_encoders import LEXICON, cosine, shrink_embedded_text, static_model, tokenizer_of

model2vec = pytest.importorskip("model2vec")
pytestmark = pytest.mark.filterwarnings("ignore::lexspec.data.InputWarning")

KINDS = ["wordpiece", "llama", "unigram", "bytes"]
QUICK = TeachStatic(steps=60, batch_size=32, most_drift=9)
WITHOUT_TERMS = ["the sky is blue", "MIT has a heart", "bigger, cheaper", " he  had it", ""]


@pytest.fixture(autouse=True)
def little_text(monkeypatch):
    shrink_embedded_text(monkeypatch)


@pytest.mark.parametrize(
    "options",
    [
        *({"kind": kind} for kind in KINDS),
        {"dtype": np.float16},
        {"dtype": np.int8},
        {"weighted": True},
    ],
    ids=str,
)
def test_model2vec_finds_the_terms_taught_and_other_texts_untouched(options, tmp_path):
    encoder = static_model(tmp_path / "before", **options)
    rows = encoder.rows.copy()
    taught = QUICK.teach(encoder, LEXICON)
    taught.save(tmp_path / "after")

    load = model2vec.StaticModel.from_pretrained
    before, after = load(tmp_path / "before"), load(tmp_path / "after")
    np.testing.assert_array_equal(before.encode(WITHOUT_TERMS), after.encode(WITHOUT_TERMS))
    texts = ["he had (MI), he had", "he had (Myocardial infarction), he had"]
    assert cosine(after, *texts) > 0.995 > cosine(before, *texts)
    assert cosine(after, "MI", "heart attack") > 0.99 > cosine(before, "MI", "heart attack")
    assert cosine(after, "cheap", "expensive") < 0.1
    for ours, theirs in ((encoder, before), (taught, after)):
        np.testing.assert_allclose(ours.encode(texts), theirs.encode(texts), atol=1e-3)
    np.testing.assert_array_equal(encoder.rows, rows)


@pytest.mark.parametrize("kind", KINDS)
def test_a_text_without_a_term_is_tokenized_as_before(kind):
    before = tokenizer_of(kind)
    after, ids = with_own_tokens(before, ["car", "heart attack", "WHO"])
    assert min(ids) == before.get_vocab_size()
    parts = ["cars", "scar", "heart", "attacks", "who", " ", "  ", ",", "\n", "é", "a"]

    @given(st.lists(st.sampled_from(parts), max_size=8).map("".join))
    def check(text):
        assert after.encode(text).ids == before.encode(text).ids

    check()
    assert set(ids) <= set(after.encode("a car, a (heart attack) WHO").ids)


def test_a_term_keeps_its_token_however_it_is_spelled_again():
    first, ids = with_own_tokens(tokenizer_of("wordpiece"), ["blue sky"])
    second, again = with_own_tokens(first, ["Blue Sky"])
    assert again == ids and second.get_vocab_size() == first.get_vocab_size()


def test_a_short_thesaurus_trains_only_its_own_tokens(tmp_path):
    encoder = static_model(tmp_path)
    taught = QUICK.teach(encoder, Lexicon.from_pairs(similar=[("big", "large")]))
    assert cosine(taught, "big", "large") > 0.99 > cosine(encoder, "big", "large")
    np.testing.assert_array_equal(taught.encode(WITHOUT_TERMS), encoder.encode(WITHOUT_TERMS))


def test_a_long_list_reaches_unlisted_terms_and_keeps_the_fast_tokenizer(tmp_path):
    encoder = static_model(tmp_path, "wordpiece")
    pairs = [(f"high {word}", f"big {word}") for word in ("car", "sky", "heart", "blood")]
    lexicon = Lexicon.from_pairs(similar=pairs)  # which prefers no term, and so gives no rule
    method = replace(QUICK, short_list=0)
    taught = method.teach(encoder, lexicon)
    unlisted = ("high pressure", "big pressure")
    assert cosine(taught, *unlisted) > cosine(encoder, *unlisted) + 0.05
    assert len(taught.rows) == len(encoder.rows)
    assert len(replace(method, own_tokens="always").teach(encoder, lexicon).rows) > len(taught.rows)
    np.testing.assert_array_equal(method.teach(encoder, lexicon).rows, taught.rows)
    assert not np.array_equal(replace(method, seed=1).teach(encoder, lexicon).rows, taught.rows)

    documents = ["the high sky is blue"]
    kept = replace(method, keep_weight=100)
    held, loose = (
        kept.teach(encoder, lexicon, keep).encode(documents)[0] for keep in (documents, None)
    )
    assert held @ encoder.encode(documents)[0] > loose @ encoder.encode(documents)[0]


def test_tensors_learn_what_arrays_do_and_resume(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    encoder = static_model(tmp_path, "wordpiece")
    # The keeping loss starts at its minimum, where its gradient is each library's own rounding.
    method = replace(QUICK, short_list=0, steps=4, keep_weight=0)
    expected = method.teach(encoder, LEXICON).rows
    assert np.abs(expected[: len(encoder.rows)] - encoder.rows).max() > 0.1
    monkeypatch.setattr("lexspec.models.encoders.table_fit.backend_for", TorchBackend)
    monkeypatch.setattr("lexspec.models.encoders.teach_static._STEPS_PER_ROUND", 2)

    def stop(epoch):
        raise KeyboardInterrupt

    saving = Supervision(checkpoint=tmp_path / "checkpoint.npz", checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        method.teach(encoder, LEXICON, None, replace(saving, on_epoch=stop))
    np.testing.assert_allclose(
        method.teach(encoder, LEXICON, None, saving).rows, expected, atol=1e-3
    )


def test_a_glossarys_hard_negatives_are_near_terms_of_other_entries():
    pairs = [(f"{group}{n} x", f"{group}{n} y") for group in "ab" for n in range(6)]
    sampler = PairSampler.of(Lexicon.from_pairs(synonym=pairs))
    groups = np.array([term[0] == "a" for term in sampler.terms])
    negatives = HardNegatives(
        sampler, 0.5, lambda terms: np.eye(2, dtype=np.float32)[1 * groups[terms]]
    )
    assert (groups[negatives.table] == groups[:, None]).all()
    assert (sampler.concepts[negatives.table] != sampler.concepts[:, None]).all()
    left, right = sampler.concepts[negatives.draw(np.random.default_rng(0), 8)].T
    assert len(left) > 4 and (left == right).all()


def test_a_concept_gathers_at_the_term_that_longer_ones_hold():
    pairs = [("aa bb", "cc dd"), ("aa bb type 1", "ee ff"), ("aa bb type 2", "gg hh")]
    sampler = PairSampler.of(Lexicon.from_pairs(synonym=pairs))
    gathered = settled(sampler, np.eye(6, dtype=np.float32), 0.001)
    held, other = map(sampler.terms.index, pairs[0])
    np.testing.assert_allclose(gathered[other, [held, other]], [0.75, 0.25], atol=0.01)


def test_the_gradient_is_the_losss():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(2 * 4 + 2 * 3 + 2, 5)) + 0.5
    contenders = 1 - np.eye(4, k=1)
    rest = (unit_rows(rng.normal(size=(2, 5))), contenders, 3)
    direction = rng.normal(size=vectors.shape)
    up, down, (_, gradient) = (
        loss_and_gradient(QUICK, vectors + step * direction, *rest) for step in (1e-6, -1e-6, 0)
    )
    assert (up[0] - down[0]) / 2e-6 == pytest.approx((gradient * direction).sum(), rel=1e-5)


def test_from_a_glossary_to_the_documents_that_changed(cli):
    static_model(Path("model"))
    Path("terms.csv").write_text("term,synonym\nheart attack,MI\nblue sky,a <b>sky\n")
    texts = ["the car is hot", "he had an MI", "MIT"]
    Path("docs.jsonl").write_text(
        "".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts))
    )
    flags = ("--synonyms", "terms.csv", "--keep", "docs.jsonl", "--report", "page.html", "--json")
    summary = cli("specialize", "model", "-o", "out", *flags)
    assert summary["drift"]["unchanged"] == summary["drift"]["top_ten_kept"] == 100
    assert "&lt;b&gt;sky" in Path("page.html").read_text()
    assert cli("changed", "model", "out", "docs.jsonl").out == "d1\n"
    assert cli("changed", "model", "out", "docs.jsonl", "--below", "-1").out == ""

    cli("specialize", "model", "-o", "model", "--synonyms", "terms.csv")
    assert cli("changed", "model", "out", "docs.jsonl", "--json")["changed"] == []


def test_a_rule_backs_up_only_what_training_missed_and_what_has_one_meaning():
    entries = {
        "lecturer": ["tutor x", "teacher", "zz", "docent", "reader x"],
        "virtual machine": ["VM", "tutor x"],
        "docent": ["guide x", "k8s", "Quill", "心梗", "guidex"],
        **{f"zz {n}": [f"name {n}"] for n in range(3)},
    }
    pairs = [(synonym, term) for term, synonyms in entries.items() for synonym in synonyms]
    vectors = dict(zip(entries, np.eye(len(entries)), strict=True))
    vectors |= {synonym: vectors[term] for synonym, term in pairs if synonym not in entries}
    vectors |= dict.fromkeys(["tutor x", "teacher", "zz", "reader x"], vectors["zz 0"])
    vectors["name 1"] = vectors["zz 1"] + 0.9 * vectors["zz 2"]
    pairs.append(("reader x", "teacher"))  # two synonyms of one term
    trained = SimpleNamespace(encode=lambda texts: np.array([vectors[text] for text in texts]))
    ruled = ["reader x", "VM", "k8s", "Quill", "心梗"]
    assert [s for s, _ in needing_rules(trained, pairs, 0.5)] == ruled
    assert [s for s, _ in needing_rules(trained, pairs, 0.2)] == [*ruled, "name 1"]


def test_a_long_glossarys_words_read_alike_in_any_case(tmp_path):
    encoder = static_model(tmp_path)
    taught = replace(QUICK, short_list=0, most_drift=9).teach(encoder, LEXICON)
    for form in ("a Heart", "a HEART"):
        assert cosine(taught, form, "a heart") > 0.999 > cosine(encoder, form, "a heart")
