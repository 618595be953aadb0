"""Mistakes put into a lexicon on purpose, as in the HRSWE paper's robustness tests."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import sparse

from lexspec.data.base.arrays import Ints, Sparse, without
from lexspec.data.base.settings import Share
from lexspec.data.lexicon import Lexicon, relation_matrix
from lexspec.data.words.relations import LazyMatrices


@dataclass(frozen=True, eq=False)
class Flips:
    """The flipped pairs, as k x 2 arrays of word positions."""

    to_antonyms: Ints
    to_synonyms: Ints


@dataclass(frozen=True, kw_only=True)
class Perturbation:
    """Of the given pairs, `syn_adv` turns a random share `ratio` of the listed synonyms into
    antonyms, `ant_adv` does the reverse, and `syn_ant_adv` does both."""

    name: Literal["none", "syn_adv", "ant_adv", "syn_ant_adv"] = "none"
    ratio: Share = 0.0

    def apply(self, lexicon: Lexicon, pairs: Ints, seed: int) -> tuple[Lexicon, Flips]:
        pairs = np.unique(np.sort(pairs[(pairs >= 0).all(axis=1)], axis=1), axis=0)
        size = len(lexicon.words)

        def draw(kind: str, listed: Sparse) -> Ints:
            if kind not in self.name or not len(pairs):
                return pairs[:0]
            candidates = pairs[listed[pairs[:, 0], pairs[:, 1]] > 0]
            shuffled = np.random.default_rng([seed, kind == "syn"]).permutation(candidates)
            return np.asarray(shuffled[: round(self.ratio * len(candidates))])

        flips = Flips(draw("syn", lexicon.synonyms), draw("ant", lexicon.antonyms))
        added = {
            name: relation_matrix(name, ends[:, 0], ends[:, 1], size)
            for name, ends in (("antonym", flips.to_antonyms), ("synonym", flips.to_synonyms))
        }
        flipped = sparse.csr_array(added["antonym"] + added["synonym"])

        def relation(name: str) -> Sparse:
            kept = without(lexicon.strengths(name), flipped)
            if name not in added:
                return kept
            # A flipped pair gets its new relation's usual strength, or it would stand out.
            usual = np.float32(np.median(kept.data) if kept.nnz else 1)
            return sparse.csr_array(kept + usual * added[name])

        names = tuple(dict.fromkeys((*lexicon.relations, *added)))
        return replace(lexicon, relations=LazyMatrices(names, relation)), flips
