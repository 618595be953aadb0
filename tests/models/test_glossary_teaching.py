"""A short list on both kinds of encoder: exact rules, no harm, and teaching again."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import lexspec
from lexspec import InputError, InputWarning, Lexicon
from lexspec.data import unit_rows
from lexspec.data.encoders import kind_of
from lexspec.data.encoders.glossary_rules import with_rules
from lexspec.data.glossary import Glossary
from lexspec.models.encoders.teach_static import TeachStatic
from lexspec.models.encoders.teach_transformer import TeachTransformer

from tiny_encoders import (
    cosine,
    shrink_embedded_text,
    static_model,
    tokenizer_of,
    transformer_model,
)

model2vec = pytest.importorskip("model2vec")
library = pytest.importorskip("sentence_transformers")
pytestmark = pytest.mark.filterwarnings("ignore::lexspec.data.InputWarning")

KINDS = ["wordpiece", "llama", "unigram", "bytes"]
PAIRS = [
    ("information technology", "IT"),
    ("acute lymphoblastic leukemia", "ALL"),
    ("virtual machine", "VM"),
    ("kubernetes", "k8s"),
    ("device", "machine"),
    ("sewing tool", "sewing machine"),
    ("battery", "cell"),
    ("computed axial tomography", "CAT"),
    ("Caterpillar", "Cat"),
    ("multiple sclerosis", "MS"),
    ("Microsoft", "MS"),
    ("the $1 plan", "C++"),
    ("心肌梗死", "心脏病发作"),
    ("パソコン", "コンピュータ"),
    ("รถยนต์", "รถเก๋ง"),
]
LEXICON = Lexicon.from_pairs(synonym=PAIRS)
GLOSSARY = Glossary.of(LEXICON)
TERMS = [*GLOSSARY.rules, "virtual machine", "Virtual Machines", "MS", "it", "all", "cat", "KVM"]
WORDS = st.sampled_from([*TERMS, "the", "sky", "is", "virtual", "sewing", "他因", "é"])
FRAMES = st.sampled_from(["{}", "{}", "({})", "{},", "{}."])
SENTENCES = st.lists(st.builds(str.format, FRAMES, WORDS), min_size=1, max_size=6).map(" ".join)
JUMBLES = st.lists(WORDS | st.sampled_from(list("  \n.-+#_sー한\u0301")), max_size=8).map("".join)


@pytest.fixture(scope="module")
def encoders(tmp_path_factory):
    made = {kind: static_model(tmp_path_factory.mktemp(kind), kind) for kind in KINDS}
    return made | {"transformer": transformer_model(tmp_path_factory.mktemp("transformer"))}


@pytest.fixture(params=["llama", "transformer"])
def encoder(request, encoders):
    return encoders[request.param]


def teach(encoder, *pairs, antonym=(), keep=None, **settings):
    method = TeachStatic if kind_of(encoder) == "static" else TeachTransformer
    lexicon = Lexicon.from_pairs(synonym=pairs, antonym=antonym)
    return method(**settings).teach(encoder, lexicon, keep)


def assert_alike(encoder, left, right):
    assert cosine(encoder, left, right) > 1 - 1e-6


@pytest.mark.parametrize("kind", [*KINDS, "first"])
def test_rules_give_any_text_the_tokens_of_its_rewrite(kind, encoders):
    from tokenizers import pre_tokenizers

    before = tokenizer_of("unigram" if kind == "first" else kind)
    if kind == "first":  # only the text's first piece gets a space
        before.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
    after = with_rules(replace(encoders["llama"], tokenizer=before), GLOSSARY).tokenizer

    @seed(0)
    @settings(max_examples=60)
    @given(JUMBLES | SENTENCES)
    def check(text):
        assert after.encode(text).ids == before.encode(GLOSSARY.rewrite(text)).ids

    check()
    assert len(after.encode("VM " + "the sky " * 5000).ids) > 10_000


@pytest.mark.parametrize("kind", [*KINDS, "transformer"])
def test_the_saved_model_gives_a_text_the_vector_of_its_rewrite(kind, encoders, tmp_path):
    encoder = encoders[kind]
    taught = teach(encoder, *PAIRS)
    taught.save(tmp_path)
    if kind == "transformer":
        before, after = (library.SentenceTransformer(str(f)) for f in (encoder.folder, tmp_path))
    else:
        before, after = map(model2vec.StaticModel.from_pretrained, (encoder.folder, tmp_path))
        assert len(taught.rows) > len(encoder.rows)
        assert after.median_token_length == before.median_token_length

    @seed(0)
    @settings(max_examples=10, deadline=None)
    @given(st.lists(SENTENCES, min_size=1, max_size=10))
    def check(texts):
        expected = unit_rows(before.encode(list(map(GLOSSARY.rewrite, texts))))
        np.testing.assert_allclose(unit_rows(after.encode(texts)), expected, atol=1e-5)

    check()
    others = [
        "that is all",
        "who is it",
        "multiple sclerosis",
        "Microsoft, MS",
        " he  had\nKVM",
        "",
    ]
    np.testing.assert_array_equal(after.encode(others), before.encode(others))


def test_a_static_model_gets_rules_on_request_or_where_tokens_are_inexact(encoders):
    from tokenizers import pre_tokenizers

    plain = encoders["unigram"]
    tokenizer = tokenizer_of("unigram")
    steps = [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    splitting = replace(plain, tokenizer=tokenizer)
    for taught in (teach(plain, *PAIRS, own_tokens="never"), teach(splitting, *PAIRS)):
        np.testing.assert_array_equal(taught.rows, plain.rows)
        assert_alike(taught, "a (VM), it", "a (virtual machine), it")
    assert len(teach(splitting, *PAIRS, own_tokens="always").rows) > len(plain.rows)


def test_entries_are_added_and_removed_in_a_saved_model(encoder, tmp_path):
    teach(encoder, ("heart attack", "MI"), ("big", "large")).save(tmp_path / "first")
    second = teach(lexspec.load_encoder(tmp_path / "first"), ("car", "auto"), ("big", "Large"))
    second.save(tmp_path / "second")
    second = lexspec.load_encoder(tmp_path / "second")
    assert_alike(second, "MI in a large auto", "heart attack in a big car")

    third = teach(second, remove=["MI", "big"])
    np.testing.assert_array_equal(third.encode(["a large MI"]), encoder.encode(["a large MI"]))
    assert_alike(third, "auto", "car")
    last = teach(third, remove=["auto"])
    assert (
        json.loads(last.tokenizer.to_str())["added_tokens"]
        == json.loads(encoder.tokenizer.to_str())["added_tokens"]
    )
    np.testing.assert_array_equal(last.encode(["auto"]), encoder.encode(["auto"]))
    with pytest.raises(InputError, match="cannot remove 'MI'"):
        teach(third, remove=["MI"])
    with pytest.warns(InputWarning, match="MI is left out: it has several meanings"):
        assert cosine(teach(second, ("blue sky", "MI")), "MI", "blue sky") < 0.999

    (tmp_path / "second" / "lexspec_taught.json").unlink()
    with pytest.raises(InputError, match="holds a glossary, but not"):
        teach(lexspec.load_encoder(tmp_path / "second"), ("hot", "warm"))


def test_a_synonym_in_another_sense_stays_out_until_it_is_listed_again(encoder):
    documents = ["a container image runs", "perl has pod markup", "perl reads pod markup"]
    documents += [f"a report {n} runs" for n in range(5)]
    with pytest.warns(InputWarning, match="pod is left out: it seems not to mean"):
        first = teach(encoder, ("container", "pod"), keep=documents)
    second = teach(first, ("car", "auto"))
    np.testing.assert_array_equal(second.encode(["pod"]), encoder.encode(["pod"]))
    assert_alike(teach(second, ("container", "pod")), "pod", "container")


def test_a_prompt_is_not_rewritten(encoders):
    encoder = encoders["transformer"]
    taught = teach(encoder, ("question", "query"))
    expected = encoder.encode(["query: a question"])
    np.testing.assert_array_equal(taught.encode(["query: a query"]), expected)


def test_listed_pairs_hold_above_the_short_list_and_two_meanings_stay_out(encoder, monkeypatch):
    shrink_embedded_text(monkeypatch)
    quick = {"short_list": 3, "steps": 2, "rule_beyond": 0}
    if kind_of(encoder) == "transformer":
        quick["table_steps"] = 2
    taught = teach(encoder, *PAIRS, ("big", "bigly"), ("big", "large"), **quick)
    assert taught.teaching.trained
    assert_alike(taught, "IT has bigly VMs", "information technology has big virtual machines")
    assert cosine(taught, "multiple sclerosis", "Microsoft") < 0.99
    assert_alike(teach(taught, ("car", "auto")), "a bigly auto", "a big car")
    assert cosine(taught, "large", "big") < 0.999  # an everyday word is left to the training


def test_opposites_part_and_nothing_else_moves(encoder):
    taught = teach(encoder, ("hot", "warm"), antonym=[("warm", "cold")])
    assert cosine(taught, "hot", "cold") < cosine(encoder, "hot", "cold") - 0.02
    assert_alike(taught, "warm", "hot")
    assert cosine(taught, "hot car", "cold car") > cosine(taught, "hot car", "cold sky")
    texts = ["the sky is blue", "he had a car"]
    np.testing.assert_array_equal(taught.encode(texts), encoder.encode(texts))
