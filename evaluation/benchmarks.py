"""Load a benchmark from its declaration in `data/datasets`, or from a user's own file."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.downloads.catalog import data_sets
from lexspec.evaluation.protocols import Benchmark
from lexspec.evaluation.texts.beir import read_beir
from lexspec.evaluation.texts.linking import Linking
from lexspec.evaluation.texts.pairs import TextPairs, holds_sentences
from lexspec.evaluation.words.rated import RatedPairs

_DECLARED = {name: each for data in data_sets().values() for name, each in data.benchmarks.items()}
BENCHMARK_NAMES = tuple(_DECLARED)


@cache
def named_benchmark(name: str) -> Benchmark:
    """Call the declaration's `reader` with `name`, and with its other keys as arguments."""
    if name not in _DECLARED:
        raise unknown_name("benchmark", name, _DECLARED)
    arguments = dict(_DECLARED[name])
    reader = resolve_name(f"lexspec.evaluation.{arguments.pop('reader')}")
    benchmark: Benchmark = reader(name, **arguments)
    return benchmark


def is_own(name_or_path: str | Path) -> bool:
    """Tell a user's file from a benchmark's name, which may be misspelled."""
    path = Path(name_or_path)
    return name_or_path not in _DECLARED and bool(path.exists() or path.suffix)


def load_benchmarks(
    locations: Iterable[str | Path],
    encoding: str = "utf-8",
    *,
    development: Collection[str] = (),
    columns: str | Mapping[str, str] | None = None,
) -> dict[str | Path, Benchmark]:
    """Load each of `locations`: a benchmark's name, a file of rated pairs or of mentions, or a
    BEIR folder.

    `encoding` and `columns` describe the files. A search may tune on those in `development`.
    """
    locations = list(dict.fromkeys(locations))
    files = [location for location in locations if is_own(location)]
    if columns and not files:
        raise InputError("the columns describe a file of rated pairs, and none is given")
    own = {
        file: _read_own(file, name, "dev" if file in development else "test", encoding, columns)
        for file, name in zip(files, _distinct_names(files), strict=True)
    }
    return {location: own.get(location) or named_benchmark(str(location)) for location in locations}


def _read_own(
    file: str | Path, name: str, split: str, encoding: str, columns: str | Mapping[str, str] | None
) -> Benchmark:
    from lexspec.data.formats.mentions import read_mentions
    from lexspec.data.formats.rated_pairs import read_rated_file

    if Path(file).is_dir():
        return replace(read_beir(file, encoding), name=name, split=split)
    if not columns and (mentions := read_mentions(Path(file), encoding)):
        return Linking(name, mentions, split=split)
    rated = read_rated_file(Path(file), encoding, columns=columns)
    if holds_sentences(rated.pairs):
        return TextPairs(name, rated.pairs, rated.ratings, split=split)
    return RatedPairs(
        name, rated.pairs, rated.ratings, split=split, any_case=True, reading=rated.reading
    )


def _distinct_names(files: Sequence[str | Path]) -> list[str]:
    """Name each file by its stem, or by its path if another file or a benchmark has that stem.

    The paths start at the folder that holds both them and the working directory, because MLflow
    rejects a name that starts with `/` or `..`.
    """
    paths = [Path(os.path.abspath(file)) for file in files]  # noqa: PTH100  (a link keeps its name)
    stems = [path.stem for path in paths]
    clashing = [path for path in paths if stems.count(path.stem) > 1 or path.stem in _DECLARED]
    above = [Path.cwd(), *Path.cwd().parents]
    top = next((f for f in above if all(f in path.parents for path in clashing)), above[-1])
    return ["/".join(p.parts[len(top.parts) :]) if p in clashing else p.stem for p in paths]
