import json
import shutil

import numpy as np
import pytest
from snapshots import changes

from lexspec import InputError, MissingDataError, StaticModel, Vectors, load_vectors

model2vec = pytest.importorskip("model2vec")

WORDS = ["a", "cheap", "expensive", "inexpensive", "big"]


def tokenizer_of(kind):
    from tokenizers import Tokenizer, models, pre_tokenizers

    if kind == "wordpiece":
        vocabulary = {token: row for row, token in enumerate(["[UNK]", *WORDS, "##er"])}
        tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    else:
        pieces = ["[UNK]", *(f"▁{word}" for word in WORDS), "cheap"]
        tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 0))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return tokenizer


@pytest.mark.parametrize(
    ("library", "kind"),
    [("model2vec", "wordpiece"), ("model2vec", "unigram"), ("sentence_transformers", "wordpiece")],
)
def test_the_library_loads_the_specialized_model(library, kind, tmp_path, cli):
    table = np.random.default_rng(0).normal(size=(7, 8)).astype(np.float32) + 1
    if library == "model2vec":
        model2vec.StaticModel(table, tokenizer_of(kind)).save_pretrained(tmp_path / "before")
        load = model2vec.StaticModel.from_pretrained
    else:
        load = pytest.importorskip(library).SentenceTransformer
        from sentence_transformers.sentence_transformer.modules import StaticEmbedding

        load(modules=[StaticEmbedding(tokenizer_of(kind), table)]).save(
            str(tmp_path / "before"), create_model_card=False
        )
    assert StaticModel.load(tmp_path / "before").vectors.words[1:6] == WORDS

    cli("specialize", "before", "-o", "after", "model=diffusion_plus")

    before, after = (
        load(str(tmp_path / name)).encode(["cheap", "expensive"]) for name in ("before", "after")
    )
    assert before[0] @ before[1] > 0 > after[0] @ after[1]
    np.testing.assert_allclose(
        np.linalg.norm(after, axis=1), np.linalg.norm(before, axis=1), rtol=1e-4
    )
    assert json.loads((tmp_path / "after.lexspec.json").read_text())["format"] == "static"


def random_table(seed=0):
    return np.random.default_rng(seed).normal(size=(7, 8)).astype(np.float32) + 1


@pytest.fixture
def model(tmp_path):
    folder = tmp_path / "model"
    model2vec.StaticModel(random_table(), tokenizer_of("wordpiece")).save_pretrained(folder)
    return folder


@pytest.fixture
def by_words(tmp_path):
    """Arguments for a quick method for words, which rewrites only the table."""
    (tmp_path / "listed").write_text("cheap inexpensive\n")
    return ["--synonyms", tmp_path / "listed", "model=diffusion_plus"]


def add_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


@pytest.mark.parametrize("target", [".", "models", "models/other", "model/onnx"])
def test_a_folder_with_other_files_is_refused(model, tmp_path, cli, by_words, target):
    shutil.copytree(model, tmp_path / "models" / "other")
    add_files(tmp_path, ".git/HEAD", "model/onnx/model.onnx")
    with changes(tmp_path) as changed:
        error = cli("specialize", "model", "-o", target, *by_words, status=1).err
    assert "holds other files" in error and "pairs" not in error
    assert not changed


@pytest.mark.parametrize("inside", [False, True])
def test_in_place_only_the_table_changes(model, tmp_path, cli, by_words, monkeypatch, inside):
    add_files(model, ".git/HEAD", "onnx/model.onnx", "notes.txt")
    monkeypatch.chdir(model if inside else tmp_path)
    name = "." if inside else "model"
    with changes(tmp_path) as changed:
        error = cli("specialize", name, "-o", name, *by_words).err
    assert changed == {"model/model.safetensors", "model.lexspec.json"}
    assert "old weights, so export again: onnx" in error


def test_an_earlier_output_keeps_the_files_that_others_put_there(model, tmp_path, cli, by_words):
    add_files(model, "only-first/notes.txt", "onnx/model.onnx")
    cli("specialize", "model", "-o", "out", *by_words)
    assert not (tmp_path / "out/onnx").exists()
    shutil.rmtree(model / "only-first")
    add_files(tmp_path / "out", ".git/HEAD", "notes.txt", "README.md")
    with changes(tmp_path / "out") as changed:
        cli("specialize", "model", "-o", "out", *by_words[:2], "model=retrofit")
    ours = {".lexspec-files.json", "model.safetensors", "only-first/notes.txt"}
    assert changed == {*ours, "README.md", "README.md.kept"}
    assert (tmp_path / "out/README.md.kept").read_text() == "mine"


def test_an_output_of_the_first_release_is_an_earlier_output(model, tmp_path, cli, by_words):
    shutil.copytree(model, tmp_path / "out")
    (tmp_path / "out.lexspec.json").write_text('{"version": 1, "format": "static"}')
    with changes(tmp_path / "out") as changed:
        cli("specialize", "model", "-o", "out", *by_words)
    assert changed == {".lexspec-files.json", "model.safetensors"}


