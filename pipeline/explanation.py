"""Why a pair moved."""

from dataclasses import dataclass
from typing import Any

from lexspec.data import Lexicon, Vectors, unit_rows
from lexspec.models.graph.audit import Evidence, TwoStepPath
from lexspec.models.protocols import Explainable, Term


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A pair's cosine `before` and `after`, the `relations` that list it, the `terms` of the
    model's equation for it, and the two-step `paths` between its `words` in the lexicon."""

    words: tuple[str, str]
    before: float
    after: float
    relations: list[str]
    terms: list[Term]
    paths: list[TwoStepPath]


def _cosine(vectors: Vectors, left: int, right: int) -> float:
    x, y = unit_rows(vectors.matrix[[left, right]])
    return float(x @ y)


def explain_pair(
    model: Any, before: Vectors, lexicon: Lexicon, left: int, right: int
) -> Explanation:
    """For two rows. The lexicon is indexed by the vectors' words, and then by its others."""
    evidence = Evidence(lexicon)
    return Explanation(
        words=(before.words[left], before.words[right]),
        before=_cosine(before, left, right),
        after=_cosine(model.specialize(before, lexicon), left, right),
        relations=evidence.relations(left, right),
        terms=model.explain(before, lexicon, left, right) if isinstance(model, Explainable) else [],
        paths=evidence.paths(left, right),
    )
