"""Why a pair moved."""

from dataclasses import dataclass
from typing import Any

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.models.gentle.causes import Cause, Causes
from lexspec.models.gentle.model import GentleDiffusion, move_terms
from lexspec.models.graph.audit import Evidence, TwoStepPath
from lexspec.models.protocols import Explainable, MapLearner, Term


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A pair's cosine `before` and `after`, the `relations` that list it, the `terms` of the
    model's equation for it, and the two-step `paths` between its `words` in the lexicon.
    For a diffusion, `causes` name the rules that moved each word, also by the map."""

    words: tuple[str, str]
    before: float
    after: float
    relations: list[str]
    terms: list[Term]
    paths: list[TwoStepPath]
    causes: list[Cause]


def _cosine(vectors: Vectors, left: int, right: int) -> float:
    x, y = unit_rows(vectors.matrix[[left, right]])
    return float(x @ y)


def explain_pair(
    model: Any, before: Vectors, lexicon: Lexicon, left: int, right: int
) -> Explanation:
    """For two rows. The lexicon is indexed by the vectors' words, and then by its others."""
    evidence = Evidence(lexicon)
    causes: list[Cause] = []
    if isinstance(model, MapLearner):
        after, word_map = model.specialize_and_map(before, lexicon, {})
        found = Causes(before, after, lexicon, word_map)
        causes = [cause for row in dict.fromkeys((left, right)) for cause in found.of(row)]
    else:
        after = model.specialize(before, lexicon)
    terms: list[Term] = []
    if isinstance(model, GentleDiffusion):  # whose own `explain` would run it again
        terms = move_terms(before, after, left, right)
    elif isinstance(model, Explainable):
        terms = model.explain(before, lexicon, left, right)
    return Explanation(
        words=(before.words[left], before.words[right]),
        before=_cosine(before, left, right),
        after=_cosine(after, left, right),
        relations=evidence.relations(left, right),
        terms=terms,
        paths=evidence.paths(left, right),
        causes=causes,
    )
