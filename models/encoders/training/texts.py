"""The running text that a transformer is trained on: the embedded English, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexspec.data.encoders.texts import WORD, swapped, trained_part
from lexspec.data.starter import starter_text

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CONTEXT_WORDS = range(4, 13)
_PASSAGE_WORDS = 90
_MOST_CHARACTERS = 3000  # of a text, for scripts without spaces


def pick(rng: np.random.Generator, options: Sequence[str]) -> str:
    return options[int(rng.integers(len(options)))]


class TrainingTexts:
    """Draws texts from the embedded English and the user's `documents`, but no held-out one."""

    def __init__(self, documents: Sequence[str]) -> None:
        self.documents = [text for text in trained_part(documents) if text.strip()]
        self.examples, self.definitions = map(trained_part, starter_text())
        self.own_sentences = [
            s for d in self.documents for s in _SENTENCE_END.split(d) if s.strip()
        ]

    def english(self, rng: np.random.Generator) -> str:
        """Return an example sentence or a definition. Some are written as a sentence is."""
        text = pick(rng, self.examples if rng.random() < 0.5 else self.definitions)
        return f"{text[:1].upper()}{text[1:]}." if rng.random() < 0.5 else text

    def sentence(self, rng: np.random.Generator) -> str:
        """Return a short text. Half of them are the user's, if there are any."""
        if self.own_sentences and rng.random() < 0.5:
            return " ".join(pick(rng, self.own_sentences).split()[:_PASSAGE_WORDS])[
                :_MOST_CHARACTERS
            ]
        return self.english(rng)

    def passage(self, rng: np.random.Generator) -> str:
        """Return a long text: part of a user's document, or else definitions on one topic."""
        size = int(rng.integers(_PASSAGE_WORDS // 3, _PASSAGE_WORDS * 2))
        if self.documents:
            words = pick(rng, self.documents).split()
            start = int(rng.integers(max(1, len(words) - size + 1)))
        else:
            first = rng.integers(len(self.definitions))
            words = ". ".join(self.definitions[first : first + size // 5]).split()
            start = 0
        return " ".join(words[start : start + size])[:_MOST_CHARACTERS]

    @cached_property
    def _contexts(self) -> list[str]:
        sentences = (*self.own_sentences, *self.examples)
        return [sentence for sentence in sentences if len(sentence.split()) in _CONTEXT_WORDS]

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        holding = defaultdict(list)
        for sentence in self._contexts:
            for word in dict.fromkeys(WORD.findall(sentence)):
                holding[word].append(sentence)
        return holding

    def swap(self, rng: np.random.Generator, term: str, other: str) -> tuple[str, str]:
        """Return a sentence with `term`, and the same with `other` in its place. If no sentence
        has the term, it replaces the longest word of any."""
        if term in self._holding:
            sentence = pick(rng, self._holding[term])
        else:
            sentence = pick(rng, self._contexts)
            sentence = swapped(sentence, max(WORD.findall(sentence), key=len, default=""), term)
        return sentence, swapped(sentence, term, other)
