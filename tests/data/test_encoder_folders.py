"""A taught model's folder is the input's, changed only where needed."""

import json
import shutil

import numpy as np
import pytest

from lexspec import InputError, changed, load_encoder
from lexspec.data.storage.folders import files_in
from lexspec.evaluation.texts.search import search

from tiny_encoders import WORDS, cosine, static_model, tokenizer_of, transformer_model

library = pytest.importorskip("sentence_transformers")
modules = pytest.importorskip("sentence_transformers.sentence_transformer.modules")
TEXTS = ["he had a MI", "he had a mi", "The sky"]
REWRITTEN = ["he had a heart attack", *TEXTS[1:]]
NOTES = {"README.md": "# Mine", "LICENSE": "MIT", "onnx/model.onnx": "graph", "model.gguf": "all"}


def with_rule(tokenizer):
    from tokenizers import Regex, normalizers

    rule = normalizers.Replace(Regex(r"\bMI\b"), "heart attack")
    tokenizer.normalizer = normalizers.Sequence([rule, tokenizer.normalizer])
    return tokenizer


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def differing(source, output):
    """The files that are new, changed or gone."""
    old, new = ({n: (at / n).read_bytes() for n in files_in(at)} for at in (source, output))
    return {name for name in old | new if old.get(name) != new.get(name) and name[0] != "."}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = transformer_model(tmp_path_factory.mktemp("original")).folder
    (folder / "onnx").mkdir()
    shutil.copy(folder / "tokenizer.json", folder / "onnx")
    for name, text in NOTES.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def source(original, tmp_path):
    return shutil.copytree(original, tmp_path / "source")


def test_a_new_tokenizer_changes_only_its_own_files(source, tmp_path):
    from tokenizers import Tokenizer

    base = load_encoder(source)
    before = base.encode(TEXTS)
    taught = base.with_tokenizer(with_rule).with_record({"entries": ["MI"]}, "One entry.")
    assert next(taught.model.parameters()) is next(base.model.parameters())
    assert np.array_equal(base.encode(TEXTS), before)
    taught.save(tmp_path / "out")
    tokenizers = {f"{at}tokenizer{end}.json" for at in ("", "onnx/") for end in ("", "_config")}
    added = {"LEXSPEC.md", "lexspec_taught.json"}
    assert differing(source, tmp_path / "out") == {*tokenizers, *added, "model.gguf"}
    assert "One entry.\n\nNothing was trained" in (tmp_path / "out/LEXSPEC.md").read_text()
    loaded = load_encoder(tmp_path / "out")
    assert loaded.teaching.record == {"entries": ["MI"]}
    assert np.array_equal(loaded.encode(TEXTS), base.encode(REWRITTEN))
    plain = Tokenizer.from_file(str(tmp_path / "out/onnx/tokenizer.json"))
    assert "attack" in plain.encode("MI").tokens
    assert plain.truncation == Tokenizer.from_file(str(source / "tokenizer.json")).truncation


def test_new_weights_leave_the_exports_behind(source, tmp_path):
    base = load_encoder(source)
    next(base.model.parameters()).data[5:] += 0.3
    taught = base.with_weights(base.model)
    taught.save(tmp_path / "out")
    gone = {"onnx/model.onnx", "onnx/tokenizer.json", "model.gguf"}
    written = {"model.safetensors", "LEXSPEC.md", "lexspec_taught.json"}
    assert differing(source, tmp_path / "out") == gone | written
    assert np.array_equal(load_encoder(tmp_path / "out").encode(TEXTS), taught.encode(TEXTS))


def test_a_model_that_lowercases_first_still_sees_capitals(source, tmp_path):
    edit(source / "sentence_bert_config.json", do_lower_case=True)
    base = load_encoder(source)
    base.with_tokenizer(with_rule).save(tmp_path / "out")
    assert np.array_equal(load_encoder(tmp_path / "out").encode(TEXTS), base.encode(REWRITTEN))


def test_saving_outlasts_a_change_to_the_source(source, tmp_path):
    base = load_encoder(source)
    taught = base.with_tokenizer(with_rule).with_record({"entries": []}, "")
    taught.save(source)
    base.save(tmp_path / "base")
    shutil.rmtree(source)
    taught.save(tmp_path / "taught")
    for name, texts in (("base", TEXTS), ("taught", REWRITTEN)):
        assert np.array_equal(load_encoder(tmp_path / name).encode(TEXTS), base.encode(texts))
    assert not load_encoder(tmp_path / "base").teaching.record


