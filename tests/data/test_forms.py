"""Inflected and case forms."""

import pytest

from lexspec.data import InputError
from lexspec.data.lexicons.forms import forms_among, language_of, lemmas, sharing_a_lemma


def test_forms_find_their_word():
    words = ["buy", "sneakers", "meet", "meeting"]
    owners = {
        **{"buy": 0, "bought": 0, "Buying": 0, "BUYS": 0, "sneaker": 1, "Sneakers": 1},
        **{"met": 2, "meeting": 3, "meetings": 3, "buyer": -1, "buy_in": -1, "": -1},
    }
    assert forms_among(list(owners), words).tolist() == list(owners.values())


def test_other_languages():
    vocabulary = ["maison", "maisons", "chevaux", "toujours", "pensait"]
    assert language_of(vocabulary) == "fr"
    assert forms_among(vocabulary, ["cheval", "maison"], "fr").tolist() == [1, 1, 0, -1, -1]
    assert language_of(["w0", "w1"]) == language_of([]) == language_of(["cats", "ran"]) == "en"
    with pytest.raises(InputError, match="language"):
        lemmas(["a"], "english")


def test_strict_disjointness_catches_every_form():
    words = ["Cat", "cats", "catalog", "ran", "runner", "meetings", "mouse", "dog"]
    found = sharing_a_lemma(words, ["cat", "run", "meet", "mice"])
    assert [words[row] for row in found] == ["Cat", "cats", "ran", "meetings", "mouse"]
