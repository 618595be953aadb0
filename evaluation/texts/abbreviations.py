"""Ab3P's 1,250 MEDLINE abstracts, and the precision and recall of the abbreviations found there."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lexspec.data.downloads.catalog import fetch
from lexspec.evaluation.statistics import Outcomes

Pairs: TypeAlias = Set[tuple[str, str]]  # of a short form and its long form

_DEVELOPMENT_EVERY = 5


@dataclass(frozen=True)
class Abstract:
    """A title and its abstract, with the `pairs` that Sohn et al. (2008) marked in them."""

    text: str
    pairs: Pairs


def read_ab3p() -> dict[str, list[Abstract]]:
    """Return the abstracts by split. Every fifth, from the first, is for `development`."""
    content = fetch("ab3p/MED1250_labeled").read_bytes().decode("cp1252")
    records: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in content.replace("\r", " ").split("\n"):
        if line.isdecimal():  # a PubMed id; two long abstracts go on under theirs
            lines = records.setdefault(line, [])
        elif line.strip() and not line.startswith("//"):
            lines.append(line)
    splits: dict[str, list[Abstract]] = {"development": [], "test": []}
    for number, lines in enumerate(records.values()):
        marked = [line.split("|") for line in lines if line.startswith("  ")]
        text = "\n\n".join(line for line in lines if not line.startswith("  "))
        pairs = {(short.strip(), long.strip()) for short, long in marked}
        splits["test" if number % _DEVELOPMENT_EVERY else "development"].append(
            Abstract(text, pairs)
        )
    return splits


def shares_within(parts: Sequence[Pairs], others: Sequence[Pairs]) -> Outcomes:
    """Return the share of each of `parts` that its other holds too, weighted by its size.

    That is precision for the found pairs within the marked ones, and recall the other way around.
    """
    sizes = np.array([len(part) for part in parts], float)
    shared = np.array([len(part & other) for part, other in zip(parts, others, strict=True)])
    return Outcomes(np.arange(len(parts)), shared / np.maximum(sizes, 1), sizes)
