from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.data.senses.context import words_around
from lexspec.data.storage.archives import load_archive, save_archive

from support import ROOT, needs_mirror, random_vectors, toy_corpus

RIVER, SEASON, STINGY = "09213565-n", "15237044-n", "01113114-a"


@pytest.fixture(scope="module")
def english(starter, wordnet, tmp_path_factory):
    path = tmp_path_factory.mktemp("senses") / "senses.npz"
    senses = lexspec.learn_senses(starter, wordnet)
    lexspec.save_senses(senses, path)
    return senses, path


@pytest.fixture
def toy(cli):
    lexspec.save_vectors(random_vectors(40), "toy.npz")
    Path("groups.txt").write_text("w0 w4 w8\nw0 w1 w5\n")
    flags = ["--synonyms", "groups.txt", "--layout", "groups"]
    cli("senses", "toy.npz", *flags, "-o", "senses.npz")
    return flags


def test_senses_have_their_own_neighbors_and_contexts(english):
    senses, _ = english
    expected = [("bank", RIVER, "river"), ("spring", SEASON, "summer"), ("cheap", STINGY, "stingy")]
    for word, synset, neighbor in expected:
        having = [s.synset for s in senses.of(word) if neighbor in dict(senses.neighbors(s, 20))]
        assert synset in having and len(having) <= 2
    assert senses.of("spring")[0].synset == SEASON
    assert senses.of("bank", "we fished from the muddy bank of the river")[0].synset == RIVER
    assert "water" in senses.of("spring", "water flows from a mountain spring")[0].meaning


def test_neighbors_shows_senses_side_by_side(english, cli):
    senses, path = english
    shown = cli("neighbors", path, "--word", "cheap").out
    assert any(all(s.synset in line for s in senses.of("cheap")) for line in shown.splitlines())
    (found,) = cli("neighbors", path, "--word", "bank", "--synset", RIVER, "--json")["senses"]
    np.testing.assert_array_equal(found["vector"], senses.sense("bank", RIVER).vector)


@needs_mirror
def test_scws_is_scored_with_its_contexts_and_scws_keeps_its_meaning(english, starter):
    names = ["scws", "scws_context_tuning"]
    words, senses = (lexspec.evaluate(each, names) for each in (starter, english[0]))
    np.testing.assert_allclose(*(s["scws"].outcomes.predicted for s in (words, senses)), atol=1e-5)
    for _, score in (words, senses):
        assert score.value > 65 and score.value != score.details["without_context"]
    assert words[1].covered == senses[1].covered


def test_the_window_is_around_the_marked_place():
    text = " ".join(["far", "bank", *["near"] * 10, "<b> banks </b>", "after"])
    assert words_around("bank", text) == [*["near"] * 10, "after"]
    assert words_around("Bank", text.replace("<b>", "")) == ["far", *["near"] * 10]


def test_a_thesaurus_gives_senses_that_are_saved_whole_and_rerun(toy, cli):
    loaded = lexspec.load_senses("senses.npz")
    lexicon = lexspec.load_lexicon(synonyms="groups.txt", layout="groups")
    own = lexspec.learn_senses(random_vectors(40), lexicon)
    assert {s.meaning for s in loaded.of("w0")} == {"w4, w8", "w1, w5"}
    assert loaded.similarity("w0", "w1", ["w4", "w5"]) == own.similarity("w0", "w1", ["w4", "w5"])
    np.testing.assert_array_equal(lexspec.load_vectors("senses.npz")["w0#s2"], own.keyed["w0#s2"])
    cli("rerun", "senses.npz.lexspec.json", "-o", "again.npz")
    np.testing.assert_array_equal(lexspec.load_senses("again.npz").matrix, own.matrix)
    for context in ("w4 w8", "w1 w5"):
        found = cli("neighbors", "senses.npz", "--word", "w0", "--context", context, "--json")
        assert found["senses"][0]["meaning"].replace(",", "") == context


def test_senses_from_a_corpus(toy, cli):
    corpus = ["--corpus", toy_corpus(Path("toy.txt")), "model.epochs=1", "model.link_factor=2"]
    assert "no effect" not in cli("senses", *corpus, *toy, "-o", "own.npz").err
    assert lexspec.load_senses("own.npz").link_factor == 2


def test_version_1_keeps_opening():
    senses = lexspec.load_senses(ROOT / "tests" / "stored" / "senses1.npz")
    assert [s.meaning for s in senses.of("w0", "w1 w5")] == ["w1, w5", "w4, w8"]


def test_wrong_use_is_explained(toy, cli):
    making, looking = ["senses", "toy.npz", *toy], ["neighbors", "senses.npz", "--word", "w0"]
    for arguments, status, message in [
        ([*making, "-o", "out.txt"], 1, ".npz"),
        ([*making, "-o", "toy.npz"], 1, "VECTORS"),
        ([*making, "-o", "out.npz", "model=retrofit"], 1, "no sense vectors"),
        ([*making, "-o", "out.npz", "model.evenness=0"], 0, "no effect"),
        (["senses", "-o", "out.npz"], 2, "--corpus"),
        ([*looking, "--synset", "s9"], 1, "it has s"),
        ([*looking, "--word", "absent"], 1, "no vector"),
        ([*looking, "--suggest"], 2, "holds senses"),
        (["neighbors", "toy.npz", "--word", "w0", "--context", "w1"], 2, "lexspec senses"),
    ]:
        assert message in cli(*arguments, status=status).err
    arrays = load_archive(Path("senses.npz"), "senses", 1)
    save_archive(Path("senses.npz"), "senses", 2, arrays)
    assert "upgrade" in cli(*looking, status=1).err
    save_archive(Path("senses.npz"), "senses", 1, arrays | {"shares": arrays["shares"][1:]})
    assert "damaged" in cli(*looking, status=1).err
