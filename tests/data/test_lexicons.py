import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspec
from lexspec import InputError, Lexicon, load_lexicon
from lexspec.data.corpus.text import prose_words
from lexspec.data.downloads import catalog
from lexspec.data.lexicons.coverage import coverages
from lexspec.data.lexicons.perturbation import Perturbation
from lexspec.data.starter import VECTORS_PATH, WORDNET_PATH, build, starter_vectors
from lexspec.data.words.lemmas import written_form

from support import needs_mirror, random_lexicon, random_vectors

PAIRS = st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2), max_size=12)


@given(PAIRS, PAIRS, st.permutations("abcdex"))
def test_a_lexicon_is_symmetric_with_antonyms_winning(synonyms, antonyms, words):
    lexicon = Lexicon.from_pairs(synonym=synonyms, antonym=antonyms).align(words)
    for i, j in np.ndindex(6, 6):
        pair = {(words[i], words[j]), (words[j], words[i])} if i != j else set()
        assert lexicon.antonyms[i, j] == bool(pair & set(antonyms))
        assert lexicon.synonyms[i, j] == (bool(pair & set(synonyms)) and not pair & set(antonyms))


@pytest.mark.parametrize(
    ("relation", "pair"),
    [
        ("synonym", ("big", "large")),
        ("similar", ("big", "huge")),
        ("antonym", ("cheap", "expensive")),
        ("indirect_antonym", ("huge", "tiny")),
        ("hypernym", ("dog", "canine")),
        ("hyponym", ("canine", "dog")),
        ("transitive_hypernym", ("dog", "entity")),
        ("part_holonym", ("finger", "hand")),
        ("member_meronym", ("forest", "tree")),
    ],
)
def test_wordnet_relations(wordnet, relation, pair):
    matrix = wordnet.align(pair).matrix(relation)
    assert matrix[0, 1] == 1
    assert matrix[1, 0] == (relation in ("synonym", "similar", "antonym", "indirect_antonym"))


def test_the_starter_data(starter):
    assert starter.matrix.shape == (43_981, 300)
    assert VECTORS_PATH.stat().st_size + WORDNET_PATH.stat().st_size < 20e6
    score = lexspec.evaluate(starter)["simlex"]
    assert (score.value, score.covered, score.total) == (pytest.approx(44.3, abs=0.2), 995, 999)


def test_the_starter_builder_quantizes_finely(tmp_path):
    vectors = random_vectors(20, 300)
    build.save_arrays(tmp_path / "v.npz", build.vector_arrays(vectors))
    unit = vectors.matrix / np.linalg.norm(vectors.matrix, axis=1, keepdims=True)
    np.testing.assert_allclose(starter_vectors(tmp_path / "v.npz").matrix, unit, atol=0.002)


@needs_mirror
def test_the_downloaded_lexicons(wordnet):
    pairs = [("big", "large"), ("cheap", "expensive"), ("colour", "colours")]
    assert load_lexicon("extended").signs(pairs).tolist() == [1, -1, 1]
    assert "indirect_antonym" not in load_lexicon("omega_partial").relations


def test_omega_and_google_news_in_their_formats(tmp_path, monkeypatch):
    files = {"omega/synonym.txt": "big\tlarge\thuge\n", "omega/antonym.txt": "big\tsmall\n"}
    news = "google_news/word2vec-google-news-300.gz"
    for file in (*files, news):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(files.get(file, ""))
        monkeypatch.setitem(catalog.sources(), file, catalog.Source(file, "unused"))
    lexspec.save_vectors(random_vectors(), tmp_path / news, "binary")
    monkeypatch.setenv("LEXSPEC_MIRROR", str(tmp_path))
    assert load_lexicon("omega").signs(
        [("huge", "big"), ("big", "small"), ("huge", "large")]
    ).tolist() == [1, -1, 0]
    assert lexspec.load_vectors("google_news", keep={"w5", "x"}).words == ["w5"]


