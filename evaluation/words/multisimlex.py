"""Multi-SimLex (Vulić et al., 2020): the same 1,888 pairs, rated in each of twelve languages."""

import csv
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexspec.evaluation.files import read_lines
from lexspec.evaluation.words.rated import RatedPairs


def _spellings(entry: str, in_pairs: str, count: int) -> list[str]:
    """Return the word as each of its `count` pairs has it.

    `entry` reads like `disease (illness/sickness)`. `in_pairs` joins the pairs' words with spaces,
    which phrases hold too. Where that cannot be undone, every pair gets the first spelling.
    """
    known = [part.strip() for part in re.split(r"[()/]", entry) if part.strip()]
    longest_first = sorted(known, key=len, reverse=True)
    found = re.findall("|".join(map(re.escape, longest_first)), in_pairs)
    return found if len(found) == count else known[:1] * count


def read_multisimlex(
    name: str, file: str, language: str, without: Sequence[str] = (), **declared: Any
) -> RatedPairs:
    """Read the pairs of `language` from Concepticon's table, which has a row for each word.

    A pair is left out if one of the tab-separated files `without` has both its words on a line.
    """
    column = language.upper()
    sides: dict[int, dict[str, str]] = {}
    ratings: dict[int, float] = {}
    for row in csv.DictReader(read_lines(file), delimiter="\t", quoting=csv.QUOTE_NONE):
        places = row["SIMLEX_IDS"].split()
        words = _spellings(row[column], row[f"{column}_IN_SOURCE"], len(places))
        for place, word, rating in zip(places, words, row[f"{column}_SCORE"].split(), strict=True):
            number, side = place.split(":")
            sides.setdefault(int(number), {})[side] = word
            ratings[int(number)] = float(rating)
    seen = {frozenset(line.split("\t")[:2]) for other in without for line in read_lines(other)}
    kept = [number for number in sorted(sides) if frozenset(sides[number].values()) not in seen]
    pairs = [(sides[number]["1"], sides[number]["2"]) for number in kept]
    return RatedPairs(name, pairs, np.array([ratings[number] for number in kept]), **declared)
