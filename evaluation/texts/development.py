"""Development sets for `contrast` and `semantoneg`, which come with none.

Their pairs are WordNet's, so a lexicon that is to be tuned on unlisted pairs must leave them out.
No training sees their sentences.
"""

from collections import Counter
from typing import Any

import numpy as np

from lexspec.data.encoders.texts import WORD, adjectives, held_out_part, swapped, word_counts
from lexspec.data.starter import starter_text, starter_wordnet
from lexspec.evaluation.texts.pairs import Choices, TextPairs

_FEWEST_USES = 4
_LEAST_STRENGTH = 0.4
_SENTENCES_PER_WORD = 2

_SUBJECTS = ("The result was", "My neighbor is", "These streets are", "Her answer was")
_OTHER_NEGATIONS = ("far from", "hardly", "by no means", "no longer")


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

    Half of the items negate with a phrase that no training uses.
    """
    pairs = sorted(pair for pair in _partners("antonym").items() if adjectives().issuperset(pair))
    items = []
    for at, (word, antonym) in enumerate(pairs):
        subject = _SUBJECTS[at // 8 % len(_SUBJECTS)]
        negation = _OTHER_NEGATIONS[at // 2 % len(_OTHER_NEGATIONS)] if at % 2 else "not"
        endings = (f"{negation} {word}", f"{negation} {antonym}", word, antonym)
        items.append([f"{subject} {ending}." for ending in endings])
    positions = np.arange(len(items))
    parts = {"not": positions[::2], "other_negations": positions[1::2]}
    return Choices(name, items, parts, **declared)
