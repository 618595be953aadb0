"""`lexspec data`: the catalog of data sets."""

from argparse import Namespace
from pathlib import Path

from lexspec.data.base.errors import UsageError, unknown_name
from lexspec.data.base.messages import say
from lexspec.data.downloads.catalog import (
    DataSet,
    add_copy,
    cache_dir,
    data_sets,
    fetch,
    fetch_source,
    local_path,
)
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.starter import VECTORS_PATH
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.table import Table

_USAGE = "list, get NAME ..., add NAME PATH, or build-starter"


def main(options: Namespace) -> None:
    action, *names = plain_arguments(options, 1, None, _USAGE)
    if action == "list" and not names:
        _list(options.json)
        return
    if action == "get" and names:
        paths = [path for name in names for path in _get(name)]
    elif action == "add" and len(names) == 2:
        paths = _add(names[0], Path(names[1]).expanduser())
    elif action == "build-starter" and not names:
        from lexspec.data.starter.build import build_starter

        paths = build_starter(Path(options.output or VECTORS_PATH.parent))
    else:
        raise UsageError(f"expected {_USAGE}")
    if options.json:
        print_json(list(map(str, paths)))
    else:
        print(*paths, sep="\n")


def _get(name: str) -> list[Path]:
    """Fetch the files of a lexicon, a data set, or a benchmark's data set."""
    if LEXICON_FILES.get(name):
        return list(map(fetch, LEXICON_FILES[name].values()))
    by_name = {each: data for data in data_sets().values() for each in data.benchmarks}
    by_name |= data_sets()
    if name not in by_name:
        raise unknown_name("data set", name, {*by_name, "extended", "omega_partial"})
    if embedded := by_name[name].embedded:
        return [VECTORS_PATH.with_name(embedded)]
    return list(map(fetch_source, by_name[name].files))


def _add(name: str, path: Path) -> list[Path]:
    """Make the user's copy at `path` the data set `name`."""
    with_files = {each: data for each, data in data_sets().items() if data.files}
    if name not in with_files:
        raise unknown_name("data set", name, with_files)
    found = add_copy(with_files[name], path)
    for source in found:
        checked = "has the right checksum" if source.checksum else "has no known checksum"
        say(f"{source.file} {checked}, and will be read where it is")
    return list(found.values())


def _state(data: DataSet) -> str:
    if not data.files:
        return "embedded"
    here = sum(local_path(source) is not None for source in data.files)
    if here == len(data.files):
        return "here"
    if here:
        return f"{here} of {len(data.files)} files"
    return "to download" if data.files[0].url else "to add"


def _size(data: DataSet) -> int:
    if data.embedded:
        return VECTORS_PATH.with_name(data.embedded).stat().st_size
    return sum(source.size or 0 for source in data.files)


def _list(as_json: bool) -> None:
    if as_json:
        print_json(
            [
                {
                    "name": name,
                    "state": _state(data),
                    "bytes": _size(data),
                    "credit": data.citation,
                    "license": data.license,
                    "benchmarks": data.benchmarks,
                    "files": list(map(vars, data.files)),
                }
                for name, data in data_sets().items()
            ]
        )
        return
    rows = [
        (name, _state(data), _size(data) / 1e6, data.citation, data.license)
        for name, data in data_sets().items()
    ]
    headings = ["name", "state", "MB", "credit", "license"]
    print(Table(headings, rows, f"Downloads go to {cache_dir()}.").terminal())
