"""LexMTurk (Horn et al., ACL 2014): sentences, a hard word in each, and simpler words for it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexspec.data.starter import starter_wordnet
from lexspec.data.wordnets.arrays import PARTS_OF_SPEECH
from lexspec.evaluation.files import read_lines

# WordNet's detachment rules (its `morphy`): an ending, and what replaces it.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}


@dataclass(frozen=True)
class Sentence:
    """`tokens[position]` is the target's lemma, and `answers` are lemmas too."""

    tokens: list[str]
    position: int
    answers: frozenset[str]


class Lemmatizer:
    """WordNet's rules and exception lists, over the embedded WordNet."""

    def __init__(self) -> None:
        wordnet = starter_wordnet()
        self._uses: dict[tuple[str, str], int] = defaultdict(int)
        classes = wordnet.synset_pos[wordnet.sense_synset].tolist()
        senses = zip(
            wordnet.sense_word.tolist(), classes, wordnet.sense_count.tolist(), strict=True
        )
        for word, pos, count in senses:
            key = (wordnet.words[word].lower(), PARTS_OF_SPEECH[pos].replace("s", "a"))
            self._uses[key] += count + 1
        self._irregular = {
            (form, pos): bases for pos, form, *bases in map(str.split, wordnet.exceptions)
        }

    def _lemmas(self, word: str, pos: str) -> list[str]:
        rules = (rule.split(":") for rule in _ENDINGS[pos].split())
        regular = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        forms = [word, *self._irregular.get((word, pos), regular)]
        return [form for form in forms if (form, pos) in self._uses]

    def lemma(self, word: str, pos: str) -> str:
        return min(self._lemmas(word, pos), key=len, default=word)

    def likely_class(self, word: str) -> str:
        """Return the word's commonest part of speech in WordNet's tagged texts, or else noun."""
        return max(
            _ENDINGS, key=lambda pos: sum(self._uses[f, pos] for f in self._lemmas(word, pos))
        )


@cache
def sentences() -> list[Sentence]:
    lemmatizer = Lemmatizer()
    found = []
    for line in read_lines("lexmturk/lex.mturk.txt", "latin-1")[1:]:
        text, target, *answers = (field.strip() for field in line.split("\t"))
        tokens = text.strip('"').split(" ")
        # Four targets open their sentence, where they are capitalized.
        position = tokens.index(target) if target in tokens else 0
        pos = lemmatizer.likely_class(target)
        tokens[position] = lemmatizer.lemma(target, pos)
        gold = {lemmatizer.lemma(answer, pos) for answer in answers if answer and " " not in answer}
        found.append(Sentence(tokens, position, frozenset(gold)))
    return found


@cache
def stop_words() -> frozenset[str]:
    return frozenset(map(str.strip, read_lines("lexmturk/stopwords-en.txt")))


@cache
def complexities() -> dict[str, float]:
    """Return each word's 1 / log2(count + 2), scaled to [0, 1]. Other words have complexity 1."""
    lines = read_lines("lexmturk/unigram-freqs-en.txt")
    words, counts = zip(*(line.rsplit(maxsplit=1) for line in lines), strict=True)
    raw = 1 / np.log2(np.array(counts, float) + 2)
    return dict(zip(words, ((raw - raw.min()) / np.ptp(raw)).tolist(), strict=True))
