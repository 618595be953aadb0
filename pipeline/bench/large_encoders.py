"""Teaching a sentence encoder, and its encoding speed beside the input model's."""

from functools import partial
from pathlib import Path

from lexspec.data import InputError
from lexspec.data.encoders import encoder_kind
from lexspec.data.formats.tables import csv_text
from lexspec.data.lexicons.esco import occupations
from lexspec.data.starter import starter_text
from lexspec.data.storage.files import write_text
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, run_measured, timed
from lexspec.pipeline.reproduce.encoder_cells import in_its_library
from lexspec.pipeline.reproduce.encoders import DEFAULT_ENCODER

_TEXTS = {"static": 30_000, "transformer": 500}
_REPEATS = 3


def _encoding(source: str, taught: Path, count: int) -> list[float]:
    """The best times of the two models, which take turns, in their own library."""
    texts = starter_text()[1][:: 90_000 // count][:count]
    models = [in_its_library(location) for location in (taught, source)]
    turns = [[timed(partial(m.encode, texts))[1] for m in models] for _ in range(_REPEATS)]
    return [min(times) for times in zip(*turns, strict=True)]


def _occupations(every: int, folder: Path) -> tuple[str, list[str]]:
    """Write every so many of ESCO's occupations as a glossary. Return its title and its flags."""
    chosen = list(occupations().values())[::every]
    rows = [(each.name, synonym) for each in chosen for synonym in each.synonyms]
    path = folder / f"occupations-{every}.csv"
    write_text(path, csv_text([("term", "synonym"), *rows]))
    return f"{len(rows):,} of ESCO's synonyms", ["--synonyms", str(path)]


def run(options: BenchOptions) -> list[Measurement]:
    source = options.vectors or DEFAULT_ENCODER
    kind = encoder_kind(source)
    if kind == "words":
        raise InputError(f"this benchmark needs a sentence encoder, and {source} is none")
    count = 20 if options.quick else _TEXTS[kind]
    # A transformer's steps take as long for any lexicon, and the leaderboard times them. One step
    # leaves the work that grows with the lexicon, and at least as many rules as all steps would.
    steps = ["model.steps=1"] if options.quick or kind == "transformer" else []
    named = ["wordnet"] if options.quick else [*["extended"] * (kind == "static"), "diseases"]
    lexicons = [(name, [f"lexicon={name}"]) for name in named]
    lexicons += [] if options.quick else [_occupations(n, options.scratch) for n in (10, 1)]
    found = []
    for number, (title, flags) in enumerate(lexicons):
        output = options.scratch / f"taught-{number}"
        command = [*LEXSPEC, "specialize", source, "-o", str(output), *flags, *steps]
        usage = run_measured([*command, "fresh=true"])
        ours, theirs = _encoding(source, output, count)
        found += [
            Measurement(
                what=" ".join([f"lexspec specialize, {Path(source).name}, {title}", *steps]),
                unit="s",
                ours=usage.seconds,
                note=f"peak {usage.peak_gb:.2f} GB",
            ),
            Measurement(
                what=f"... encoding {count:,} definitions",
                unit="s",
                ours=ours,
                peer="the input model",
                theirs=theirs,
            ),
        ]
    return found
