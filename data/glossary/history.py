"""The glossary that a model was taught so far, to which later lists add."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.glossary.entries import LeftOut, Pair, preferred_terms
from lexspec.data.glossary.glossary import Glossary
from lexspec.data.glossary.other_senses import other_senses


@dataclass(frozen=True)
class History:
    """The listed `pairs`, and the synonyms among them that documents used in `other_senses`."""

    pairs: list[Pair] = field(default_factory=list)
    other_senses: list[LeftOut] = field(default_factory=list)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "History":
        """The history in a model's `record`, which is empty for a model that was never taught."""
        try:
            pairs = [(str(synonym), str(term)) for synonym, term in record.get("pairs", ())]
            return cls(pairs, [LeftOut(*found) for found in record.get("other_senses", ())])
        except (TypeError, ValueError) as error:
            raise InputError("this model's record is damaged; teach the original again") from error

    def record(self, glossary: Glossary) -> dict[str, Any]:
        """This history as JSON. It also names, for people, all that `glossary` leaves out."""
        return {**vars(self), "left_out": dict(glossary.left_out)}

    def updated(
        self, pairs: Sequence[Pair], removed: Sequence[str], documents: Sequence[str]
    ) -> "History":
        """This history with more `pairs`, and without those of the `removed` terms.

        A synonym that is listed again is judged again, by the `documents` if there are any.
        """
        listed = dict.fromkeys([*self.pairs, *pairs])
        terms = {term for pair in listed for term in pair}
        if unknown := [term for term in removed if term not in terms]:
            raise InputError(f"cannot remove {unknown[0]!r}: the glossary has no such term")
        kept = [pair for pair in listed if set(pair).isdisjoint(removed)]
        settled = {term.lower() for pair in kept for term in pair}
        settled -= {term.lower() for pair in pairs for term in pair}
        misused = [found for found in self.other_senses if found.term.lower() in settled]
        misused += other_senses(preferred_terms(kept)[0], documents) if documents else []
        return History(kept, [LeftOut(*found) for found in dict(misused).items()])

    def glossary(self) -> Glossary:
        """The rules for all that was taught."""
        return Glossary.from_pairs(self.pairs, excluded=self.other_senses)