def test_a_static_model_keeps_its_record_and_can_drop_tokens(tmp_path):
    base = static_model(tmp_path / "base", weighted=True)
    longer = base.with_tokenizer(lambda copy: copy.add_tokens(["MI"]) and copy)
    longer = longer.with_matrix(np.vstack([base.matrix, base.matrix[:1]]))
    longer.with_record({"entries": ["MI"]}, "One entry.").save(tmp_path / "out")
    loaded = load_encoder(tmp_path / "out")
    assert (loaded.teaching.record, loaded.teaching.trained) == ({"entries": ["MI"]}, False)
    shorter = loaded.with_matrix(base.matrix, base.tokenizer)
    assert np.array_equal(shorter.encode(TEXTS), base.encode(TEXTS))
    edit(tmp_path / "out/lexspec_taught.json", version=2)
    with pytest.raises(InputError, match="format version 2"):
        load_encoder(tmp_path / "out")


def test_a_quantized_static_model_stays_small(tmp_path):
    base = static_model(tmp_path / "base", dtype=np.int8)
    base.save(tmp_path / "same")
    assert not differing(tmp_path / "base", tmp_path / "same")


@pytest.mark.parametrize("similarity", ["cosine", "dot", "euclidean", "manhattan"])
@pytest.mark.parametrize("kind", ["transformer", "static"])
def test_prompts_width_and_similarity_are_the_librarys(kind, similarity, source, tmp_path):
    if kind == "static":
        source = tmp_path / "static"
        table = modules.StaticEmbedding(tokenizer_of("wordpiece"), embedding_dim=24)
        library.SentenceTransformer(modules=[table]).save(str(source), create_model_card=False)
    edit(
        source / "config_sentence_transformers.json",
        prompts={"query": "who ", "passage": "it "},
        default_prompt_name="query",
        truncate_dim=8,
        similarity_fn_name=similarity,
    )
    ours, theirs = load_encoder(source), library.SentenceTransformer(str(source))
    np.testing.assert_allclose(ours.encode(TEXTS), theirs.encode(TEXTS), atol=1e-5)
    expected = theirs.similarity(theirs.encode_query(TEXTS), theirs.encode_document(WORDS))
    scores = search(ours, TEXTS, WORDS, 5)[1]
    np.testing.assert_allclose(scores, expected.topk(5).values, atol=1e-4)


def test_each_route_gets_the_rules(source, tmp_path):
    query = modules.StaticEmbedding(tokenizer_of("wordpiece"), embedding_dim=24)
    document = list(library.SentenceTransformer(str(source)))
    router = modules.Router.for_query_document([query], document, None, allow_empty_key=False)
    routed = str(tmp_path / "routed")
    library.SentenceTransformer(modules=[router]).save(routed, create_model_card=False)
    base = load_encoder(routed)
    assert np.array_equal(base.encode(TEXTS), base.encode_as(TEXTS, "document"))
    base.with_tokenizer(with_rule).save(tmp_path / "out")
    loaded = library.SentenceTransformer(str(tmp_path / "out"))
    for role, encode in (("query", loaded.encode_query), ("document", loaded.encode_document)):
        np.testing.assert_allclose(encode(TEXTS), base.encode_as(REWRITTEN, role), atol=1e-6)
    assert changed(base, load_encoder(tmp_path / "out"), TEXTS) == [0]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("config_sentence_transformers.json", {"model_type": "CrossEncoder"}, "a cross-encoder"),
        ("config_sentence_transformers.json", {"model_type": "SparseEncoder"}, "a sparse encoder"),
        ("config.json", {"architectures": ["BertForSequenceClassification"]}, "a cross-encoder"),
        ("config.json", {"auto_map": {"AutoModel": "own.Model"}}, "auto_map in config.json"),
        ("tokenizer_config.json", {"auto_map": {"AutoTokenizer": ["own.Own"]}}, "code of its own"),
    ],
)
def test_other_kinds_of_model_are_refused(name, settings, cause, source):
    edit(source / name, **settings)
    if "architectures" in settings:
        (source / "modules.json").unlink()
    with pytest.raises(InputError, match=f"{cause}.*lexspec rewrite"):
        load_encoder(source)


def test_changed_asks_only_the_tokenizers_if_the_weights_agree(source, tmp_path, cli, monkeypatch):
    base = load_encoder(source)
    base.with_tokenizer(with_rule).save(tmp_path / "out")
    (tmp_path / "docs.txt").write_text("\n".join(TEXTS))
    (listed,) = cli("changed", source, "out", "docs.txt", "--json")["changed"]
    assert listed == {"id": "1", "cosine": pytest.approx(cosine(base, TEXTS[0], REWRITTEN[0]))}
    taught = load_encoder(tmp_path / "out")
    assert changed(base, taught, TEXTS, below=listed["cosine"] - 0.001) == []
    with monkeypatch.context() as patched:
        patched.delattr(type(base), "encode_as")
        assert cli("changed", source, "out", "docs.txt").out == "1\n"
        assert changed(base, taught, tmp_path / "docs.txt") == ["1"]
    edit(tmp_path / "out/1_Pooling/config.json", pooling_mode="max")
    assert changed(base, load_encoder(tmp_path / "out"), TEXTS) == [0, 1, 2]
    next(taught.model.parameters()).data[5:, 0] += 1
    assert changed(base, taught, TEXTS) == [0, 1, 2]
