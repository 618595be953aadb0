"""Gentle diffusion beside Diffusion+, which it may take half as long again as."""

from lexspec.data import Lexicon
from lexspec.data.downloads.catalog import is_at_hand
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.loading import load_lexicon
from lexspec.pipeline.bench.inputs import fit_seconds, starter_sample
from lexspec.pipeline.bench.measure import BenchOptions, Measurement


def run(options: BenchOptions) -> list[Measurement]:
    vectors = starter_sample(300 if options.quick else 50_000)
    words = [word for word in vectors.words if word.islower()]
    pairs = list(zip(words[:10], words[10:20], strict=True))
    lexicons = {"ten pairs": Lexicon.from_pairs(synonym=pairs[:7], antonym=pairs[7:])}
    for name in ("wordnet", "extended")[: 0 if options.quick else 2]:
        if is_at_hand(*LEXICON_FILES[name].values()):
            lexicons[name] = load_lexicon(name)
    found = []
    for name, lexicon in lexicons.items():
        ours, theirs = (
            fit_seconds(vectors, lexicon, model) for model in ("diffusion_gentle", "diffusion_plus")
        )
        what = f"gentle diffusion, {len(vectors):,} words, {name}"
        found.append(Measurement(what=what, unit="s", ours=ours, peer="Diffusion+", theirs=theirs))
    return found
