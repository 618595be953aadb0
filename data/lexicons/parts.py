"""WordNet with some of its part-whole links held out."""

from dataclasses import replace
from functools import cache

import numpy as np

from lexspec.data.lexicon import Lexicon
from lexspec.data.starter import starter_wordnet

PARTS_LEXICON = "wordnet_parts"
# Links are split by synset, so that a held-out pair cannot leak through a synonym.
_REMAINDERS = {"train": (0, 1), "dev": (2,), "test": (3, 4)}


def wordnet_with_parts(split: str) -> Lexicon:
    """All of WordNet, but only the part-whole links of the `split`."""
    wordnet = starter_wordnet()
    links = wordnet.synset_pointers["part_holonym"]
    kept = np.isin(np.random.default_rng(0).permutation(len(links)) % 5, _REMAINDERS[split])
    pointers = {**wordnet.synset_pointers, "part_holonym": links[kept]}
    return replace(wordnet, synset_pointers=pointers).lexicon()


@cache
def part_pairs(split: str) -> list[tuple[str, str]]:
    """Return the split's (part, whole) pairs, except those in an earlier split or also listed in
    reverse."""
    pairs = {name: set(wordnet_with_parts(name).pairs("part_holonym")) for name in _REMAINDERS}
    earlier = [pairs[name] for name in list(pairs)[: list(pairs).index(split)]]
    reverses = {(whole, part) for listed in pairs.values() for part, whole in listed}
    return sorted(pairs[split].difference(reverses, *earlier))
