"""English negation, by rule: how much of it a text has, and the ways to deny a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from lexspec.data.encoders.texts import WORD, swapped, words_mostly
from lexspec.data.lexicons.forms import lemmas
from lexspec.models.encoders.pair_sampler import Pairs, PairSampler
from lexspec.models.encoders.training.polarity import polarities
from lexspec.models.encoders.training.texts import TrainingTexts, pick

_NEGATOR = re.compile(
    r"\b(?:not(?! only\b)|no(?!\. ?\d)|never|without|cannot|none|nothing|nobody|neither|nowhere"
    r"|hardly|rarely|seldom|lack(?:s|ed|ing)?|except|excluding|unlike|rather than|instead of"
    r"|(?:absence|devoid)(?= of)|(?:fail|refus)\w+(?= to\b))\b|n['’]t\b",
    re.IGNORECASE,
)
_COPULA = r"(?:\b(?:is|are|am|was|were)|['’](?:m|re)|(?:(?<=it)|(?<=he)|(?<=hat))['’]s)"
_PREDICATE = re.compile(
    rf"{_COPULA}(?P<denial>n['’]t| not| never| no longer| hardly)?(?: (?:very|so|too|really))* "
    r"(?P<word>\w+)\b(?!-)"
)
_AUXILIARY = re.compile(
    rf"{_COPULA}\b|\b(?:can|could|will|would|should|must|may|might|do|does|did)\b"
    r"|\b(?:has|have|had)(?= been| \w+ed\b)",
    re.IGNORECASE,
)
_CONTRACTED = {"can": "can't", "will": "won't", "am": "am not", "may": "may not"}
_REPLACED = {
    **{"with": "without", "some": "no", "always": "never", "often": "rarely", "having": "lacking"},
    **{"something": "nothing", "everything": "nothing", "everyone": "nobody", "someone": "no one"},
}
_ARTICLE = re.compile(r"\b(is|was|has|have|had|with|made|found|took|gave) an?\b")
_SUBJECT = re.compile(r"(?:I|you|we|they|he|she|it|(?:the|this|these|my|his|her) \w+) ", re.I)
_SUBJECTS = (
    "I'm",
    "You're",
    "It's",
    "That's",
    "He is",
    "She was",
    "We were",
    "The man is",
    "Our plans are",
)
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-")
_FEWEST_USES = 5  # of a negator, for its own sentences to be drawn


class Denials:
    """Negation as the antonyms of `sampler` and the sentences of `texts` show it."""

    def __init__(self, sampler: PairSampler, texts: TrainingTexts) -> None:
        self.texts = texts
        self.terms = terms = sampler.terms
        is_adjective = np.array([term in words_mostly("adjective") for term in terms], bool)
        self.opposites: Pairs = sampler.opposites.among(is_adjective)
        signs = polarities(sampler, self.opposites)
        self.signs = {terms[at]: float(np.sign(signs[at])) for at in np.flatnonzero(signs)}
        pairs = [
            (terms[a], terms[b]) for a, b in zip(*self.opposites.weights.nonzero(), strict=True)
        ]
        self.prefixed = {a: b for a, b in pairs if any(b == p + a for p in _PREFIXES)}
        self._negative = {word + end for word in self.prefixed.values() for end in ("", "ly")}
        using = defaultdict(list)
        for text in (*texts.examples, *texts.definitions, *texts.own_sentences):
            if (match := _NEGATOR.search(text)) and len(text.split()) <= 20:
                using[match[0].lower()].append(text)
        self._written = [each for each in using.values() if len(each) >= _FEWEST_USES]

    def read(self, text: str) -> tuple[int, float]:
        """Return how many negations `text` has, and the polarity of what it says things are.
        "Is not good" has that of "is bad"."""
        text = text.lower()
        count = len(_NEGATOR.findall(text)) + sum(w in self._negative for w in WORD.findall(text))
        polarity = 0.0
        for match in _PREDICATE.finditer(text):
            polarity += self.signs.get(match["word"], 0) * (-1 if match["denial"] else 1)
            if match["denial"] and match["word"] in self._negative:
                count -= 2  # "not unkind"
        return count, polarity

    def _denials(self, rng: np.random.Generator, sentence: str) -> Iterator[str]:
        """Yield `sentence` denied in each way that fits it, the usual ways twice."""
        if match := _AUXILIARY.search(sentence):
            word = match[0]
            short = _CONTRACTED.get(word, f"{word}n't" if word.isalpha() else f"{word} not")
            rarer = f"{word} {pick(rng, ('never', 'no longer', 'hardly'))}"
            for form in (*[f"{word} not", short] * 2, rarer):
                yield sentence[: match.start()] + form + sentence[match.end() :]
        elif (match := _SUBJECT.match(sentence)) and (rest := sentence[match.end() :].split()):
            (base,) = lemmas(rest[:1])
            if base in words_mostly("verb") and not rest[0].endswith("ing"):
                tense = 0 if base == rest[0] else 1 if rest[0].endswith("s") else 2
                do, fail = (("do", "fail"), ("does", "fails"), ("did", "failed"))[tense]
                forms = [f"{do} not {base}", f"{do}n't {base}"] * 2
                forms += [f"never {rest[0]}", f"{fail} to {base}"]
                yield from (" ".join([match[0] + form, *rest[1:]]) for form in forms)
        if _ARTICLE.search(sentence):
            yield _ARTICLE.sub(r"\1 no", sentence, count=1)
        for word in WORD.findall(sentence):
            if other := _REPLACED.get(word) or self.prefixed.get(word):
                yield swapped(sentence, word, other)

    def of_adjective(self, rng: np.random.Generator) -> tuple[str, str]:
        """Return a short sentence that says what something is, and its denial."""
        word = self.terms[self.opposites.draw(rng, 1)[0, 0]]
        stated = f"{pick(rng, _SUBJECTS)} {word}{pick(rng, ('', '.'))}"
        return stated, pick(rng, list(self._denials(rng, stated))[:5])

    def draw(self, rng: np.random.Generator) -> tuple[str, str]:
        """Return a text, and the same with a negation. Some negations are those people wrote."""
        stated = denied = pick(rng, self._written[rng.integers(len(self._written))])
        stated = " ".join(_NEGATOR.sub("", denied, count=1).split())
        for _ in range(20 * (rng.random() < 0.7)):
            sentence = pick(rng, self.texts.examples)
            if options := list(self._denials(rng, sentence)):
                stated, denied = sentence, pick(rng, options)
                break
        start = ""
        if rng.random() < 0.2:  # a second clause, so that negations add up and can come late
            start = pick(rng, self.texts.examples) + pick(rng, (", and ", ", but ", ". "))
        end = pick(rng, ("", "", ".", ".", "?"))
        return start + stated + end, start + denied + end
