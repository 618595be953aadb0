"""The sense network, SensEmbed, the relational graph and the lengths of parts."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspec
from lexspec.data import Lexicon, Vectors
from lexspec.data.lexicons.parts import part_pairs
from lexspec.data.senses.network import SenseGraph
from lexspec.models.graph.part_lengths import PartLengths
from lexspec.models.graph.relational_graph import RelationalGraph
from lexspec.models.kernels.rows import padded
from lexspec.models.protocols import Supervision
from lexspec.models.senses.sense_network import SenseNetwork
from lexspec.models.senses.sensembed import SensEmbed
from lexspec.models.senses.tagging import tag_tokens

from support import cosines, random_lexicon, random_vectors
from twins import senses as twins

SEEDS = st.integers(0, 1000)


def cliques(*groups):
    return Lexicon.from_pairs(synonym=[p for group in groups for p in combinations(group, 2)])


@given(SEEDS, st.integers(1, 4))
def test_a_words_senses_mix_to_its_input_vector(seed, sweeps):
    vectors = random_vectors(30, seed=seed)
    lexicon = random_lexicon(vectors.words[:25], seed, synonym=25, hypernym=8, antonym=5)
    senses = SenseNetwork(sweeps=sweeps).senses(vectors, lexicon)
    np.testing.assert_allclose(senses.mixed.matrix, vectors.matrix, atol=1e-5)
    np.testing.assert_allclose(np.bincount(senses.graph.owners, senses.shares), 1)
    assert senses.shares.min() >= 0 and len(senses.matrix) > len(vectors)
    (only,) = senses.of("w29")
    np.testing.assert_array_equal(only.vector, vectors["w29"])


def test_the_senses_are_the_least_cost_that_the_mix_allows():
    vectors = random_vectors(5)
    vectors.matrix[:] /= np.linalg.norm(vectors.matrix, axis=1, keepdims=True)
    lexicon = cliques(["w0", "w1", "w2"], ["w0", "w3", "w4"])
    first, second = SenseNetwork(sweeps=25, temperature=1).senses(vectors, lexicon).of("w0")
    means = {"w1": vectors.matrix[1:3].mean(axis=0), "w3": vectors.matrix[3:].mean(axis=0)}
    # At the least cost, each sense's pull toward its neighbors is its share of one force.
    pulls = [(s.vector - means[s.meaning[:2]]) / s.share for s in (first, second)]
    np.testing.assert_allclose(*pulls, atol=1e-4)
    nearer = max(means, key=lambda w: cosines(np.array([means[w], vectors["w0"]]))[0, 1])
    assert first.meaning.startswith(nearer)


def test_a_pair_that_left_the_lexicon_links_no_senses(wordnet):
    words = ["couch", "sofa"]
    aligned = wordnet.align(words)
    assert SenseGraph.of(aligned, words, {"synonym": 1}).links.nnz == 2
    flipped = replace(aligned, relations={"antonym": aligned.strengths("synonym")})
    assert SenseGraph.of(flipped, words, {"synonym": 1}).links.nnz == 0


@given(SEEDS, st.integers(1, 4))
def test_the_tagger_agrees_with_its_twin(seed, window):
    rng = np.random.default_rng(seed)
    starts = np.r_[0, np.cumsum(rng.integers(1, 4, 6))]
    contexts, senses = (padded(rng.normal(size=(n, 5))) for n in (6, starts[-1]))
    inputs = rng.integers(-1, 6, 60, np.int32), starts, contexts, senses, rng.random(starts[-1])
    found = np.empty(60, np.int32)
    tag_tokens(*inputs, window, found)
    np.testing.assert_array_equal(found, twins.tags(*inputs, window))


@pytest.fixture(scope="module")
def two_topics(tmp_path_factory):
    """`bank` is in lines of the words a0 to a9 twice as often as in lines of b0 to b9."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("topics") / "text.txt"
    topics = {name: [f"{name}{n}" for n in range(10)] for name in "abcd"}
    lines = [rng.choice(topics[name] + ["bank"] * (name < "c"), 8) for name in "aabcd" * 400]
    path.write_text("".join(" ".join(line) + "\n" for line in lines))
    return lexspec.Corpus([path]), cliques(["bank", "a0", "a1"], ["bank", "b0", "b1"])


