"""Estimated shares of senses against the counts in WordNet's sense-tagged texts."""

import numpy as np

from lexspec.data import Floats
from lexspec.data.senses.vectors import SenseVectors
from lexspec.data.starter import starter_wordnet
from lexspec.evaluation.files import split_of
from lexspec.evaluation.score import Score
from lexspec.evaluation.statistics import Outcomes

_LEAST_TAGGED = 10


def main_sense_score(senses: SenseVectors, shares: Floats, split: str) -> Score:
    """Score how well the estimated `shares` pick the main sense of words with several senses.

    A word scores the share of its tagged uses that have the sense with the highest estimate. Tied
    senses are averaged. Every third word is in the `dev` split.
    """
    wordnet = starter_wordnet()
    tagged = np.flatnonzero(wordnet.sense_count)
    counts: dict[str, dict[str, int]] = {}
    for sense, synset in zip(tagged, wordnet.names_of(wordnet.sense_synset[tagged]), strict=True):
        word = wordnet.words[wordnet.sense_word[sense]]
        counts.setdefault(word, {})[synset] = int(wordnet.sense_count[sense])
    ambiguous = {wordnet.words[row] for row in np.flatnonzero(np.bincount(wordnet.sense_word) > 1)}
    words = sorted(w for w in ambiguous if sum(counts.get(w, {}).values()) >= _LEAST_TAGGED)
    words = split_of(words, split, dev_every=3)
    items, found = [], []
    for item, word in enumerate(words):
        if (row := senses.mixed.index.get(word)) is not None:
            own = slice(*senses.graph.starts[row : row + 2])
            uses = np.array([counts[word].get(synset, 0) for synset in senses.graph.synsets[own]])
            items.append(item)
            found.append(uses[shares[own] == shares[own].max()].mean() / sum(counts[word].values()))
    outcomes = Outcomes(np.array(items, np.int64), np.array(found), np.ones(len(items)))
    return Score.of("main_sense", "share", split, outcomes, len(words))
