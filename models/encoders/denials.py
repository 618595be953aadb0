"""English statements with a gap for an adjective, and the ways to deny them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexspec.data.encoders.texts import adjectives, swapped

_GAP = "_gap_"
_MOST_WORDS = 8
_STATEMENT = re.compile(
    r"(?P<subject>\w[\w ]*?)(?P<copula>'[sm]|'re| is| are| am| was| were) "
    r"(?P<before>(?:(?:an?|very|so|too|quite|really) )*)(?P<adjective>\w+)(?P<after>(?: \w+)*)"
)
_NEGATIVE = re.compile(r"\b(?:not|no|never|nothing|none|nobody|neither|hardly)\b", re.IGNORECASE)
_PRONOUNS = {
    "i": ("'m", " am", " was"),
    **dict.fromkeys(("you", "we", "they"), ("'re", " are", " were")),
    **dict.fromkeys(("he", "she", "it", "that"), ("'s", " is", " was")),
    "this": (" is", " was"),
}
_CONTRACTING = (" is", " are", " was", " were")
_RARER_DENIALS = (" never", " not at all", " in no way", " anything but", " no more")


@dataclass(frozen=True)
class Frame:
    subject: str
    copula: str
    predicate: str  # which holds the gap

    def filled(self, adjective: str, denial: str = "") -> str:
        return f"{self.subject}{self.copula}{denial} {swapped(self.predicate, _GAP, adjective)}"

    def denial(self, rng: np.random.Generator) -> str:
        """What may follow the copula to deny it, drawn by `rng`."""
        chance = rng.random()
        if chance < 0.15:
            return _RARER_DENIALS[rng.integers(len(_RARER_DENIALS))]
        return "n't" if chance < 0.4 and self.copula in _CONTRACTING else " not"


class Frames:
    """Those of the `sentences` that say an adjective of their subject, with a gap in its place."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.found = [Frame("it", " is", _GAP)]
        for sentence in sentences:
            match = len(sentence.split()) <= _MOST_WORDS and _STATEMENT.fullmatch(sentence)
            if not match or match["adjective"] not in adjectives() or _NEGATIVE.search(sentence):
                continue
            # After a noun, 's is mostly a possessive.
            if match["copula"] != "'s" or match["subject"].lower() in _PRONOUNS:
                predicate = match["before"] + _GAP + match["after"]
                self.found.append(Frame(match["subject"], match["copula"], predicate))

    def draw(self, rng: np.random.Generator) -> Frame:
        """A frame, whose subject `rng` may replace by a pronoun, and whose predicate shorten."""
        frame = self.found[rng.integers(len(self.found))]
        subject, copula = frame.subject, frame.copula
        if rng.random() < 0.6:
            subject = list(_PRONOUNS)[rng.integers(len(_PRONOUNS))]
            copula = str(rng.choice(_PRONOUNS[subject]))
        predicate = _GAP if rng.random() < 0.5 else frame.predicate
        end = "." if rng.random() < 0.7 else ""
        return Frame(subject[0].upper() + subject[1:], copula, predicate + end)
