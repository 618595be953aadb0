import json

import numpy as np
import pytest

from lexspec import StaticModel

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

    cli("specialize", "before", "-o", "after")

    before, after = (
        load(str(tmp_path / name)).encode(["cheap", "expensive"]) for name in ("before", "after")
    )
    assert before[0] @ before[1] > 0 > after[0] @ after[1]
    np.testing.assert_allclose(
        np.linalg.norm(after, axis=1), np.linalg.norm(before, axis=1), rtol=1e-4
    )
    assert json.loads((tmp_path / "after.lexspec.json").read_text())["format"] == "static"