def test_the_library_spares_other_files_too(model, tmp_path):
    loaded = StaticModel.load(model)
    add_files(tmp_path, "mine/README.md")
    with changes(tmp_path) as changed:
        with pytest.raises(InputError, match="holds other files"):
            loaded.save(loaded.vectors, tmp_path / "mine")
        loaded.save(Vectors(loaded.vectors.words, random_table(1)), model)
    assert changed == {"model/model.safetensors"}
    loaded.save(loaded.vectors, tmp_path / "new" / "nested")


def test_weights_get_ordinary_permissions(model, tmp_path, cli, by_words):
    cli("specialize", "model", "-o", "out-1.0", *by_words)
    cli("specialize", "model", "-o", "out.safetensors", *by_words)
    names = ("out-1.0/model.safetensors", "out.safetensors", "out-1.0.lexspec.json")
    assert len({(tmp_path / name).stat().st_mode for name in names}) == 1


@pytest.mark.parametrize("second", ["dense", "pickled dense", "router"])
def test_every_module_survives(second, tmp_path, cli, by_words):
    library = pytest.importorskip("sentence_transformers")
    from sentence_transformers.sentence_transformer.modules import Dense, Router, StaticEmbedding

    query, document = (StaticEmbedding(tokenizer_of("wordpiece"), random_table()) for _ in "qd")
    routed = second == "router"
    modules = [Router.for_query_document([query], [document])] if routed else [query, Dense(8, 4)]
    library.SentenceTransformer(modules=modules).save(
        str(tmp_path / "before"), create_model_card=False
    )
    if second == "pickled dense":
        (tmp_path / "before/1_Dense/model.safetensors").unlink()
        modules[1].save(str(tmp_path / "before/1_Dense"), safe_serialization=False)

    cli("specialize", "before", "-o", "after", *by_words)

    before, after = (library.SentenceTransformer(str(tmp_path / n)) for n in ("before", "after"))
    assert not np.allclose(after.encode_query(WORDS), before.encode_query(WORDS))
    np.testing.assert_allclose(after.encode_query(WORDS), after.encode_document(WORDS), atol=1e-5)
    assert routed or after[1].linear.weight.equal(before[1].linear.weight)

    cli("specialize", "before", "-o", "exact", *by_words[:2])
    exact = library.SentenceTransformer(str(tmp_path / "exact"))
    for encode in ("encode_query", "encode_document"):
        expected = getattr(before, encode)(["cheap", "big"])
        np.testing.assert_array_equal(getattr(exact, encode)(["inexpensive", "big"]), expected)


@pytest.mark.parametrize("kind", ["float16", "int8"])
@pytest.mark.parametrize("shared", [False, True])
def test_a_quantized_models_config_stays_true(kind, shared, tmp_path, cli):
    table = (random_table() * 30).astype(kind)
    mapping = np.array([0, 0, 1, 1, 2, 3, 3]) if shared else None
    model2vec.StaticModel(
        table[:4] if shared else table, tokenizer_of("wordpiece"), token_mapping=mapping
    ).save_pretrained(tmp_path / "before")
    (tmp_path / "pairs").write_text("cheap inexpensive\n")
    cli("specialize", "before", "-o", "after", "--synonyms", "pairs", "model=retrofit")

    config = json.loads((tmp_path / "after/config.json").read_text())
    after = model2vec.StaticModel.from_pretrained(tmp_path / "after")
    assert config["embedding_dtype"] == after.embedding.dtype.name == kind
    assert config.get("vocabulary_quantization") == (len(after.embedding) if shared else None)
    assert len(after.embedding) == (5 if shared else 7)  # only `cheap` left its row's other token
    old = load_vectors(tmp_path / "before")
    np.testing.assert_allclose(after.encode(["expensive", "big"]), [old["expensive"], old["big"]])
    assert not np.allclose(after.encode("cheap"), old["cheap"])


def test_the_hub_takes_a_revision_and_honors_offline(model, tmp_path, cli, by_words, monkeypatch):
    import huggingface_hub

    commit, real = "a" * 40, huggingface_hub.snapshot_download
    cached = tmp_path / "hub" / "models--owner--name"
    shutil.copytree(model, cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs" / "v1").write_text(commit)

    def only_local(*arguments, local_files_only, **options):
        if not local_files_only:
            pytest.fail("went online")
        return real(*arguments, local_files_only=True, cache_dir=tmp_path / "hub", **options)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", only_local)
    for revision in ("v1", commit):
        cli("specialize", f"hf:owner/name@{revision}", "-o", "out", *by_words)
        assert json.loads((tmp_path / "out.lexspec.json").read_text())["hub_commit"] == commit
    with pytest.raises(MissingDataError, match="LEXSPEC_OFFLINE"):
        load_vectors("hf:owner/name@v2")
    with pytest.raises(InputError, match="expected hf:"):
        load_vectors("hf:owner/name@")
