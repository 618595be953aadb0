"""Development sets for `contrast`, `semantoneg`, `denial` and `nevir`, which come with none.

The first two use WordNet's pairs, so a lexicon that is to be tuned on unlisted pairs must leave
them out. The other two take negations that people wrote, and remove them. No training sees their
sentences.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from lexspec.data.encoders.texts import WORD, held_out_part, swapped, word_counts, words_mostly
from lexspec.data.starter import starter_text, starter_wordnet
from lexspec.evaluation.texts.pairs import Choices, TextPairs, Twins
from lexspec.evaluation.texts.published import against_paraphrases, elements, read_stsb

_FEWEST_USES = 4
_LEAST_STRENGTH = 0.4
_SENTENCES_PER_WORD = 2

_SUBJECTS = ("The result was", "My neighbor is", "These streets are", "Her answer was")
_OTHER_NEGATIONS = ("far from", "hardly", "by no means", "no longer")

# What stands for each negation in the text that no longer has it.
_AFFIRMED = {
    **{"not": "", "never": "often", "no longer": "still", "no": "some", "without": "with"},
    **{"nothing": "something", "nobody": "somebody", "none": "some", "cannot": "can"},
    **{"can't": "can", "won't": "will", "isn't": "is", "aren't": "are", "wasn't": "was"},
    **{"don't": "do", "doesn't": "does", "didn't": "did", "couldn't": "could"},
}
_NEGATION = re.compile(rf"\b(?:{'|'.join(_AFFIRMED)})(?= \w)(?! only\b)")
_PASSAGE_WORDS = 50  # on each side of the negation, at most
_QUERY_WORDS = 4  # likewise


def _partners(relation: str) -> dict[str, str]:
    """Map each common word to its strongest common partner in WordNet."""
    lexicon = starter_wordnet().lexicon()
    entries = lexicon.strengths(relation).tocoo()
    counts = word_counts()
    partners = {}
    for at in np.argsort(entries.data, kind="stable"):
        pair = lexicon.words[entries.row[at]], lexicon.words[entries.col[at]]
        common = all(len(word) > 2 and counts[word] >= _FEWEST_USES for word in pair)
        if common and entries.data[at] >= _LEAST_STRENGTH:
            partners[pair[0]] = pair[1]
    return partners


def contrast_dev(name: str, **declared: Any) -> TextPairs:
    """Pair example sentences with a copy in which a synonym or an antonym replaces one word."""
    items = []
    for relation, rating in (("synonym", 1.0), ("antonym", 0.0)):
        partners = _partners(relation)
        used: Counter[str] = Counter()
        for sentence in held_out_part(starter_text()[0]):
            words = WORD.findall(sentence)
            word = next((w for w in words if w in partners and used[w] < _SENTENCES_PER_WORD), None)
            if word and 6 <= len(words) <= 14:
                used[word] += 1
                items.append((sentence, word, partners[word], rating))
    texts = [(sentence, swapped(sentence, old, new)) for sentence, old, new, _ in items]
    ratings = np.array([item[3] for item in items])
    return TextPairs(name, texts, ratings, [item[1:3] for item in items], **declared)


def negation_dev(name: str, **declared: Any) -> Choices:
    """Build items in which a negated adjective must be nearest to its antonym.

    Half of the items negate with a rarer phrase than `not`.
    """
    adjectives = words_mostly("adjective")
    pairs = sorted(pair for pair in _partners("antonym").items() if adjectives.issuperset(pair))
    items = []
    for at, (word, antonym) in enumerate(pairs):
        subject = _SUBJECTS[at // 8 % len(_SUBJECTS)]
        negation = _OTHER_NEGATIONS[at // 2 % len(_OTHER_NEGATIONS)] if at % 2 else "not"
        endings = (f"{negation} {word}", f"{negation} {antonym}", word, antonym)
        items.append([f"{subject} {ending}." for ending in endings])
    positions = np.arange(len(items))
    parts = {"not": positions[::2], "other_negations": positions[1::2]}
    return Choices(name, items, parts, **declared)


def _affirmed(text: str) -> str:
    """Return `text` without its first negation."""
    return " ".join(_NEGATION.sub(lambda match: _AFFIRMED[match[0]], text, count=1).split())


def denial_dev(name: str, paraphrases: str, without: str, **declared: Any) -> TextPairs:
    """Pair each negated sentence of WordNet and of the `paraphrases` file with its affirmation.
    The sentences of the file `without` are left out."""
    rated = read_stsb(name, paraphrases).texts
    sentences = [*held_out_part(starter_text()[0]), *(text for pair in rated for text in pair)]
    denials = [(_affirmed(s), s) for s in dict.fromkeys(sentences) if _NEGATION.search(s)]
    found = against_paraphrases(name, denials, paraphrases, **declared)
    shared = {text.lower() for pair in read_stsb(name, without).texts for text in pair}
    kept = [shared.isdisjoint(map(str.lower, pair)) for pair in found.texts]
    return replace(found, texts=list(compress(found.texts, kept)), ratings=found.ratings[kept])


def denied_passages_dev(name: str, documents: str, **declared: Any) -> Twins:
    """Cut a passage around the first negation of each of Cranfield's `documents`, and remove that
    negation from its twin. A query is the few words around it."""
    items = []
    for text in elements(documents, "text"):
        if match := _NEGATION.search(text):
            before, after = text[: match.start()].split(), text[match.end() :].split()
            query, passage = (
                " ".join([*before[-size:], match[0], *after[:size]])
                for size in (_QUERY_WORDS, _PASSAGE_WORDS)
            )
            items.append((query, _affirmed(query), passage, _affirmed(passage)))
    return Twins(name, items, **declared)
