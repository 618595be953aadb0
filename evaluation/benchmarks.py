"""Benchmarks by name, or from a user's file of rated pairs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.downloads.catalog import fetch
from lexspec.data.starter import gensim_file
from lexspec.evaluation.own import AnyCasePairs, distinct_names
from lexspec.evaluation.protocols import Benchmark
from lexspec.evaluation.senses import in_context
from lexspec.evaluation.texts import named as texts
from lexspec.evaluation.texts.beir import read_beir
from lexspec.evaluation.texts.pairs import TextPairs, holds_sentences
from lexspec.evaluation.words import analogy, harm, more_pairs, part_whole
from lexspec.evaluation.words.analogy import Analogies
from lexspec.evaluation.words.antonymy import WORD_CLASSES, Antonymy
from lexspec.evaluation.words.rated import RatedPairs
from lexspec.evaluation.words.semeval import SemEval
from lexspec.evaluation.words.simplification import Simplification


def _table(
    name: str, path: Path, columns: tuple[int, int, int] = (0, 1, 2), split: str = "test"
) -> RatedPairs:
    lines = path.read_text("utf-8").strip().split("\n")
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    left, right, rating = columns
    pairs = [(row[left], row[right]) for row in rows]
    return RatedPairs(name, pairs, np.array([float(row[rating]) for row in rows]), split)


def _simlex(name: str) -> RatedPairs:
    simlex = _table("simlex", gensim_file("simlex999.txt"))
    if name == "simlex":
        return simlex
    tuning = np.arange(len(simlex.pairs)) % 3 == 0
    if name == "simlex_tuning":
        return simlex.subset(name, tuning, "dev")
    return simlex.subset(name, ~tuning, "test")


def _hyperlex(name: str) -> RatedPairs:
    """`hyperlex` is the whole data set less the development pairs."""
    lines = fetch(f"hyperlex/{name}.txt").read_text("utf-8").lower().strip().split("\n")
    rows = [line.split() for line in lines[1:]]
    split = "dev" if name == "hyperlex_dev" else "test"
    if split == "test":
        development = set(_hyperlex("hyperlex_dev").pairs)
        rows = [row for row in rows if (row[0], row[1]) not in development]
    ratings = np.array([float(row[2]) for row in rows])
    return RatedPairs(name, [(row[0], row[1]) for row in rows], ratings, split, directed=True)


def _downloaded(
    file: str, columns: tuple[int, int, int] = (0, 1, 2), split: str = "test"
) -> Callable[[str], Benchmark]:
    return lambda name: _table(name, fetch(file), columns, split)


_LOADERS: dict[str, Callable[[str], Benchmark]] = {
    **dict.fromkeys(("simlex", "simlex_tuning", "simlex_held_out"), _simlex),
    "simverb_dev": _downloaded("simverb/SimVerb-500-dev.txt", (0, 1, 3), "dev"),
    "simverb_test": _downloaded("simverb/SimVerb-3000-test.txt", (0, 1, 3)),
    "rg": _downloaded("rg/EN-RG-65.txt"),
    "mc": _downloaded("mc/EN-MC-30.txt"),
    "rw": _downloaded("rw/EN-RW-STANFORD.txt"),
    "scws": _downloaded("scws/ratings.txt", (1, 3, 7)),
    "men": _downloaded("men/EN-MEN-TR-3k.txt"),
    "ws353": lambda name: _table(name, gensim_file("wordsim353.tsv"), split="dev"),
    **{f"antonymy_{c}": partial(Antonymy, word_class=c, split="test") for c in WORD_CLASSES},
    **{f"antonymy_{c}_val": partial(Antonymy, word_class=c, split="val") for c in WORD_CLASSES},
    "lexmturk": partial(Simplification, split="test"),
    "lexmturk_val": partial(Simplification, split="dev"),
    "google_semantic": partial(Analogies, syntactic=False),
    "google_syntactic": partial(Analogies, syntactic=True),
    "semeval2012": lambda name: SemEval(),
    **dict.fromkeys(("hyperlex", "hyperlex_dev", "hyperlex_test"), _hyperlex),
    **analogy.LOADERS,
    **harm.LOADERS,
    **in_context.LOADERS,
    **more_pairs.LOADERS,
    **part_whole.LOADERS,
    **texts.LOADERS,
}
BENCHMARK_NAMES = tuple(_LOADERS)


@cache
def named_benchmark(name: str) -> Benchmark:
    if name not in _LOADERS:
        raise unknown_name("benchmark", name, _LOADERS)
    return _LOADERS[name](name)


def is_own(name_or_path: str | Path) -> bool:
    """Whether it is a user's file rather than a name, which may be misspelled."""
    path = Path(name_or_path)
    return name_or_path not in _LOADERS and bool(path.exists() or path.suffix)


def load_benchmark(
    name_or_path: str | Path,
    encoding: str = "utf-8",
    *,
    name: str | None = None,
    split: str = "test",
    columns: str | Mapping[str, str] | None = None,
) -> Benchmark:
    """A benchmark by its name, or a user's file, to which the other arguments apply."""
    if not is_own(name_or_path):
        return named_benchmark(str(name_or_path))
    from lexspec.data.formats.rated_pairs import read_rated_file

    path = Path(name_or_path)
    if path.is_dir():
        search = read_beir(path, encoding)
        return replace(search, name=name or search.name, split=split)
    rated = read_rated_file(path, encoding, columns=columns)
    if holds_sentences(rated.pairs):
        return TextPairs(name or path.stem, rated.pairs, rated.ratings, split)
    return AnyCasePairs(name or path.stem, rated.pairs, rated.ratings, split, reading=rated.reading)


def load_benchmarks(
    locations: Iterable[str | Path],
    encoding: str = "utf-8",
    *,
    development: Collection[str] = (),
    columns: str | Mapping[str, str] | None = None,
) -> dict[str | Path, Benchmark]:
    """Each under a name of its own. Files in `development` may be tuned on."""
    locations = list(dict.fromkeys(locations))
    files = [location for location in locations if is_own(location)]
    if columns and not files:
        raise InputError("the columns describe a file of rated pairs, and none is given")
    names = dict(zip(files, distinct_names(files, BENCHMARK_NAMES), strict=True))
    return {
        location: load_benchmark(
            location,
            encoding,
            name=names.get(location),
            split="dev" if location in development else "test",
            columns=columns,
        )
        for location in locations
    }
