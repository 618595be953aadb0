"""What a transformer is trained on: texts to keep, swaps in context, and negations."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexspec.data.encoders.texts import WORD, adjectives, swapped, trained_part
from lexspec.data.starter import starter_text
from lexspec.models.encoders.denials import Frames
from lexspec.models.encoders.pair_sampler import Pairs, PairSampler
from lexspec.models.encoders.polarity import polarities

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CONTEXT_WORDS = range(4, 13)
_PASSAGE_WORDS = 90


@dataclass(frozen=True, kw_only=True)
class Negation:
    """`opposite_denied` means what `stated` does, and `denied` what `opposite` does."""

    stated: str
    opposite: str
    denied: str
    opposite_denied: str
    polarity: float  # of `stated`, and the negative of `opposite`'s


def _pick(rng: np.random.Generator, options: Sequence[str]) -> str:
    return options[int(rng.integers(len(options)))]


class TrainingTexts:
    """Draws sentences about `sampler` from the embedded English and the user's `documents`."""

    def __init__(self, sampler: PairSampler, documents: Sequence[str]) -> None:
        self.sampler = sampler
        self.documents = [text for text in documents if text.strip()]
        self.examples, self.definitions = map(trained_part, starter_text())
        self.own_sentences = [
            s for d in self.documents for s in _SENTENCE_END.split(d) if s.strip()
        ]
        self.contexts = [
            sentence
            for sentence in (*self.own_sentences, *self.examples)
            if len(sentence.split()) in _CONTEXT_WORDS
        ]
        self.holding: dict[str, list[str]] = defaultdict(list)
        for sentence in self.contexts:
            for word in dict.fromkeys(WORD.findall(sentence)):
                self.holding[word].append(sentence)
        # An adjective that WordNet lacks is known by its antonym.
        known = np.array([term in adjectives() for term in sampler.terms], np.float32)
        unknown = np.array([term not in self.holding for term in sampler.terms], np.float32)
        entries = sampler.opposites.weights.tocoo()
        left, right = entries.row, entries.col
        deniable = known[left] * np.maximum(known, unknown)[right] + known[right] * unknown[left]
        weights = sparse.csr_array((entries.data * (deniable > 0), (left, right)), entries.shape)
        weights.eliminate_zeros()
        self.deniable = Pairs(weights)
        self.frames = Frames(self.examples)
        self.polarities = polarities(sampler, self.deniable)

    def sentence(self, rng: np.random.Generator) -> str:
        """A short text to keep; half of them are the user's, if there are any."""
        if self.own_sentences and rng.random() < 0.5:
            return " ".join(_pick(rng, self.own_sentences).split()[:_PASSAGE_WORDS])
        return _pick(rng, self.examples if rng.random() < 0.5 else self.definitions)

    def passage(self, rng: np.random.Generator) -> str:
        """A long text to keep: part of a user's document, or else definitions on one topic."""
        if self.documents:
            words = _pick(rng, self.documents).split()
            start = int(rng.integers(max(1, len(words) - _PASSAGE_WORDS + 1)))
        else:
            first = rng.integers(len(self.definitions))
            words = ". ".join(self.definitions[first : first + _PASSAGE_WORDS // 5]).split()
            start = 0
        return " ".join(words[start : start + _PASSAGE_WORDS])

    def _context(self, rng: np.random.Generator, term: str) -> str:
        """A sentence that holds `term`; failing that, one in which it replaces the longest word."""
        if term in self.holding:
            return _pick(rng, self.holding[term])
        sentence = _pick(rng, self.contexts)
        return swapped(sentence, max(WORD.findall(sentence), key=len, default=""), term)

    def swaps(
        self, rng: np.random.Generator, count: int, *, antonyms: bool = True
    ) -> list[tuple[str, str | None, str | None]]:
        """About `count` sentences, each as it is, with a synonym in it, and with an antonym.
        They are drawn by `rng`; without `antonyms`, none has the last."""
        sampler = self.sampler
        opposed = count // 2 if sampler.synonyms else count
        by_antonym = sampler.antonyms.draw(rng, opposed * antonyms)
        by_synonym = sampler.synonyms.draw(rng, count - len(by_antonym))
        triples = [
            *((term, sampler.synonyms.partner(rng, term), other) for term, other in by_antonym),
            *((term, other, None) for term, other in by_synonym),
        ]
        found = []
        for term, *others in triples:
            sentence = self._context(rng, sampler.terms[term])
            synonym, antonym = (
                None if at is None else swapped(sentence, sampler.terms[term], sampler.terms[at])
                for at in others
            )
            found.append((sentence, synonym, antonym))
        return found

    def negations(self, rng: np.random.Generator, count: int) -> list[Negation]:
        """At most `count` English statements, drawn by `rng`, with their opposites and denials."""
        found = []
        for pair in self.deniable.draw(rng, count):
            frame = self.frames.draw(rng)
            denial = frame.denial(rng)
            word, antonym = (self.sampler.terms[term] for term in pair)
            found.append(
                Negation(
                    stated=frame.filled(word),
                    opposite=frame.filled(antonym),
                    denied=frame.filled(word, denial),
                    opposite_denied=frame.filled(antonym, denial),
                    polarity=float(self.polarities[pair] @ [0.5, -0.5]),
                )
            )
        return found
