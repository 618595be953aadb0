"""Every model, found through its YAML file."""

import numpy as np
import pytest

import lexspec
from lexspec.data import Lexicon, Vectors
from lexspec.models.catalog import model_card, model_names

from support import random_vectors

SPECIALIZERS = [name for name in model_names() if model_card(name).specializes]
OTHER_AIMS = {"none", "whiten", "part_lengths", "sense_network"}  # than the similarity of words


@pytest.mark.parametrize("name", [name for name in model_names() if not model_card(name).takes])
def test_contract(name):
    lexspec.check_method(name)


@pytest.mark.parametrize("name", sorted(set(SPECIALIZERS) - OTHER_AIMS))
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
