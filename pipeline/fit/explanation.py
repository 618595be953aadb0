"""Why a pair moved."""

from dataclasses import dataclass
from typing import cast

from lexspec.data import Vectors, unit_rows
from lexspec.models.gentle.causes import Cause, Causes
from lexspec.models.graph.audit import Evidence, TwoStepPath
from lexspec.models.protocols import Explainable, ExplainsMoves, MapLearner, Term
from lexspec.pipeline.fit.steps import Prepared, fit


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


def explain_pair(prepared: Prepared, left: int, right: int) -> Explanation:
    """Fit a `prepared` job, and explain what became of the rows `left` and `right`."""
    before = cast(Vectors, prepared.input.reference)
    lexicon = prepared.lexicon
    fitted = fit(prepared, with_map=issubclass(prepared.job.model.kind, MapLearner))
    model, after = fitted.model, fitted.result
    causes: list[Cause] = []
    if fitted.word_map:
        found = Causes(before, after, lexicon, fitted.word_map)
        causes = [cause for row in dict.fromkeys((left, right)) for cause in found.of(row)]
    terms: list[Term] = []
    if isinstance(model, ExplainsMoves):
        terms = model.explain_moves(before, after, left, right)
    elif isinstance(model, Explainable):
        terms = model.explain(before, lexicon, left, right)
    evidence = Evidence(lexicon)
    return Explanation(
        words=(before.words[left], before.words[right]),
        before=_cosine(before, left, right),
        after=_cosine(after, left, right),
        relations=evidence.relations(left, right),
        terms=terms,
        paths=evidence.paths(left, right),
        causes=causes,
    )
