"""Rated pairs of phrases, and of German words."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lexspec.data import Floats
from lexspec.data.downloads.catalog import fetch
from lexspec.evaluation.own import AnyCasePairs
from lexspec.evaluation.protocols import Benchmark
from lexspec.evaluation.words.rated import RatedPairs


def _read(file: str, left: int, right: int, rating: int) -> tuple[list[tuple[str, str]], Floats]:
    rows = [line.split("\t") for line in fetch(file).read_text("utf-8").strip().split("\n")[1:]]
    return [(row[left], row[right]) for row in rows], np.array([float(r[rating]) for r in rows])


def _bird(name: str) -> RatedPairs:
    return RatedPairs(name, *_read("bird/BiRD.txt", 1, 2, 6), phrases=True)


def _german(file: str, name: str) -> RatedPairs:
    return AnyCasePairs(name, *_read(file, 0, 1, 2))


LOADERS: dict[str, Callable[[str], Benchmark]] = {
    "bird": _bird,
    "simlex_german": partial(_german, "simlex_german/simlex-german.txt"),
    "ws353_german": partial(_german, "ws353_german/wordsim353-german.txt"),
}
