"""Which of two words is the part, on WordNet pairs that the lexicon does not list."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import cast

import numpy as np

from lexspec.data.downloads.catalog import fetch, is_at_hand
from lexspec.data.lexicons.parts import PARTS_LEXICON, wordnet_with_parts
from lexspec.data.starter import starter_wordnet
from lexspec.evaluation import Score
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.statistics import Outcomes
from lexspec.evaluation.words.part_whole import PartWhole, ordered
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.render.scores import coverage_text, interval_text, value_text
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells
from lexspec.pipeline.reproduce.claims import Finding
from lexspec.pipeline.reproduce.exhibit import Exhibit, record

_FREQUENCIES = "lexmturk/unigram-freqs-en.txt"
_OURS, _INPUT, _COUNTS = "Part lengths", "Input vectors", "Times listed as a whole, less as a part"
_HYPERNYMS = "Diffusion+ with hypernym lengths"
_VARIANTS: dict[str, dict[str, object]] = {
    _INPUT: {"model": "none"},
    _HYPERNYMS: {"model": "diffusion_entail"},
    _OURS: {"model": "part_lengths"},
    "Part lengths, graph alone": {"model": "part_lengths", "model.guess": 0},
    "Part lengths, linear guess alone": {"model": "part_lengths", "model.ridge": 1e4},
}


def _frequencies() -> tuple[Mapping[str, float], str]:
    """Return a count for each lowercased word, and the name of their source."""
    counts: Counter[str] = Counter()
    if is_at_hand(_FREQUENCIES):
        for line in fetch(_FREQUENCIES).read_text("utf-8").splitlines():
            word, _, count = line.rpartition(" ")
            counts[word.lower()] += int(count)
        return counts, "LexMTurk's unigram counts"
    wordnet = starter_wordnet()
    for row, count in zip(wordnet.sense_word.tolist(), wordnet.sense_count.tolist(), strict=True):
        counts[wordnet.words[row].lower()] += count
    return counts, "the counts of WordNet's tagged texts"


def part_whole(cells: Cells) -> Exhibit:
    """Return how often each way of reading a pair names its part."""
    benchmark = cast(PartWhole, named_benchmark("part_whole"))
    fixed = {"task": "part_whole", "lexicon": PARTS_LEXICON}
    results = cells.of(
        {n: compose(cells.job(v | fixed, {}), cells.files) for n, v in _VARIANTS.items()}
    )
    fitted = {name: cast(Outcomes, r.score("part_whole").outcomes) for name, r in results.items()}
    items = fitted[_OURS].items
    pairs = [benchmark.pairs[item] for item in items.tolist()]
    listed = wordnet_with_parts("train").pairs("part_holonym")
    roles = Counter(whole for _, whole in listed)
    roles.subtract(part for part, _ in listed)
    frequencies, source = _frequencies()
    frequent = "The more frequent word is the whole"

    def by_value(value: Callable[[str], float]) -> Outcomes:
        return ordered(
            items, *(np.array([value(p[side]) for p in pairs], float) for side in (0, 1))
        )

    plain = {
        frequent: by_value(lambda word: frequencies[word.lower()]),
        _COUNTS: by_value(lambda word: roles[word]),
    }
    seen = set(map(str.lower, roles))
    subsets = {
        "all": np.ones(len(pairs), bool),
        "no names": np.array([(part + whole).islower() for part, whole in pairs], bool),
        "new words": np.array([seen.isdisjoint(map(str.lower, pair)) for pair in pairs], bool),
    }
    scores: dict[str, dict[str, Score]] = {
        name: {
            subset: benchmark.score_of(found.where(chosen), len(pairs))
            for subset, chosen in subsets.items()
        }
        for name, found in (plain | fitted).items()
    }
    rows: list[list[Cell]] = [
        [name, *(text(score) for score in own.values() for text in (value_text, interval_text))]
        for name, own in scores.items()
    ]
    findings = [
        Finding.from_gaps(
            f"The lengths beat {rival}",
            {subset: scores[_OURS][subset].minus(scores[name][subset]) for subset in subsets},
        )
        for name, rival in (
            (_INPUT, "the input's"),
            (frequent, "word frequency"),
            (_COUNTS, "counting the listed pairs"),
            (_HYPERNYMS, "lengths that know only hypernyms"),
        )
    ]
    ours = scores[_OURS]
    caption = [
        "The percentage of held-out pairs whose part is named rightly; a tie counts half. For",
        "vectors, the part is the shorter. Of WordNet's part-whole links between synsets, the",
        "lexicon lists 40%, 20% are for tuning, and 40% are these.",
        f"Frequency is from {source}.",
        f"Covered: {coverage_text(ours['all'])}. no names: the {ours['no names'].covered:,} pairs",
        f"in lowercase. new words: the {ours['new words'].covered:,} pairs that have no word",
        "in a listed part-whole pair. Pairs share words, so the intervals are somewhat too narrow.",
    ]
    headers = ["reading", *(header for subset in subsets for header in (subset, "95%"))]
    records = [
        record(score, reading=name, pairs=subset)
        for name, own in scores.items()
        for subset, score in own.items()
    ]
    table = Table(headers, rows, " ".join(caption), optional_columns=(2, 4, 6))
    return Exhibit("Part and whole", table.with_best_of(subsets), findings, records=records)
