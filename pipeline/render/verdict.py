"""The report's first lines: what got better, what got worse, and what was dropped."""

import html
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from lexspec.data import Floats
from lexspec.data.lexicons.coverage import Coverage
from lexspec.evaluation.score import Score
from lexspec.evaluation.words.harm import LOWER_IS_BETTER

# By kind of pair, the cosines before and after.
Cosines: TypeAlias = Mapping[str, tuple[Floats, Floats]]

UNMOVED = 0.99999  # a word's cosine with its old vector
_SHOWN_TERMS = 30
_MEANINGS = {
    "simlex": "similarity",
    "simlex_german": "similarity",
    "simverb_dev": "verb similarity",
    "simverb_test": "verb similarity",
    "ws353": "relatedness",
    "ws353_german": "relatedness",
    "men": "relatedness",
    "bird": "phrase relatedness",
    "google_semantic": "semantic analogies",
    "google_syntactic": "syntactic analogies",
    "kept_neighbors": "old neighbors kept by words in no pair",
    "strangers": "strangers among common words' neighbors",
}
_RULE = (
    "A score is better or worse where the 95% interval of its paired difference excludes 0. The "
    "lexicon's own pairs show that it took effect, not that it is right."
)


def note(text: str) -> str:
    return f'<p class="note">{html.escape(text)}</p>'


def verdict(
    before: Sequence[Score],
    after: Sequence[Score],
    cosines: Cosines,
    reports: Sequence[Coverage],
    turns: Floats | None,
    added: int,
) -> dict[str, str]:
    """Return the verdict's sentences by heading. `turns` has each word's cosine with its old
    vector, and `added` is the number of appended words."""
    found: dict[str, list[str]] = {"Better": [], "Worse": [], "No clear change": []}
    unscored = []
    for old, new in zip(before, after, strict=True):
        if (difference := new.minus(old)) is None:
            unscored.append(f"{new.benchmark}, with {new.covered} of {new.total} items covered")
            continue
        low, high = difference.interval
        gained = (low > 0) != (new.benchmark in LOWER_IS_BETTER)
        kind = "No clear change" if low <= 0 <= high else "Better" if gained else "Worse"
        name = new.benchmark
        label = f"{_MEANINGS[name]} ({name})" if name in _MEANINGS else name
        found[kind].append(f"{label}, from {old.value:.1f} to {new.value:.1f}")
    found["Dropped"] = [line for report in reports for line in _dropped(report)]
    optional = {"Not scored": unscored, "Changed": _changes(cosines, turns, added)}
    found |= {kind: lines for kind, lines in optional.items() if lines}
    return {kind: f"{'; '.join(lines) or 'nothing'}." for kind, lines in found.items()}


def verdict_html(findings: Mapping[str, str]) -> str:
    items = (f"<li><b>{kind}:</b> {html.escape(text)}</li>" for kind, text in findings.items())
    return f"<ul>{''.join(items)}</ul>{note(_RULE)}"


def _dropped(report: Coverage) -> list[str]:
    terms = ", ".join(report.dropped_terms[:_SHOWN_TERMS])
    if len(report.dropped_terms) > _SHOWN_TERMS:
        terms += f" and {len(report.dropped_terms) - _SHOWN_TERMS:,} more"
    reasons = (
        (report.unknown, f"for a term with no vector ({terms})"),
        (report.conflicting, "as synonyms that are antonyms too"),
        (report.ignored, "in relations that the model ignores"),
    )
    return [
        f"{count:,} of the {report.read:,} pairs of {report.source}, {reason}"
        for count, reason in reasons
        if count
    ]


def _changes(cosines: Cosines, turns: Floats | None, added: int) -> list[str]:
    lines = []
    if turns is not None:
        lines.append(f"{np.count_nonzero(turns < UNMOVED):,} of {len(turns):,} words moved")
    if added:
        lines.append(f"{added:,} were added")
    return lines + [
        f"the listed {kind}' mean cosine went from {old.mean():.2f} to {new.mean():.2f}"
        for kind, (old, new) in cosines.items()
        if len(old)
    ]