@pytest.mark.parametrize("release", ["omw-1.4", "omw-2.0"])
def test_another_language(tmp_path, monkeypatch, release):
    nltk = pytest.importorskip("nltk")
    folder = tmp_path / "corpora" / release / "fra"
    folder.mkdir(parents=True)
    senses = {"00933154-a": ["cher", "coûteux"], "00934199-a": ["bon marché", "GAP!"]}
    lines = [f"{synset}\tfra:lemma\t{word}\n" for synset, words in senses.items() for word in words]
    (folder / "wn-data-fra.tab").write_text("# a heading\n" + "".join(lines), "utf-8")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    french = load_lexicon("wordnet", language="fra")
    assert "GAP!" not in french.words
    assert french.signs([("cher", "coûteux"), ("coûteux", "bon marché")]).tolist() == [1, -1]
    with pytest.raises(InputError, match="Choices: eng, fra"):
        load_lexicon("wordnet", language="fr")


@pytest.mark.parametrize(
    ("name", "flipped"), [("syn_adv", (1, 0)), ("ant_adv", (0, 1)), ("syn_ant_adv", (1, 1))]
)
def test_a_perturbation_flips_its_share_and_nothing_else(name, flipped):
    words = random_vectors().words
    clean = random_lexicon(words, synonym=200, hypernym=100, indirect_antonym=200).align(words)
    exposed = np.array([(a, b) for a in range(30) for b in range(30)])
    lexicon, flips = Perturbation(name=name, ratio=0.4).apply(clean, exposed, seed=1)
    before, after = ((found.synonyms - found.antonyms).toarray() for found in (clean, lexicon))
    for sign, pairs, active in zip((1, -1), vars(flips).values(), flipped, strict=True):
        assert len(pairs) == active * round(0.4 * (before[:30, :30] == sign).sum() / 2)
        assert (after[*pairs.T] == -sign).all() and (before[*pairs.T] == sign).all()
    assert (before != after).sum() == 2 * (len(flips.to_antonyms) + len(flips.to_synonyms))
    again, other = (
        Perturbation(name=name, ratio=0.4).apply(clean, exposed, seed)[0] for seed in (1, 2)
    )
    assert again.fingerprint == lexicon.fingerprint != other.fingerprint


@pytest.mark.parametrize(
    ("language", "lemma", "written"),
    [
        ("heb", "!חָלוּץ", "חלוץ"),
        ("heb", "GAP!", ""),
        ("arb", "بِجُنُون", "بجنون"),
        ("cmn", "名称+的", "名称"),
        ("cmn", "C++", "C++"),
        ("ita", "PSEUDOGAP!", ""),
        ("tha", "ดี", "ดี"),
    ],
)
def test_lemmas_are_spelled_as_in_running_text(language, lemma, written):
    assert written_form(lemma, language) == written


def test_joiners_stay_inside_a_word(tmp_path):
    assert prose_words("«می\u200cروم»\u200c") == ["می\u200cروم"]
    assert prose_words("क्\u200dष,") == ["क्\u200dष"]
    assert prose_words("Co\xadoperate.") == ["cooperate"]


def test_the_report_counts_only_what_the_model_uses():
    same = Lexicon.from_pairs(
        synonym=[("a", "b"), ("a", "c"), ("hoover", "b"), ("a", "x"), ("y", "z")],
        derivation=[("b", "c")],
    )
    parts = [("same", same), ("opposite", Lexicon.from_pairs(antonym=[("C", "a")]))]
    words = ["a", "b", "c", "Hoover"]
    first, second = coverages(parts, words)
    assert (first.read, first.used, first.conflicting, first.ignored) == (6, 2, 1, 1)
    assert (first.conflicts, first.ignored_relations) == ([("a", "c")], ["derivation"])
    assert (first.case_matches, first.dropped_terms) == ({"hoover": "Hoover"}, ["x", "y", "z"])
    assert all(text in str(first) for text in ("both signs", "derivation", "'hoover' as 'Hoover'"))
    assert (second.used, coverages(parts, words, ["synonym"])[1].used) == (1, 0)
    assert coverages([("same", same)], words, usable=["x", "y"])[0].dropped_terms == ["z"]


@given(PAIRS, PAIRS)
def test_the_used_pairs_are_those_of_the_aligned_lexicon(synonyms, antonyms):
    lexicon = Lexicon.from_pairs(synonym=[*synonyms, ("x", "y")], antonym=antonyms)
    words = list("abcdxy")
    (report,) = coverages([("", lexicon)], words)
    aligned = lexicon.align(words)
    assert 2 * report.used == aligned.synonyms.nnz + aligned.antonyms.nnz
    assert report.repeated == 0