def test_sensembed_finds_each_use_of_a_word_and_counts_it(two_topics):
    senses = lexspec.learn_senses(*two_topics, dim=16, epochs=3, subsample=0)
    main, other = senses.of("bank")
    assert main.meaning[0] == "a" and main.share == pytest.approx(2 / 3, abs=0.05)
    for sense, topic in ((main, "a"), (other, "b")):
        assert {word[0] for word, _ in senses.neighbors(sense, 5)} == {topic}
        assert senses.of("bank", f"{topic}5 bank {topic}7")[0].synset == sense.synset
    contexts = [("b5 bank b6", "b8 b3"), ("a5 bank a6", "b8 b3")]
    fitting, unfitting = (senses.similarity("bank", "b3", each, "closest") for each in contexts)
    assert fitting > unfitting + 0.2
    plain = replace(senses, link_factor=1)
    for pair, factor in ((("a0", "a1"), 1.6), (("a0", "a5"), 1 / 1.6)):
        assert senses.similarity(*pair) == pytest.approx(factor * plain.similarity(*pair))


@pytest.mark.parametrize("stop", [1, 2, 3])
def test_sensembed_resumes_in_either_stage(stop, two_topics, tmp_path):
    def kill(epoch):
        if epoch.number == stop:
            raise KeyboardInterrupt

    model, seen = SensEmbed(dim=8, epochs=2), []
    saving = Supervision(checkpoint=tmp_path / "saved.npz", checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        model.train(*two_topics, replace(saving, on_epoch=kill))
    resumed = model.train(*two_topics, replace(saving, on_epoch=lambda e: seen.append(e.number)))
    assert seen == list(range(stop + 1, 5))
    np.testing.assert_array_equal(resumed.matrix, model.train(*two_topics).matrix)


def test_held_out_edges_score_above_random_pairs_and_their_own_reverse():
    rng, words = np.random.default_rng(0), [f"w{n}" for n in range(120)]
    left, right = np.indices((120, 120)).reshape(2, -1)
    true = {"synonym": (left < right) & (left // 10 == right // 10)}
    true["hypernym"] = (left // 10 + 6 == right // 10) & (left < 60)
    listed = rng.random(len(left)) < 0.6
    pairs = np.array(words)[np.c_[left, right]]
    lexicon = Lexicon.from_pairs(**{name: pairs[t & listed].tolist() for name, t in true.items()})
    embedding = RelationalGraph(epochs=40, relation_rate=3).embed(words, lexicon, 24)

    def scores(relation, sources, targets):
        x = embedding.matrix
        return np.einsum("ij,ij->i", x[sources] @ embedding.relations[relation], x[targets])

    for name, chosen in true.items():
        held_out = scores(name, left[chosen & ~listed], right[chosen & ~listed])
        random = scores(name, *rng.integers(120, size=(2, 500)))
        assert (held_out[:, None] > random).mean() > 0.85
    assert (held_out > scores(name, right[chosen & ~listed], left[chosen & ~listed])).mean() > 0.8


def test_the_relational_graph_ignores_the_input_values():
    first, second = random_vectors(seed=0), random_vectors(seed=1)
    lexicon = random_lexicon(first.words[:50])
    results = [RelationalGraph().specialize(vectors, lexicon).matrix for vectors in (first, second)]
    np.testing.assert_array_equal(*results)
    assert results[0][:50].any() and not results[0][50:].any()


def test_parts_get_shorter_and_no_cosine_changes():
    words = ["spoke", "wheel", "car", "auto", "hubcap"]
    vectors = Vectors(words, np.random.default_rng(0).normal(size=(5, 20)))
    lexicon = Lexicon.from_pairs(
        part_holonym=[("spoke", "wheel"), ("wheel", "car")], synonym=[("car", "auto")]
    )
    result = PartLengths(guess=0).specialize(vectors, lexicon)
    spoke, wheel, car, auto, _ = np.linalg.norm(result.matrix, axis=1)
    assert spoke < wheel < auto < car
    np.testing.assert_allclose(cosines(result.matrix), cosines(vectors.matrix), atol=1e-5)


def test_lengths_name_the_part_of_pairs_that_the_lexicon_lacks(starter):
    lexicon = lexspec.load_lexicon("wordnet_parts")
    splits = [lexicon.pairs("part_holonym"), part_pairs("dev"), part_pairs("test")]
    for first, second in combinations(splits, 2):
        assert not set(map(frozenset, first)) & set(map(frozenset, second))
    vectors = starter.restrict([word for pair in (*splits[0], *splits[1]) for word in pair])
    fitted = lexspec.specialize(vectors, lexicon, "part_lengths")
    before, after = (lexspec.evaluate(each, "part_whole_dev")[0] for each in (vectors, fitted))
    assert before.value < 58 and after.value > 75
