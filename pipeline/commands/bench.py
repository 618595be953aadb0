"""`lexspec bench`: speed and memory beside a peer."""

import importlib
import pkgutil
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspec.data import InputError
from lexspec.data.base.errors import UsageError, unknown_name
from lexspec.data.base.messages import say
from lexspec.pipeline import bench
from lexspec.pipeline.bench.measure import BenchOptions, Measurement
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.saved.record import hardware
from lexspec.pipeline.render.table import Cell, Table

_HELPERS = ("measure", "inputs")


def main(options: Namespace) -> None:
    known = [
        module.name
        for module in pkgutil.iter_modules(bench.__path__)
        if module.name not in _HELPERS
    ]
    names = plain_arguments(options, 0, None, "names") or [
        n for n in known if not n.startswith("large")
    ]
    for name in set(names) - set(known):
        raise unknown_name("benchmark", name, known)
    if options.vectors and not {"large_encoders", "large_glossary"} & set(names):
        raise UsageError("--vectors names the encoder of large_encoders and large_glossary")
    if options.word_vectors and not {"large_map", "large_neighbors"} & set(names):
        raise UsageError("--word-vectors is the input of large_map and large_neighbors")
    if options.release and "sweeps" not in names:
        raise UsageError("--release is the peer of sweeps")
    if len(options.corpus) > 1:
        raise UsageError("the peers read one --corpus file")
    given = {
        "corpus": "".join(options.corpus),
        "glove": options.glove,
        "retrofit": options.retrofit,
        "release": options.release,
        "word_vectors": options.word_vectors,
    }
    paths = {key: Path(value).resolve() for key, value in given.items() if value}
    for path in paths.values():
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")

    found: list[tuple[str, Measurement]] = []
    for name in names:
        say(f"measuring {name}")
        with TemporaryDirectory(prefix="lexspec-bench-") as scratch:
            settings = BenchOptions(
                scratch=Path(scratch), quick=options.quick, vectors=options.vectors, **paths
            )
            found += [
                (name, m) for m in importlib.import_module(f"{bench.__name__}.{name}").run(settings)
            ]
    if options.json:
        print_json(
            {
                "hardware": hardware(),
                "measurements": [{"name": n, **asdict(m), "ratio": m.ratio} for n, m in found],
            }
        )
        return
    rows: list[list[Cell]] = [
        [
            m.what,
            f"{m.ours:.3g} {m.unit}",
            m.peer,
            m.theirs and f"{m.theirs:.3g} {m.unit}",
            m.ratio,
            m.note,
        ]
        for _, m in found
    ]
    caption = f"ratio: the peer's figure over ours. {hardware()}."
    print(
        Table(["what", "lexspec", "peer", "its figure", "ratio", "note"], rows, caption).terminal()
    )
