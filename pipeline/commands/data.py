"""`lexspec data`: the catalog of data sets."""

from argparse import Namespace
from itertools import groupby
from pathlib import Path
from typing import Any

from lexspec.data.base.errors import UsageError, unknown_name
from lexspec.data.downloads.catalog import cache_dir, fetch, files_under, local_path, sources
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.starter import VECTORS_PATH, WORDNET_PATH
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.render.table import Table

_EMBEDDED = {
    "starter": (VECTORS_PATH, "Mikolov et al. 2013, as sampled by NLTK"),
    "wordnet": (WORDNET_PATH, "WordNet 3.0, Princeton University"),
}


def main(options: Namespace) -> None:
    action, *names = plain_arguments(options, 1, None, "list, get NAME ..., or build-starter")
    if action == "list" and not names:
        _list(options.json)
        return
    if action == "get" and names:
        paths = [path for name in names for path in _get(name)]
    elif action == "build-starter" and not names:
        from lexspec.data.starter.build import build_starter

        paths = build_starter(Path(options.output or VECTORS_PATH.parent))
    else:
        raise UsageError("expected list, get NAME ..., or build-starter")
    if options.json:
        print_json(list(map(str, paths)))
    else:
        print(*paths, sep="\n")


def _get(name: str) -> list[Path]:
    """A data set's name, a lexicon's, or a benchmark's such as `simverb_dev`."""
    if name in _EMBEDDED:
        return [_EMBEDDED[name][0]]
    if LEXICON_FILES.get(name):
        return list(map(fetch, LEXICON_FILES[name].values()))
    sets = {source.name for source in sources().values()}
    chosen = next((found for found in (name, name.partition("_")[0]) if found in sets), None)
    if chosen is None:
        raise unknown_name("data set", name, {*sets, *_EMBEDDED, "extended", "omega_partial"})
    return list(map(fetch, files_under(chosen)))


def _list(as_json: bool) -> None:
    entries: list[dict[str, Any]] = [
        {
            "name": name,
            "state": "embedded",
            "bytes": path.stat().st_size,
            "credit": credit,
            "files": [],
        }
        for name, (path, credit) in _EMBEDDED.items()
    ]
    for name, group in groupby(sorted(sources().values(), key=lambda s: s.file), lambda s: s.name):
        files = list(group)
        here = sum(local_path(source) is not None for source in files)
        state = (
            "here"
            if here == len(files)
            else f"{here} of {len(files)} files"
            if here
            else "to download"
        )
        size = sum(source.size or 0 for source in files)
        entries.append(
            {
                "name": name,
                "state": state,
                "bytes": size,
                "credit": files[0].credit,
                "files": list(map(vars, files)),
            }
        )
    if as_json:
        print_json(entries)
    else:
        rows = [[e["name"], e["state"], e["bytes"] / 1e6, e["credit"]] for e in entries]
        print(
            Table(
                ["name", "state", "MB", "credit"], rows, f"Downloads go to {cache_dir()}."
            ).terminal()
        )
