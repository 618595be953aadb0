"""Teaching a glossary as exact rules, and what those rules cost each time a text is encoded."""

import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from lexspec.data import InputError
from lexspec.data.encoders import StaticEncoder, encoder_kind, load_encoder
from lexspec.data.encoders.own_tokens import case_variants, with_own_tokens
from lexspec.data.starter import starter_text
from lexspec.data.storage.files import write_text
from lexspec.pipeline.bench.measure import LEXSPEC, BenchOptions, Measurement, run_measured
from lexspec.pipeline.reproduce.encoder_cells import in_its_library
from lexspec.pipeline.reproduce.encoders import DEFAULT_ENCODER

_ENTRIES = (100, 1000)
_CHARACTERS = {"static": 1_000_000, "transformer": 20_000}  # encoded in each turn
_LENGTHS = (60, 1500)  # of a text, in characters
_TURNS = 5


def _entries(count: int) -> list[tuple[str, str]]:
    """Three words from some of WordNet's definitions, with their initials as a synonym."""
    phrases = (re.search(r"\b[a-z]{4,} [a-z]{4,} [a-z]{4,}\b", d) for d in starter_text()[1])
    usable = [phrase[0] for phrase in phrases if phrase]
    by_initials = {
        "".join(word[0] for word in phrase.split()).upper(): phrase
        for phrase in np.random.default_rng(0).permutation(usable).tolist()
    }
    return [(phrase, initials) for initials, phrase in by_initials.items()][:count]


def _texts(length: int, characters: int) -> list[str]:
    text = ". ".join(starter_text()[1][::4])
    return [text[start : start + length] for start in range(0, characters, length)]


def _least_cpu_seconds(works: Sequence[Callable[[], object]]) -> list[float]:
    """The least CPU time of each of the `works`, which take turns."""
    times = np.empty((_TURNS, len(works)))
    for turn, column in np.ndindex(times.shape):
        start = time.process_time()
        works[column]()
        times[turn, column] = time.process_time() - start
    return [float(seconds) for seconds in times.min(axis=0)]


def _with_word_tokens(source: str, terms: Sequence[str], folder: Path) -> Path:
    """The static model with a whole-word token for each of the `terms`, as release 0.2 made it."""
    encoder = load_encoder(source)
    assert isinstance(encoder, StaticEncoder)
    spellings = [spelling for term in terms for spelling in (term, *case_variants(term))]
    tokenizer, _ = with_own_tokens(encoder.tokenizer, spellings)
    added = max(tokenizer.get_vocab_size() - len(encoder.rows), 0)
    encoder.with_matrix(np.pad(encoder.matrix, ((0, added), (0, 0))), tokenizer).save(folder)
    return folder


def run(options: BenchOptions) -> list[Measurement]:
    source = options.vectors or DEFAULT_ENCODER
    kind = encoder_kind(source)
    if kind == "words":
        raise InputError(f"this benchmark needs a sentence encoder, and {source} is none")
    found = []
    for count in (5,) if options.quick else _ENTRIES:
        entries = _entries(count)
        sheet = options.scratch / f"glossary-{count}.csv"
        write_text(sheet, "".join(f"{a},{b}\n" for a, b in [("term", "synonym"), *entries]))
        taught = options.scratch / f"taught-{count}"
        usage = run_measured([*LEXSPEC, "specialize", source, "-o", taught, "--synonyms", sheet])
        what = f"lexspec specialize, {Path(source).name}, {len(entries):,} entries"
        note = f"peak {usage.peak_gb:.2f} GB"
        found.append(Measurement(what=what, unit="s", ours=usage.seconds, note=note))

        peers: dict[str, str | Path] = {"the input model": source}
        if kind == "static":
            terms = [term for entry in entries for term in entry]
            folder = options.scratch / f"words-{count}"
            peers["whole-word tokens"] = _with_word_tokens(source, terms, folder)
        models = [in_its_library(location) for location in (taught, *peers.values())]
        for length in _LENGTHS:
            texts = _texts(length, 1500 if options.quick else _CHARACTERS[kind])
            seconds = _least_cpu_seconds([partial(model.encode, texts) for model in models])
            ours, *theirs = (1e6 * total / len(texts) for total in seconds)
            what = f"... encoding a text of {length:,} characters"
            found += [
                Measurement(what=what, unit="CPU µs", ours=ours, peer=peer, theirs=time_taken)
                for peer, time_taken in zip(peers, theirs, strict=True)
            ]
    return found
