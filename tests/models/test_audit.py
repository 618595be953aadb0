import numpy as np

import lexspec
from lexspec.data import Lexicon
from lexspec.data.base.arrays import upper_pairs
from lexspec.data.lexicons.perturbation import Perturbation

from support import random_vectors


def test_wordnets_own_contradictions_lead_and_true_opposites_do_not(starter, wordnet):
    suspects = lexspec.audit(starter, wordnet, 20)
    pairs = {frozenset((s.left, s.right)) for s in suspects}
    assert {frozenset(p.split()) for p in ("zero 0", "weak delicate", "used utilized")} <= pairs
    assert not pairs & {frozenset(p.split()) for p in ("sit stand", "shout whisper", "walk ride")}
    doubts = [s.doubt for s in suspects]
    assert doubts == sorted(doubts, reverse=True) and len({round(d, 2) for d in doubts}) > 10


def test_flipped_pairs_lead_in_a_plain_list(starter, wordnet):
    vectors = starter.take(np.arange(0, len(starter), 2))
    clean = wordnet.align(vectors.words).flattened()
    pairs = upper_pairs(clean.synonyms + clean.antonyms)
    lexicon, flips = Perturbation(name="syn_ant_adv", ratio=0.01).apply(clean, pairs, 0)
    flipped = {
        frozenset(vectors.words[row] for row in pair)
        for pair in [*flips.to_antonyms, *flips.to_synonyms]
    }
    suspects = lexspec.audit(vectors, lexicon, 100)
    assert np.mean([frozenset((s.left, s.right)) in flipped for s in suspects]) > 0.8


def test_a_short_list_leads_with_the_pair_that_has_both_signs():
    lexicon = Lexicon.from_pairs(
        synonym=[("w0", "w1"), ("w2", "w3")], antonym=[("w4", "w5"), ("w3", "w2")]
    )
    first = lexspec.audit(random_vectors(dim=200), lexicon)[0]
    assert {first.left, first.right} == {"w2", "w3"} and first.doubt > 0.7
    assert first.relations == ["synonym", "antonym"]
    assert lexspec.audit(random_vectors(), Lexicon.from_pairs()) == []
