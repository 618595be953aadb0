"""Every model, found through its YAML file."""

import re

import numpy as np
import pytest

import lexspec
from lexspec.data import Lexicon, Vectors
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.models.catalog import model_card, model_names

from support import ROOT, random_vectors
from tiny_encoders import shrink_embedded_text, static_model, transformer_model

KINDS = {name: model_card(name).input_kind for name in model_names()}
SPECIALIZERS = [name for name, kind in KINDS.items() if kind == "vectors"]
OTHER_AIMS = {"none", "whiten", "part_lengths", "sense_network"}  # than the similarity of words
LEAST_GAIN = 3


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind != "encoder"])
def test_contract(name):
    lexspec.check_method(name)


@pytest.mark.filterwarnings("ignore::lexspec.InputWarning")
@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind == "encoder"])
def test_contract_of_a_teacher(name, tmp_path, monkeypatch):
    shrink_embedded_text(monkeypatch)
    make = static_model if "static" in model_card(name).takes else transformer_model
    lexspec.check_method(name, encoder=make(tmp_path), steps=2)


@pytest.fixture(scope="module")
def simlex_gain(starter, wordnet):
    """What WordNet adds to a model's own score without pairs, which whitening alone can raise."""
    vectors = starter.restrict(named_benchmark("simlex").words)

    def gain(name):
        fits = (lexspec.specialize(vectors, each, name) for each in (wordnet, Lexicon.from_pairs()))
        scores = [lexspec.evaluate(side)[0].value for side in (*fits, vectors)]
        return scores[0] - max(filter(None, scores[1:]))  # a graph without edges has no score

    return gain


@pytest.mark.parametrize("name", sorted(set(SPECIALIZERS) - OTHER_AIMS))
def test_each_specializer_gains_on_simlex_from_the_lexicon(name, simlex_gain):
    assert simlex_gain(name) > LEAST_GAIN


def test_whitening_alone_does_not_pass_that_check(simlex_gain):
    assert simlex_gain("whiten") < LEAST_GAIN


def test_the_recommended_model_has_the_readmes_score(starter, wordnet):
    row = re.search(r"^\| With WordNet \| ([\d.]+) ", (ROOT / "README.md").read_text(), re.M)
    (score,) = lexspec.evaluate(lexspec.specialize(starter, wordnet), "simlex")
    assert score.value == pytest.approx(float(row[1]), abs=0.1) and score.covered == 995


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
