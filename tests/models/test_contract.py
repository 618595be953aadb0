"""Every model, found through its YAML file."""

import numpy as np
import pytest

import lexspec
from lexspec.data import Lexicon, Vectors
from lexspec.models.catalog import model_card, model_names
from lexspec.pipeline.runs.space import check_space, holds

from support import random_lexicon, random_vectors, toy_corpus

QUICK = {"epochs": 2, "dim": 8, "most_steps": 10, "width": 16}
SPECIALIZERS = [name for name in model_names() if model_card(name).specializes]


def quick(name):
    return {key: value for key, value in QUICK.items() if key in model_card(name).defaults}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return lexspec.Corpus([toy_corpus(tmp_path_factory.mktemp("corpus") / "toy.txt")], min_count=2)


@pytest.mark.parametrize("name", [n for n in model_names() if not model_card(n).takes])
def test_contract(name, corpus):
    vectors = random_vectors()
    vectors.matrix[7] = 0
    lexicon = random_lexicon([*vectors.words, "outside"], synonym=50, antonym=20, hypernym=20)
    lexicon = Lexicon(lexicon.words, lexicon.relations, {"category": lexicon.matrix("hypernym")})
    matrix, pairs = vectors.matrix.copy(), {r: m.toarray() for r, m in lexicon.relations.items()}
    trains = model_card(name).trains
    fit, source = (lexspec.train, corpus) if trains else (lexspec.specialize, vectors)

    first, second, plain = (
        fit(source, used, name, seed=3, **quick(name))
        for used in (lexicon, lexicon, lexspec.load_lexicon("none"))
    )

    assert first.words == plain.words == (corpus.tokens.words if trains else vectors.words)
    assert first.matrix.dtype == np.float32
    assert np.isfinite(first.matrix).all() and np.isfinite(plain.matrix).all()
    np.testing.assert_array_equal(first.matrix, second.matrix)
    assert np.array_equal(first.matrix, plain.matrix) == (name in ("none", "cbow", "skip_gram"))
    np.testing.assert_array_equal(vectors.matrix, matrix)
    assert not np.shares_memory(first.matrix, vectors.matrix)
    for relation, before in pairs.items():
        np.testing.assert_array_equal(lexicon.relations[relation].toarray(), before)


@pytest.mark.parametrize("name", SPECIALIZERS)
@pytest.mark.parametrize(("n", "dim"), [(2, 5), (5, 40), (30, 1)])
def test_tiny_inputs(name, n, dim):
    vectors = random_vectors(n, dim)
    result = lexspec.specialize(
        vectors, Lexicon.from_pairs(synonym=[("w0", "w1")]), name, **quick(name)
    )
    assert result.matrix.shape == (n, dim)


@pytest.mark.parametrize("name", model_names())
def test_the_file_holds_valid_ranges_and_tuned_values(name):
    card = model_card(name)
    for context in ["", *card.content.get("task_space", {})]:
        check_space(card.space(context), card.build)
    for tasks in card.content.get("tuned", {}).values():
        for task, folds in tasks.items():
            for values in folds if isinstance(folds, list) else [folds]:
                assert all(holds(card.space(task)[key], value) for key, value in values.items())


@pytest.mark.parametrize("name", sorted(set(SPECIALIZERS) - {"none"}))
def test_each_specializer_improves_simlex(name, starter, wordnet):
    from lexspec.evaluation.benchmarks import named_benchmark

    vectors = starter.restrict(named_benchmark("simlex").words)
    assert lexspec.evaluate(lexspec.specialize(vectors, wordnet, name))[0].value > 47


def test_wrong_use_is_bad_input():
    vectors, lexicon = random_vectors(), Lexicon.from_pairs(synonym=[("/c/en/a", "/c/en/b")])
    with pytest.raises(lexspec.InputError, match=r"/c/en/a.*w0"):
        lexspec.specialize(vectors, lexicon)
    with pytest.raises(lexspec.InputError, match="Did you mean 'beta0'"):
        lexspec.specialize(vectors, lexicon, "hrswe3", bet0=1)
    with pytest.raises(lexspec.InputError, match=r"lexspec\.train"):
        lexspec.specialize(vectors, lexicon, "cbow")
    with pytest.raises(lexspec.InputError, match="twice"):
        Vectors(["a", "a"], np.ones((2, 2)))
