"""The recommended model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspec
from lexspec.data import InputError, Lexicon, Vectors, unit_rows
from lexspec.data.base.arrays import pair_matrix
from lexspec.data.base.settings import field_names
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.words.harm import common_words
from lexspec.models.baselines.whiten import Whiten
from lexspec.models.catalog import load_model, model_card
from lexspec.models.gentle import model as gentle_module
from lexspec.models.gentle.causes import Causes
from lexspec.models.gentle.terms import add_missing, missing_terms
from lexspec.models.kernels import backend

from support import cosines, random_lexicon, random_vectors
from twins import gentle as twin


def gentle(**values):
    return load_model("diffusion_gentle", values)


def pairs(text):
    return [pair.split("/") for pair in text.split(", ") if pair]


def listing(synonyms="", antonyms=""):
    return Lexicon.from_pairs(synonym=pairs(synonyms), antonym=pairs(antonyms))


def cosine(vectors, left, right):
    return cosines(np.array([vectors[left], vectors[right]]))[0, 1]


def moved(before, after):
    return {
        before.words[row] for row in np.flatnonzero((before.matrix != after.matrix).any(axis=1))
    }


@pytest.fixture(scope="module")
def everyday(starter):
    more = ["cats", "Cats", "cat", "dog", "kale", "deficit", "budget", "cheap"]
    return starter.restrict([*common_words()[:1200], *more])


def test_it_takes_every_key_of_diffusion_plus():
    old, new = (model_card(name).kind for name in ("diffusion_plus", "diffusion_gentle"))
    assert set(field_names(old)) < set(field_names(new))
    assert "alpha" in gentle().unused_settings(listing("a/b"))
    assert "alpha" not in gentle(scope="all").unused_settings(listing("a/b"))
    with pytest.raises(InputError, match="language"):
        gentle(language="german")


def test_ten_pairs_edit_only_their_own_words(starter):
    synonyms = "cheap/budget, sofa/lounge, jump/skip, shirt/top, car/automobile, return/refund"
    antonyms = "summer/winter, cheap/expensive, win/lose, increase/decrease"
    after = gentle().specialize(starter, listing(synonyms, antonyms))
    assert len(moved(starter, after)) <= 100 and "deficit" not in moved(starter, after)
    for pair in pairs(f"{synonyms}, jumped/skipped, shirts/tops"):
        assert cosine(after, *pair) >= 0.6
    for pair in pairs(f"{antonyms}, won/lost, summers/winters"):
        assert cosine(after, *pair) < 0.2
    assert cosine(after, "spring", "autumn") == cosine(starter, "spring", "autumn")


def test_a_word_does_not_drag_in_its_partners_other_senses(starter):
    guarded, bare = (
        cosine(gentle(guard=guard).specialize(starter, listing("cheap/budget")), "cheap", "deficit")
        for guard in (0.8, 0)
    )
    assert guarded < 0.12 < bare


@settings(max_examples=15)
@given(st.integers(0, 999))
def test_separate_pairs_meet_their_goals_and_lengths_stay(seed):
    before = random_vectors(80, 24, seed)
    before.matrix[5] = before.matrix[4]
    after = gentle().specialize(before, listing("w0/w1, w2/w3", "w4/w5, w6/w7"))
    assert min(cosine(after, "w0", "w1"), cosine(after, "w2", "w3")) >= 0.649
    assert max(cosine(after, "w4", "w5"), cosine(after, "w6", "w7")) <= 0.151
    np.testing.assert_array_equal(after.matrix[8:], before.matrix[8:])
    np.testing.assert_allclose(*(np.linalg.norm(v.matrix, axis=1) for v in (before, after)), 1e-5)


def test_identical_antonyms_part_in_a_thesaurus_too():
    before = random_vectors(200, 30)
    before.matrix[1] = before.matrix[0]
    lexicon = random_lexicon(before.words[2:]).merge(listing(antonyms="w0/w1"))
    assert cosine(gentle(scope="all").specialize(before, lexicon), "w0", "w1") < 0.5


def test_a_one_way_rule_moves_only_its_left_side():
    before = random_vectors(80, 24)
    rule = pair_matrix(np.array([0]), np.array([1]), (2, 2))
    lexicon = replace(listing("w0/w1"), rules=rule)
    after = gentle().specialize(before, lexicon)
    assert moved(before, after) == {"w0"} and cosine(after, "w0", "w1") >= 0.6
    kept = np.diag(
        cosines(
            np.vstack(
                [
                    before.matrix,
                    gentle(scope="all", sense_floor=1, synonym=1)
                    .specialize(before, lexicon)
                    .matrix,
                ]
            )
        ),
        80,
    )
    assert kept[0] < 0.96 and kept[1] > 0.99


def test_forms_follow_in_german():
    words = ["Hund", "Hunde", "Köter", "Kötern", "Katze", "Katzen", "obwohl", "gestern"]
    before = Vectors(words, random_vectors(8, 30).matrix)
    after = gentle().specialize(before, listing("Hund/Köter"))
    assert moved(before, after) == set(words[:4])


def test_phrases_and_unknown_words_take_part_and_can_be_added(everyday):
    lexicon = listing(
        "cheap/low cost, zzcat/cat, zzcat/dog, zzlone/cat, zza/zzb",
        "zzfoe/cat, in stock/out of stock",
    )
    assert set(gentle().usable_terms(everyday, lexicon)) == {
        "low cost",
        "in stock",
        "out of stock",
        "zzcat",
    }
    after = gentle().specialize(everyday, lexicon)
    assert after.words == everyday.words and "low" not in moved(everyday, after)
    assert cosines(after.encode(["cheap", "low cost"]))[0, 1] >= 0.6
    whole = add_missing(after, lexicon)
    assert (
        whole.words == after.words + missing_terms(after, lexicon) and len(whole) == len(after) + 5
    )
    np.testing.assert_array_equal(whole.matrix[: len(after)], after.matrix)
    assert cosine(whole, "zzlone", "cat") > 0.9 and cosine(whole, "in stock", "out of stock") < 0.2


@pytest.mark.parametrize("torch", [False, True])
def test_a_thesaurus_follows_the_equations(torch, monkeypatch):
    if torch:
        monkeypatch.setattr(
            gentle_module, "backend_for", lambda device: backend.TorchBackend("cpu")
        )
    words = [f"w{i}" for i in range(77)] + ["cat", "cats", "Cats"]
    vectors = Vectors(words, random_vectors(80, 20).matrix)
    vectors.matrix[78:] += 2 * vectors.matrix[77]
    lexicon = random_lexicon(words[:77], synonym=400, antonym=100).merge(listing("cat/w1, cats/w2"))
    model = gentle(scope="all", antonym_push=2)
    expected = twin.gentle(model, vectors, lexicon, heads=[*range(78), 77, 77], cased=[79])
    np.testing.assert_allclose(model.specialize(vectors, lexicon).matrix, expected, atol=2e-3)


@pytest.mark.parametrize("scope", ["listed", "all"])
def test_a_saved_map_repeats_the_model_and_reaches_new_forms(scope, everyday, tmp_path):
    lexicon = listing("cat/kale, cheap/budget").merge(random_lexicon(everyday.words[:50]))
    after, learned = gentle(scope=scope).specialize_and_map(everyday, lexicon, {})
    learned.save(tmp_path / "words.map")
    again = lexspec.WordMap.load(tmp_path / "words.map")
    np.testing.assert_allclose(again(everyday).matrix, after.matrix, atol=1e-5)
    more = Vectors([*everyday.words, "kales"], np.vstack([everyday.matrix, everyday["kale"]]))
    assert cosine(again(more), "kales", "kale") > 0.999


def test_the_starter_keeps_its_neighbors_and_analogies(starter, wordnet):
    after = gentle().specialize(starter, wordnet)
    least = {
        named_benchmark("ws353"): 69,
        named_benchmark("google_syntactic_dev"): 66,
        named_benchmark("familiar_dev"): 96,
    }
    for benchmark, value in least.items():
        assert benchmark.score(after, Options(reference=starter)).value >= value


def test_explained_terms_add_up_and_causes_name_the_rule(everyday):
    lexicon = listing("cheap/budget, cat/kale")
    cheap, deficit, cats = everyday.find(["cheap", "deficit", "cats"]).tolist()

    def causes(model):
        after, learned = model.specialize_and_map(everyday, lexicon, {})
        return Causes(everyday, after, lexicon, learned)

    found = causes(gentle())
    assert str(found.of(cheap)[0]) == "cheap moved by the rule cheap = budget"
    assert (found.of(cats)[0].how, found.of(cats)[0].rule) == ("form", "cat = kale")
    assert found.of(deficit)[0].how == "unmoved"
    for model in (load_model("diffusion_plus"), gentle(scope="all")):
        cause = causes(model).of(deficit)[0]
        assert (cause.how, cause.through, cause.rule) == ("map", "budget", "budget = cheap")
    total = sum(term.value for term in gentle().explain(everyday, lexicon, cheap, cats))
    assert total == pytest.approx(
        cosine(gentle().specialize(everyday, lexicon), "cheap", "cats"), abs=1e-5
    )


def test_the_control_whitens():
    stretched = random_vectors(3000, 6).matrix * [4, 2, 1, 1, 1, 1] + 2
    vectors = Vectors(map(str, range(3000)), stretched)
    after = Whiten().specialize(vectors, listing())
    spreads = [np.linalg.svd(unit_rows(v.matrix), compute_uv=False) for v in (vectors, after)]
    assert spreads[0][0] > 3 * spreads[0][-1] and spreads[1][0] < 1.5 * spreads[1][-1]
