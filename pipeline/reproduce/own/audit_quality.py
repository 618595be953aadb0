"""How well the audit finds pairs whose sign was flipped on purpose."""

from itertools import product
from typing import cast

import numpy as np

from lexspec.data import Vectors
from lexspec.data.lexicons.perturbation import Flips
from lexspec.models.graph.doubt import Doubts, doubts
from lexspec.models.graph.mistakes import mistake_chances
from lexspec.pipeline.fit.steps import prepare
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.exhibit import Exhibit
from lexspec.pipeline.reproduce.spectral.robustness import PERTURBATIONS

_DEPTHS = (20, 100)
_BARS = (0.5, 0.9)
_HEADERS = [
    *("task", "perturbation", "pairs", "flipped"),
    *(f"{ranking}top {depth}" for ranking in ("", "plain: ", "doubt: ") for depth in _DEPTHS),
    *(f"{measure} at {bar}" for bar in _BARS for measure in ("precision", "recall")),
]


def _are_flipped(found: Doubts, flips: Flips) -> np.ndarray:
    flipped = set(map(frozenset, np.vstack([flips.to_antonyms, flips.to_synonyms]).tolist()))
    pairs = zip(found.left.tolist(), found.right.tolist(), strict=True)
    return np.array([frozenset(pair) in flipped for pair in pairs], bool)


def _percent(hits: np.ndarray) -> float:
    return 100 * float(hits.sum()) / max(len(hits), 1)


def _top_precisions(found: Doubts, flips: Flips) -> list[float]:
    ranked = _are_flipped(found, flips)[np.argsort(-found.doubt, kind="stable")]
    return [_percent(ranked[:depth]) for depth in _DEPTHS]


def audit_quality(cells: Cells) -> Exhibit:
    """Return the audit's precision and recall on the data of the robustness figures."""
    rows: list[list[Cell]] = []
    for task, kind in product(("similarity", "antonymy"), PERTURBATIONS):
        fixed = {"model": "none", "task": task, "perturbation": kind}
        job = cells.own_job(cells.job(fixed, cells.spectral_data))
        prepared = prepare(job)
        vectors = cast(Vectors, prepared.input.reference)
        lexicon, flips = prepared.lexicon, prepared.flips
        assert flips is not None
        plain_doubt = doubts(vectors, lexicon)
        wrong = _are_flipped(plain_doubt, flips)
        row: list[Cell] = [task, PERTURBATIONS[kind], len(wrong), int(wrong.sum())]
        for listed in (lexicon, lexicon.flattened()):
            row += _top_precisions(mistake_chances(vectors, listed), flips)
        row += _top_precisions(plain_doubt, flips)
        for flagged in (plain_doubt.doubt > bar for bar in _BARS):
            row += [_percent(wrong[flagged]), _percent(flagged[wrong])]
        rows.append(row)
    caption = (
        "In percent. "
        "Top 20 and top 100: the share of flipped pairs at the head of the audit's list. Plain: "
        "the same with the lexicon merged into one list of each sign, which hides both its own "
        "contradictions and that a flipped pair is in only one relation. The other columns are "
        "for the doubt that model.discount uses, which flags a pair when it passes 0.5 or 0.9. "
        f"The share flipped is {job.perturbation.ratio}. "
        "The lexicon's own mistakes count as false alarms."
    )
    return Exhibit("The audit on flipped pairs", Table(_HEADERS, rows, caption))
