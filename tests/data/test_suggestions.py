from pathlib import Path

import numpy as np
import pytest

from lexspec import Lexicon, Vectors, save_vectors
from lexspec.data.derived.lengths import keep_lengths
from lexspec.data.neighbors.suggestions import Suggester

from support import cosines, random_lexicon, random_vectors

NOISE = ["...", "-", "_", "½", "##ing", "un@@", "[CLS]", "</s>", "<piece 7: er>"]
NEAR_CARS = ["Car", "car", *NOISE, "autos", "auto", "Vehicles", "vehicle", "truck", "route_66"]


@pytest.fixture
def cars():
    """Each word is a little farther from the first than the one before."""
    angles = 0.05 * np.arange(len(NEAR_CARS) + 1)
    return Vectors(["cars", *NEAR_CARS], np.column_stack([np.cos(angles), np.sin(angles)]))


def suggested(suggester, word, count=10):
    ((_, found),) = suggester.suggest(suggester.vectors.find([word]), count)
    return [other for other, _ in found]


def test_forms_fold_and_pieces_and_punctuation_go(cars):
    suggester = Suggester.of(cars)
    assert suggested(suggester, "cars") == ["autos", "Vehicles", "truck", "route_66"]
    heads = [cars.words[row] for row in suggester.heads]
    assert heads == ["car", "auto", "vehicle", "truck", "route_66"]


def test_listed_pairs_are_not_new_in_any_form_or_with_either_sign(cars):
    lexicon = Lexicon.from_pairs(synonym=[("Auto", "car")], antonym=[("car", "trucks")])
    assert suggested(Suggester.of(cars, lexicon), "cars") == ["Vehicles", "route_66"]


def test_a_tokenizers_first_pieces_are_no_words():
    vectors = Vectors(["expensive", "expens", "costly", "<piece 3: ive>"], np.ones((4, 2)))
    assert suggested(Suggester.of(vectors, language="en"), "expensive") == ["costly"]


def test_pieces_that_the_dictionary_lists_are_no_words_either():
    pieces = ["Dat", "dat", "DAT", "Mon", "acknow", "<piece 3: ive>"]
    words = ["DATA", "Monday", "car", "carpet", "DB", "compute"]
    vectors = Vectors(["record", *pieces, *words], np.ones((13, 2)))
    assert sorted(suggested(Suggester.of(vectors, language="en"), "record")) == sorted(words)


@pytest.mark.parametrize("least", [-1, 0.2])
def test_suggestions_equal_a_full_sort(least):
    vectors = random_vectors(80)
    lexicon = random_lexicon(vectors.words, synonym=6000).align(vectors.words)  # most are listed
    allowed = np.where(lexicon.synonyms.toarray() + np.eye(80), -2, cosines(vectors.matrix))
    lists = Suggester.of(vectors, lexicon, "en").suggest(np.arange(80), 3, least)
    for scores, (_, found) in zip(allowed, lists, strict=True):
        best = [row for row in np.argsort(-scores)[:3] if scores[row] >= least]
        assert dict(found) == pytest.approx({f"w{row}": scores[row] for row in best}, abs=1e-5)


def test_solr_rules_have_scores_and_skip_what_is_unknown(cars, tmp_path, cli):
    save_vectors(cars, tmp_path / "cars.npz")
    words = ("--word", "cars", "--word", "bus", "--word", "...")
    printed = cli("neighbors", "cars.npz", "-o", "rules.txt", "--solr", "-k", 2, *words)
    assert "no vector for 'bus'" in printed.err
    assert Path("rules.txt").read_text() == (
        "# autos 0.83, Vehicles 0.76\ncars => cars, autos, Vehicles\n"
    )
    assert "'bus'" in cli("neighbors", "cars.npz", "-o", "no.txt", "--word", "bus", status=1).err
    assert not Path("no.txt").exists()


def test_lengths_are_kept_and_a_new_word_gets_the_median():
    before = Vectors("abcd", [[3, 4], [0, 0], [1e20, 0], [0, 1e-25]])
    after = keep_lengths(before, Vectors("abcde", [[0, 1]] * 5))
    np.testing.assert_allclose(after.matrix[:, 1], [5, 0, 1e20, 1e-25, 5], rtol=1e-6)
    np.testing.assert_allclose(keep_lengths(before, before).matrix, before.matrix, rtol=1e-6)
