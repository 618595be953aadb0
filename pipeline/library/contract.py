"""What every method promises, as checks that a user's own can run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from lexspec.data import Encoder, InputError, Lexicon, Vectors
from lexspec.data.corpus import Corpus
from lexspec.data.encoders import load_encoder
from lexspec.models.catalog import ModelCard, model_card
from lexspec.models.protocols import relations_read
from lexspec.pipeline.jobs.space import check_space, holds
from lexspec.pipeline.library.arguments import checked
from lexspec.pipeline.library.fitting import specialize, train

_WORDS = [f"w{number}" for number in range(60)]
_QUICK = {"epochs": 2, "dim": 8, "most_steps": 10, "width": 16}
_TINY_SHAPES = ((2, 5), (5, 40), (30, 1))


def _require(holding: object, promise: str) -> None:
    if not holding:
        raise AssertionError(f"the method breaks its contract: {promise}")


@checked
def check_method(
    model: str,
    config_dir: str | Path | None = None,
    *,
    encoder: Encoder | None = None,
    **settings: Any,
) -> None:
    """Run the contract tests on toy data, and raise an AssertionError that names what is broken.

    - `model`: the method's name. Its file may be in `config_dir`.
    - `encoder`: for a method that teaches encoders, a small one from `load_encoder`.
    - `settings`: replace the method's own, for instance to make it quick.
    """
    card = model_card(model, config_dir)
    if (card.input_kind == "encoder") != (encoder is not None):
        raise InputError(f"give `encoder` if {model} teaches encoders, and only then")
    _check_file(card)
    quick = {key: value for key, value in _QUICK.items() if key in card.defaults}
    options = {"model": model, "config_dir": config_dir, "seed": 3, **quick, **settings}
    reads_lexicon = bool(relations_read(card.build({**quick, **settings})))
    if encoder is not None:
        _check_teacher(partial(specialize, encoder, **options), encoder)
    elif card.input_kind == "vectors":
        _check_specializer(partial(specialize, **options), reads_lexicon)
    else:
        with TemporaryDirectory() as folder:
            corpus = Corpus([_toy_corpus(Path(folder, "toy.txt"))], min_count=2)
            _check_fit(partial(train, corpus, **options), corpus.tokens.words, reads_lexicon)


def _check_file(card: ModelCard) -> None:
    for context in ["", *card.content.get("task_space", {})]:
        check_space(card.space(context), card.build)
    for tasks in (card.content.get("tuned") or {}).values():
        for task, folds in tasks.items():
            space = card.space(task)
            for values in folds if isinstance(folds, list) else [folds]:
                card.build(values)
                inside = (holds(space[key], v) for key, v in values.items() if space.get(key))
                _require(all(inside), f"the values tuned for {task} lie in the search space")


def _check_specializer(fit: Callable[..., Vectors], reads_lexicon: bool) -> None:
    vectors = Vectors(_WORDS, np.random.default_rng(0).normal(size=(len(_WORDS), 12)))
    vectors.matrix[7] = 0
    matrix = vectors.matrix.copy()

    def unchanging(lexicon: Lexicon) -> Vectors:
        result = fit(vectors, lexicon)
        _require(np.array_equal(vectors.matrix, matrix), "the input vectors stay as they were")
        _require(isinstance(result, Vectors), "it returns Vectors")
        _require(not np.shares_memory(result.matrix, vectors.matrix), "the result is a new array")
        return result

    _check_fit(unchanging, _WORDS, reads_lexicon)
    for count, dim in _TINY_SHAPES:
        tiny = Vectors(_WORDS[:count], np.random.default_rng(0).normal(size=(count, dim)))
        result = fit(tiny, Lexicon.from_pairs(synonym=[("w0", "w1")]))
        _require(result.words == tiny.words, f"it takes {count} words of {dim} dimensions")


def _check_teacher(teach: Callable[[Lexicon], Any], encoder: Encoder) -> None:
    lexicon = Lexicon.from_pairs(
        synonym=[("heart attack", "myocardial infarction"), ("big", "large")],
        antonym=[("cheap", "expensive")],
    )
    texts = [*lexicon.words, "a large car", "the sky is blue"]
    before = encoder.encode(texts).copy()
    taught = teach(lexicon)
    first = taught.encode(texts)
    plain = teach(Lexicon.from_pairs()).encode(texts)
    _require(np.array_equal(encoder.encode(texts), before), "the input encoder stays as it was")
    _require(first.shape == before.shape, "the vectors keep their dimension")
    _require(np.isfinite(first).all() and np.isfinite(plain).all(), "every value is finite")
    _require(np.allclose(teach(lexicon).encode(texts), first), "one seed gives one result")
    _require(not np.allclose(first, plain), "the lexicon changes the result")
    with TemporaryDirectory() as folder:
        taught.save(Path(folder, "taught"))
        loaded = load_encoder(Path(folder, "taught")).encode(texts)
    _require(np.allclose(loaded, first, atol=1e-4), "the saved model gives the same vectors")


def _check_fit(fit: Callable[[Lexicon], Vectors], words: list[str], reads_lexicon: bool) -> None:
    lexicon = _toy_lexicon()
    pairs = {name: matrix.toarray() for name, matrix in lexicon.relations.items()}
    first, second, plain = fit(lexicon), fit(lexicon), fit(Lexicon.from_pairs())
    _require(first.words == plain.words == words, "the same words come back in the same order")
    _require(np.isfinite(first.matrix).all(), "every value is finite")
    _require(np.isfinite(plain.matrix).all(), "a lexicon with no pairs gives finite values")
    _require(np.array_equal(first.matrix, second.matrix), "one seed gives one result")
    _require(
        not reads_lexicon or not np.array_equal(first.matrix, plain.matrix),
        "the lexicon changes the result, unless the method's `reads` is empty",
    )
    kept = (np.array_equal(lexicon.relations[name].toarray(), pairs[name]) for name in pairs)
    _require(all(kept), "the lexicon stays as it was")


def _toy_lexicon() -> Lexicon:
    rng = np.random.default_rng(0)
    words = np.array([*_WORDS, "outside"])
    counts = {"synonym": 50, "antonym": 20, "hypernym": 20, "part_holonym": 10}
    plain = Lexicon.from_pairs(
        **{name: rng.choice(words, (count, 2)).tolist() for name, count in counts.items()}
    )
    return Lexicon(plain.words, plain.relations, {"category": plain.matrix("hypernym")})


def _toy_corpus(path: Path) -> Path:
    """Lines of words from one of four topics, so that there is something to learn."""
    rng = np.random.default_rng(0)
    lines = (4 * rng.integers(10, size=rng.integers(3, 12)) + line % 4 for line in range(400))
    path.write_text("".join(" ".join(_WORDS[word] for word in line) + "\n" for line in lines))
    return path
