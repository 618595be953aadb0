"""The page of `lexspec specialize --report`: a verdict, and what changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from lexspec.data import Floats, Ints, Lexicon, Vectors
from lexspec.data.base.arrays import row_blocks, upper_pairs
from lexspec.data.base.messages import say
from lexspec.data.derived.lazy import derived
from lexspec.data.lexicons.coverage import Coverage
from lexspec.data.lexicons.forms import language_of
from lexspec.data.neighbors.exact import nearest_blocks
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.task import in_context, score_all
from lexspec.evaluation.words.harm import HARM_BENCHMARKS, NEEDS_REFERENCE, common_words
from lexspec.evaluation.words.rated import pair_scores
from lexspec.pipeline.render import plots
from lexspec.pipeline.render.page import heading, image_bytes, page, picture
from lexspec.pipeline.render.scores import before_and_after
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.render.verdict import UNMOVED, Cosines, note, verdict, verdict_html

_SAMPLED_PAIRS = 20_000
_MOVED_WORDS = 20
_SEARCHED_WORDS = 50_000
_HARM_NOTE = (
    "kept_neighbors: the share of their ten nearest that words in no pair keep. strangers: the "
    "share of common words' five nearest whose input cosine was under 0.2; lower is better."
)
_LARGE_NOTE = (
    f" These two and the analogies search the first {_SEARCHED_WORDS:,} words and their own, "
    "unless --on names them."
)


def change_report(
    title: str,
    before: Vectors,
    after: Vectors,
    lexicon: Lexicon,
    reports: Sequence[Coverage],
    benchmarks: Sequence[Benchmark],
    settings: Mapping[str, Any],
    options: Options | None = None,
    relations: Collection[str] | None = None,
) -> str:
    """The page on how `lexicon` turned `before` into `after`, headed `title`.

    `reports` cover the lexicon's sources, and `settings` are the model's. The measures of harm
    join `benchmarks`, which are scored with `options`; `relations` are those that the model read.
    """
    added = len(after) - len(before)
    if added:
        after = derived(after, after.matrix.__getitem__, before.words)
    aligned = lexicon.align(before.words)
    pairs = {"synonyms": upper_pairs(aligned.synonyms), "antonyms": upper_pairs(aligned.antonyms)}
    rng = np.random.default_rng(0)
    pairs = {kind: rng.permutation(found)[:_SAMPLED_PAIRS] for kind, found in pairs.items()}
    cosines = {kind: (_cosines(before, p), _cosines(after, p)) for kind, p in pairs.items()}
    old, new = _scores(before, after, lexicon, benchmarks, options or Options(), relations)
    turns = _turns(before, after) if before.dim == after.dim else None
    findings = verdict(old, new, cosines, reports, turns, added)
    for kind, text in findings.items():
        say(f"{kind}: {text}")
    parts = [
        heading("Verdict"),
        verdict_html(findings),
        heading("Scores"),
        before_and_after(old, new).html(),
        note(_HARM_NOTE + (_LARGE_NOTE if len(before) > _SEARCHED_WORDS else "")),
        heading("Lexicon coverage"),
        _coverage(reports, aligned).html(),
        heading("Cosines"),
        _histograms(before, after, cosines),
    ]
    if turns is not None:
        parts += [heading("The words that moved most"), _most_moved(before, after, turns).html()]
    parts += [
        heading("Settings"),
        Table(["setting", "value"], [[k, str(v)] for k, v in settings.items()]).html(),
    ]
    return page(title, parts)


def _scores(
    before: Vectors,
    after: Vectors,
    lexicon: Lexicon,
    benchmarks: Sequence[Benchmark],
    options: Options,
    relations: Collection[str] | None,
) -> tuple[list[Score], list[Score]]:
    english = language_of(before.words) == "en"
    chosen = {benchmark.name for benchmark in benchmarks}
    harms = [
        named_benchmark(name)
        for name in HARM_BENCHMARKS
        if name not in chosen and (english or name in NEEDS_REFERENCE)
    ]
    needed = before.find([*common_words(), *(word for harm in harms for word in set(harm.words))])
    rows = np.union1d(np.arange(min(len(before), _SEARCHED_WORDS)), needed[needed >= 0])
    searched = before.take(rows)

    def scores(vectors: Vectors) -> list[Score]:
        whole = in_context(options, before, lexicon)
        part = in_context(options, searched, lexicon)
        more = score_all(harms, vectors.take(rows), lexicon, part, relations)
        own = score_all(benchmarks, vectors, lexicon, whole, relations)
        return own + [score for score in more if score.covered]

    return scores(before), scores(after)


def _coverage(reports: Sequence[Coverage], aligned: Lexicon) -> Table:
    listed = np.count_nonzero(np.diff((aligned.synonyms + aligned.antonyms).indptr))
    counts = ["pairs read", "used", "with an unknown word", "repeated", "of both signs", "ignored"]
    return Table(
        ["source", *counts],
        [
            [r.source, r.read, r.used, r.unknown, r.repeated, r.conflicting, r.ignored]
            for r in reports
        ],
        f"{listed:,} of the {len(aligned.words):,} words are in a synonym or antonym pair.",
    )


def _cosines(vectors: Vectors, pairs: Ints) -> Floats:
    return pair_scores(vectors.matrix[pairs[:, 0]], vectors.matrix[pairs[:, 1]])


def _histograms(before: Vectors, after: Vectors, cosines: Cosines) -> str:
    drawn = np.random.default_rng(0).integers(len(before), size=(_SAMPLED_PAIRS, 2))
    drawn = drawn[drawn[:, 0] != drawn[:, 1]]
    kinds = {**cosines, "random pairs": (_cosines(before, drawn), _cosines(after, drawn))}
    figure, axes = plots.panels(1, 3)
    for panel, (kind, sides) in zip(axes.flat, kinds.items(), strict=True):
        for side, values, color in zip(("before", "after"), sides, plots.COLORS, strict=False):
            bins = np.linspace(-1, 1, 51)
            panel.hist(values.clip(-1, 1), bins, color=color, alpha=0.6, label=side)
        panel.set(title=kind, xlabel="cosine", ylabel="pairs")
    plots.shared_legend(figure)
    return picture(
        image_bytes(figure, "png"), f"Cosines of up to {_SAMPLED_PAIRS:,} pairs of each kind."
    )


def _turns(before: Vectors, after: Vectors) -> Floats:
    """Each word's cosine with its old vector; 1 for a zero vector."""
    parts = []
    for block in row_blocks(len(before), 1 << 16):
        old = before.matrix[block]
        parts.append(np.where(old.any(axis=1), pair_scores(old, after.matrix[block]), 1))
    return np.concatenate(parts)


def _most_moved(before: Vectors, after: Vectors, kept: Floats) -> Table:
    candidates = np.flatnonzero(kept < UNMOVED)
    moved = candidates[np.argsort(kept[candidates], kind="stable")[:_MOVED_WORDS]]
    lists = [
        [
            ", ".join(before.words[near] for near in row)
            for _, found, _ in nearest_blocks(vectors.matrix, moved, 4)
            for row in found
        ]
        for vectors in (before, after)
    ]
    rows: list[list[Cell]] = [
        [before.words[row], f"{kept[row]:.2f}", old, new]
        for row, old, new in zip(moved, *lists, strict=True)
    ]
    return Table(["word", "cosine with its old vector", "nearest before", "nearest after"], rows)
