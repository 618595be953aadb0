"""Static models and a transformer that are small enough to train in a test."""

import string

import numpy as np

from lexspec import Lexicon
from lexspec.data.encoders import load_encoder

_WORDS = """a the is was not it he has had who of in to and heart attack blood pressure high low
cheap expensive inexpensive big large small hot cold car sky blue"""
WORDS = _WORDS.split()
LEXICON = Lexicon.from_pairs(
    synonym=[("heart attack", "MI"), ("heart attack", "myocardial infarction"), ("big", "large")],
    antonym=[("cheap", "expensive"), ("big", "small")],
)


def tokenizer_of(kind):
    """Laid out as BERT's (`wordpiece`), Llama 2's (`llama`), T5's (`unigram`) or GPT-2's."""
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

    if kind == "wordpiece":
        letters = [*string.ascii_lowercase, *".,()'"]
        tokens = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters]
        tokens = dict.fromkeys(tokens + [f"##{letter}" for letter in letters])
        tokenizer = Tokenizer(models.WordPiece({token: row for row, token in enumerate(tokens)}))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        return tokenizer
    letters = list(string.ascii_letters + ".,()'")
    if kind == "unigram":
        pieces = ["<unk>", "▁", *(f"▁{word}" for word in WORDS), *letters]
        tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 0))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        return tokenizer
    tokenizer = Tokenizer(models.BPE())
    if kind == "llama":
        steps = [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
        tokenizer.normalizer = normalizers.Sequence(steps)
    else:
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    trainer = trainers.BpeTrainer(vocab_size=160, initial_alphabet=letters, show_progress=False)
    tokenizer.train_from_iterator(WORDS, trainer)
    return tokenizer


def static_model(folder, kind="llama", dtype=np.float32, **options):
    from model2vec import StaticModel

    tokenizer = tokenizer_of(kind)
    table = np.random.default_rng(0).normal(size=(tokenizer.get_vocab_size(), 24)) + 0.5
    table = (20 * table if dtype == np.int8 else table).astype(dtype)
    if options.pop("weighted", False):
        rng = np.random.default_rng(1)
        options["weights"] = rng.uniform(0.5, 2, len(table)).astype(np.float32)
        options["token_mapping"] = rng.permutation(len(table))
    StaticModel(table, tokenizer, normalize=True, **options).save_pretrained(folder)
    return load_encoder(folder)


def transformer_model(folder, pooling="mean", **options):
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
    from transformers import BertConfig, BertModel, BertTokenizer

    vocabulary = tokenizer_of("wordpiece").get_vocab()
    sizes = {"hidden_size": 24, "intermediate_size": 48, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(vocabulary), num_hidden_layers=3, initializer_range=0.1, **sizes
    )
    torch.manual_seed(0)
    network = BertModel(config)
    network.get_input_embeddings().weight.data *= 10  # or all texts would look alike
    network.get_input_embeddings().weight.data[:5] = 0  # the special tokens
    network.save_pretrained(folder / "bert")
    BertTokenizer(vocab=vocabulary).save_pretrained(folder / "bert")
    modules = [Transformer(str(folder / "bert"), max_seq_length=32), Pooling(24, pooling)]
    model = SentenceTransformer(modules=modules, device="cpu", **options)
    model.save(str(folder / "model"), create_model_card=False)
    return load_encoder(folder / "model")


def cosine(encoder, left, right):
    a, b = np.asarray(encoder.encode([left, right]), float)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def shrink_embedded_text(monkeypatch):
    """Training on a few hundred of its sentences takes a fraction of the time."""
    from lexspec.data.encoders import texts
    from lexspec.data.starter import starter_text
    from lexspec.models.encoders import teach_static
    from lexspec.models.encoders.training import texts as training_texts

    texts.word_counts()  # cached for every later test, so it must count the whole text
    few = tuple(part[::100] for part in starter_text())
    for module in (texts, training_texts, teach_static):
        monkeypatch.setattr(module, "starter_text", lambda: few)
    monkeypatch.setattr(teach_static, "_KEPT_TEXTS", 200)
    monkeypatch.setattr("lexspec.models.encoders.training.token_table._KEPT_TEXTS", 200)
