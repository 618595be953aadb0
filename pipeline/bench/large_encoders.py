"""Teaching a sentence encoder, and its encoding speed beside the input model's."""

from functools import partial
from pathlib import Path

from lexspec.data import InputError
from lexspec.data.encoders import encoder_kind
from lexspec.data.starter import starter_text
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


def run(options: BenchOptions) -> list[Measurement]:
    source = options.vectors or DEFAULT_ENCODER
    kind = encoder_kind(source)
    if kind == "words":
        raise InputError(f"this benchmark needs a sentence encoder, and {source} is none")
    count = 20 if options.quick else _TEXTS[kind]
    quick = ["model.steps=1"] if options.quick else []
    # A transformer takes about as long for any lexicon, and large_glossary times its rules.
    lexicons = ["wordnet"] if options.quick else ["extended", *["diseases"] * (kind == "static")]
    found = []
    for lexicon in lexicons:
        output = options.scratch / lexicon
        command = [*LEXSPEC, "specialize", source, "-o", str(output), f"lexicon={lexicon}", *quick]
        usage = run_measured([*command, "fresh=true"])
        ours, theirs = _encoding(source, output, count)
        found += [
            Measurement(
                what=f"lexspec specialize, {Path(source).name}, {lexicon}",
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
